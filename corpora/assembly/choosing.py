"""Which transcripts are heard at all, and what their paths tell of their child."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from ...errors import ChildsimError, suggestion
from ..corpus import UNKNOWN_AGE
from ..metadata.ages import in_file_name
from ..metadata.selection import Selection, first_name, folded, names_of
from ..recording import NO_CHILD, Recording
from .compact import Compact

NO_AGE = "the child's age is unknown"
OTHER_CHILD = "another child's transcript"
_ONE_RECORDING_A_FILE = ("CHAT", "TalkBank XML", "BabyLM")
_AGREEMENT = 0.8  # a header or two of one child's files may be mistyped
_NUMBER = re.compile(
    r"(age|months?|years?|session|visit|time|wave)?[\W_]*\d[\d\W_]*(m|mos?|mths?|months?|y|yrs?|years?)?",
    re.I,
)


def leave_out_unwanted(recordings: Sequence[Recording], selection: Selection) -> None:
    """As far as a file alone decides it, and before the work of tagging."""
    for recording in recordings:
        named_age = in_file_name(PurePosixPath(recording.place).name)
        if recording.age == UNKNOWN_AGE:
            recording.age = named_age
        if recording.has_no_child and named_age == UNKNOWN_AGE:
            recording.leave_out(NO_CHILD)
        elif recording.child and not selection.may_have_child(recording.child):
            recording.leave_out(OTHER_CHILD)
        elif not selection.has_age(recording.age):
            recording.leave_out("outside the chosen ages")


def name_by_folder(recordings: Sequence[Recording]) -> None:
    by_folder = defaultdict(list)
    for recording in recordings:
        if recording.format in _ONE_RECORDING_A_FILE and not recording.dropped[NO_CHILD]:
            by_folder[PurePosixPath(recording.place).parent].append(recording)
    for folder, held in by_folder.items():
        # Lara/Lara-Diary is Lara's too.
        is_annex = folder.parent in by_folder and folder.parent.name in re.split(
            r"[\W_]", folder.name
        )
        name = folder.parent.name if is_annex else folder.name
        if name and not _NUMBER.fullmatch(name) and _are_one_childs(held, name):
            for recording in held:
                if not recording.child:
                    recording.child, recording.named_by_folder = name, True


def _are_one_childs(recordings: list[Recording], name: str) -> bool:
    if {folded(one.child) for one in recordings} - {"", folded(name)}:
        return False
    for fact in ("sex", "birth"):
        stated = Counter(filter(None, (one.child_facts.get(fact) for one in recordings)))
        if stated and max(stated.values()) < _AGREEMENT * stated.total():
            return False
    # Files of one age that are named neither by it nor in a series are different children's.
    series = {(one.age, _series(PurePosixPath(one.place))) for one in recordings}
    at_age = Counter(age for age, _ in series)
    return 2 * sum(count for count in at_age.values() if count > 1) <= len(series)


def _series(file: PurePosixPath) -> str:
    """What eve01 and eve02 have in common. A bare number may be a child's."""
    if in_file_name(file.name) != UNKNOWN_AGE:
        return ""
    return re.sub(r"(?<=[^\W\d]{3})[\W_]*\d.*", "", file.stem.lower())


def tell_namesakes_apart(recordings: Sequence[Recording]) -> None:
    """In childes-db, two children of one name become "Wren (Alder)" and "Wren (Birch)"."""
    by_name = defaultdict(list)
    for recording in recordings:
        if recording.child:
            by_name[folded(recording.child)].append(recording)
    for namesakes in by_name.values():
        corpora, ids = (
            {one.child_facts.get(fact, "") for one in namesakes} - {""} for fact in ("corpus", "id")
        )
        fact = "corpus" if len(corpora) >= len(ids) else "id"
        for recording in namesakes if max(len(corpora), len(ids)) > 1 else ():
            if own := recording.child_facts.get(fact):
                recording.child += f" ({own})"


def keep_chosen_children(recordings: Sequence[Compact], selection: Selection) -> None:
    abouts = [one.about for one in recordings]
    children = {folded(one.child) for one in abouts} - {""}
    speakers = {name for one in abouts for who in one.speakers for name in names_of(who)}
    for kind, chosen, present in [
        ("child", selection.children, children),
        ("speaker", selection.speakers, speakers),
    ]:
        for name in sorted(set(chosen) - present):
            known = ", ".join(sorted(present)[:20]) or "none by name"
            if namesakes := sorted(one for one in present if first_name(one) == name):
                raise ChildsimError(
                    f"Several are called '{name}'. Choose {' or '.join(namesakes)}."
                )
            hint = suggestion(name, present) or f" It has: {known}."
            raise ChildsimError(f"The corpus has no {kind} '{name}'.{hint}")
    for recording in recordings:
        if not selection.has_child(recording.about.child):
            recording.leave_out(OTHER_CHILD)


def keep_aged_if_most(recordings: Sequence[Compact]) -> None:
    ageless = [one for one in recordings if one.about.age == UNKNOWN_AGE]
    if 2 * sum(map(len, ageless)) < sum(map(len, recordings)):
        for recording in ageless:
            recording.leave_out(NO_AGE)
