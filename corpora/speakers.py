"""Who counts as an adult, and which participant is the child being recorded."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from .ages import OLDEST_CHILD
from .corpus import UNKNOWN_AGE

TARGET_CHILD = "Target_Child"
PARENTS = ("Mother", "Father")
YOUNG = re.compile(
    r"(.*_)?(Child|Target|Baby|Infant|Toddler|Kid|Brother|Sister|Sibling|Cousin|Boy|Girl|Teenager"
    r"|Playmate|Friend|Peer|Classmate|Son|Daughter)"
)
NOT_A_KNOWN_PERSON = re.compile(
    r"Unidentified|Uncertain|Unknown|Media|Environment|Toy|Non_Human|Text|Lena|Group|Tv|Television"
)
ROLE_OF_CODE = {
    "CHI": TARGET_CHILD,
    "TC": TARGET_CHILD,
    "MOT": "Mother",
    "MOM": "Mother",
    "MUM": "Mother",
    "FAT": "Father",
    "DAD": "Father",
    "PAR": "Parent",
    "GRA": "Grandparent",
    "GRM": "Grandmother",
    "GRF": "Grandfather",
    "INV": "Investigator",
    "EXP": "Investigator",
    "OBS": "Investigator",
    "TEA": "Teacher",
    "ADU": "Adult",
    "BRO": "Brother",
    "SIS": "Sister",
    "SIB": "Sibling",
    "ENV": "Environment",
    "TEL": "Media",
}


@dataclass(frozen=True)
class Speaker:
    code: str = ""
    declared_role: str = ""
    name: str = ""
    age: int = UNKNOWN_AGE

    @cached_property
    def role(self) -> str:
        declared = "_".join(re.findall(r"[^\W\d_]+", self.declared_role)).title()
        return ROLE_OF_CODE.get(declared.upper() or self.code.upper(), declared or "Unidentified")

    @cached_property
    def is_adult(self) -> bool:
        if self.role == TARGET_CHILD or (self.code == "CHI" and self.role != "Target_Adult"):
            return False
        if self.age != UNKNOWN_AGE and self.role not in PARENTS:
            return self.age >= OLDEST_CHILD
        if self.role.endswith(("Adult", "Family_Friend")):
            return True
        return not (NOT_A_KNOWN_PERSON.fullmatch(self.role) or YOUNG.fullmatch(self.role))


ADULT = Speaker(declared_role="Adult")


def is_a_role(label: str) -> bool:
    return Speaker(declared_role=label).role in ROLE_OF_CODE.values() or label.title() == "Child"


def target_child(speakers: Iterable[Speaker]) -> Speaker:
    """A declared target, the one coded CHI if there are several, or else the only child."""
    speakers = list(speakers)
    targets = [speaker for speaker in speakers if speaker.role == TARGET_CHILD]
    coded = [speaker for speaker in targets or speakers if speaker.code == "CHI"]
    children = [speaker for speaker in speakers if speaker.role == "Child"]
    return (coded or targets or (children if len(children) == 1 else [Speaker()]))[0]
