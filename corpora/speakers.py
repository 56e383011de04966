"""Who counts as an adult, and which participant is the child being recorded."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..errors import ChildsimError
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
GROWN_UP = re.compile(
    r"(.*_)?(Adult|Aunt|Auntie|Uncle|Nanny|Babysitter|Caregiver|Caretaker|Experimenter|Researcher"
    r"|Observer|Interviewer|Therapist|Visitor|Relative|Family_Friend)"
)
ROLE_OF_CODE = {
    **dict.fromkeys(["MOMMY", "MUMMY", "MAMA", "MOMMA"], "Mother"),
    **dict.fromkeys(["DADDY", "PAPA"], "Father"),
    **dict.fromkeys(["GRANDMA", "GRANNY"], "Grandmother"),
    **dict.fromkeys(["GRANDPA", "GRANDAD"], "Grandfather"),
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
    return (
        Speaker(declared_role=label).role in ROLE_OF_CODE.values()
        or labelled(label).role == "Child"
    )


@lru_cache(1024)
def labelled(label: str) -> Speaker:
    """The speaker that a typed label stands for: a code, a role or a name."""
    return Speaker(label.upper(), label if any(map(str.isalpha, label)) else "")


def is_only_a_name(speaker: Speaker) -> bool:
    """Whether a typed label, such as "Tovi" or "C", leaves open if this is an adult."""
    return speaker.is_adult and not (is_a_role(speaker.role) or GROWN_UP.fullmatch(speaker.role))


def check_told_apart(speakers: set[Speaker], place: str) -> None:
    names = sorted(speaker.declared_role for speaker in speakers if is_only_a_name(speaker))
    if names and len(speakers) > 1:
        raise ChildsimError(
            f"{place}: cannot tell child from adult in the label(s) {', '.join(names[:10])}. "
            "Label the child CHI and adults by their role (MOT, Father, Adult), "
            "or choose whom to hear with --speaker."
        )


def target_child(speakers: Iterable[Speaker]) -> Speaker:
    """A declared target, the one coded CHI if there are several, or else the only child."""
    speakers = list(speakers)
    targets = [speaker for speaker in speakers if speaker.role == TARGET_CHILD]
    coded = [speaker for speaker in targets or speakers if speaker.code == "CHI"]
    children = [speaker for speaker in speakers if speaker.role == "Child"]
    return (coded or targets or (children if len(children) == 1 else [Speaker()]))[0]
