"""Who counts as an adult, and which participant is the child being recorded."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from unicodedata import normalize

from ..corpus import UNKNOWN_AGE
from .ages import OLDEST_CHILD

TARGET_CHILD = "Target_Child"
PARENTS = ("Mother", "Father")
YOUNG = re.compile(
    r"(.*_)?(Child|Target|Baby|Infant|Toddler|Kid|Brother|Sister|Sibling|Cousin|Boy|Girl|Teenager"
    r"|Playmate|Friend|Peer|Classmate|Pupil|Son|Daughter)"
)
NOT_A_PERSON = re.compile(
    r"(.*_)?(Media|Environment|Toy|Non_Human|Text|Lena|Group|Tv|Television|Radio|Playrole)"
)
GROWN_UP = re.compile(
    r"(?!(Toy|Doll|Baby|Tv)_)(.*_)?(Adult|(Step|Grand|God)?(Mother|Father|Parent|mother|father|parent)|Aunt|Auntie|Uncle|Nanny"
    r"|Babysitter|Caregiver|Caretaker|Carer|Housekeeper|Experimenter|Examiner|Researcher|Observer"
    r"|Investigator|Interviewer|Assistant|Operator|Student|Teacher|Educator|Therapist|Clinician"
    r"|Doctor|Nurse|Visitor|Relative|Family_Friend|Man|Woman)|Adult_(Fem|M)ale"
)
OF_ANY_AGE = re.compile(
    r"Unidentified|Uncertain|Unknown|Participant|Speaker|Other|Partner|Male|Female|Narrator|Guest"
)
ROLE_OF_CODE = {
    code: role
    for role, codes in {
        TARGET_CHILD: "CHI TC CHN",
        "Mother": "MOT MOM MUM MOMMY MUMMY MAMA MOMMA",
        "Father": "FAT DAD DADDY PAPA",
        "Parent": "PAR",
        "Grandparent": "GRA",
        "Grandmother": "GRM GRANDMA GRANNY",
        "Grandfather": "GRF GRANDPA GRANDAD",
        "Aunt": "AUN",
        "Investigator": "INV EXP OBS",
        "Teacher": "TEA",
        "Adult": "ADU FEM MAL FAN FAF MAF",  # with ChildProject's and LENA's codes, as below
        "Child": "OCH CXN CXF",
        "Brother": "BRO",
        "Sister": "SIS",
        "Sibling": "SIB",
        "Environment": "ENV",
        "Media": "TEL TVN TVF FAE MAE",
    }.items()
    for code in codes.split()
}
_NUMBERED = {  # ACLEW's codes, and those of automatic transcripts
    re.compile(r"[FMU]A\d+"): "Adult",
    re.compile(r"[FMU][CI]\d+"): "Child",
    re.compile(r"EE\d+"): "Media",
    re.compile(r"(PAR|SPK|SPEAKER)[ _]?\d+"): "Participant",
}


@dataclass(frozen=True)
class Speaker:
    code: str = ""
    declared_role: str = ""
    name: str = ""
    age: int = UNKNOWN_AGE

    @cached_property
    def role(self) -> str:
        label = (self.declared_role or self.code).upper()
        for pattern, role in _NUMBERED.items():
            if pattern.fullmatch(label):
                return role
        declared = "_".join(re.findall(r"[^\W\d_]+", self.declared_role)).title()
        return ROLE_OF_CODE.get(declared.upper() or self.code.upper(), declared or "Unidentified")

    @cached_property
    def is_child(self) -> bool:
        if self.role == TARGET_CHILD or (self.code == "CHI" and self.role != "Target_Adult"):
            return True
        if self.role in PARENTS or NOT_A_PERSON.fullmatch(self.role):
            return False
        if self.age != UNKNOWN_AGE:
            return self.age < OLDEST_CHILD
        return bool(YOUNG.fullmatch(self.role)) and not GROWN_UP.fullmatch(self.role)

    @cached_property
    def is_adult(self) -> bool:
        """A known adult. Toys and unidentified voices often carry an age copied from someone."""
        if self.is_child or NOT_A_PERSON.fullmatch(self.role):
            return False
        has_age = self.age != UNKNOWN_AGE and self.role not in _NOBODY_KNOWN
        return has_age or bool(GROWN_UP.fullmatch(self.role))

    @cached_property
    def is_of_unknown_age(self) -> bool:
        """A person who may be the child."""
        return not (self.is_child or self.is_adult or NOT_A_PERSON.fullmatch(self.role))

    @cached_property
    def kind(self) -> str:
        """The role, unless it is a label that may be someone's name."""
        kinds = (YOUNG, NOT_A_PERSON, GROWN_UP, OF_ANY_AGE)
        return self.role if any(kind.fullmatch(self.role) for kind in kinds) else "another label"


_NOBODY_KNOWN = ("Unidentified", "Uncertain", "Unknown")
ADULT = Speaker(declared_role="Adult")
UNIDENTIFIED = Speaker()


@lru_cache(1024)
def labelled(label: str) -> Speaker:
    """The speaker that a typed label stands for: a code, a role or a name."""
    label = normalize("NFKC", label)
    return Speaker(label.upper(), label if any(map(str.isalpha, label)) else "")


def is_a_role(label: str) -> bool:
    """Whether this is one of the usual ways to label a speaker, and so hardly a word or a name."""
    return labelled(label).role in ROLE_OF_CODE.values()


def is_a_label(label: str) -> bool:
    """Whether this is a role, or a number that a speech recogniser gave."""
    return is_a_role(label) or any(pattern.fullmatch(label.upper()) for pattern in _NUMBERED)


def cannot_tell(speakers: Iterable[Speaker], *, can_choose: bool = True) -> str:
    """What to tell the user about the speakers who may be adults or children, if there are any."""
    labels = {
        who.code if who.code[-1:].isdigit() else who.declared_role or who.code
        for who in speakers
        if who.is_of_unknown_age
    }
    if not (shown := sorted(labels - {""})[:10]):
        return ""
    return (
        f"cannot tell child from adult in the label(s) {', '.join(shown)}. "
        "Label the child CHI and adults by their role (MOT, Father, Adult)"
        + ", or choose whom to hear with --speaker"
        * can_choose
    )


def is_not_to_a_child(addressees: str) -> bool:
    """Whether all are adults, or in ACLEW's codes an adult (A), a pet (P) or some other (O)."""
    return all(
        one.upper() in ("A", "P", "O", "ADS") or labelled(one).is_adult
        for one in re.split(r"\s*[,;/+&|]\s*", addressees.strip())
    )


def target_child(speakers: Iterable[Speaker]) -> Speaker:
    """A declared target, the one coded CHI if there are several, or else the only child."""
    speakers = list(speakers)
    targets = [speaker for speaker in speakers if speaker.role == TARGET_CHILD]
    coded = [speaker for speaker in targets or speakers if speaker.code == "CHI"]
    children = [speaker for speaker in speakers if speaker.role == "Child"]
    return (coded or targets or (children if len(children) == 1 else [UNIDENTIFIED]))[0]


def are_all_grown(speakers: Iterable[Speaker]) -> bool:
    """Whether these are adults alone, as in an interview. Stray voices are no sign of a child."""
    known = [who for who in speakers if who.role not in _NOBODY_KNOWN]
    return bool(known) and not any(who.is_child or who.is_of_unknown_age for who in known)
