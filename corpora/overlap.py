"""Recognises the same speech in another file, format or edition, by its longer utterances."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from .corpus import UNKNOWN_AGE

TELLING_LETTERS = 16  # shorter utterances recur in anyone's speech
LEAST_SHARE = 0.3
# Shares of all utterances, short ones too. A book's lines recur, but the talk around them does not.
LEAST_OF_AN_EDITION = 0.8
LEAST_OF_A_NAMELESS_COPY = 0.95
BEYOND_DOUBT = 3_000  # shared letters
LEAST_LETTERS = 60
LEAST_LETTERS_OF_A_SAMPLE = 25
MOST_HOLDERS = 20  # an utterance in more transcripts than this tells nothing


@dataclass(eq=False)
class Outline:
    """As much of a transcript as it takes to recognise it."""

    file: str
    child: str
    age: int
    spellings: list[str]
    format: str
    is_sample: bool  # of scattered sentences, as treebanks hold

    @cached_property
    def telling(self) -> set[str]:
        return {spelling for spelling in self.spellings if len(spelling) >= TELLING_LETTERS}

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.spellings)

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.telling))

    @property
    def whole(self) -> tuple[str, int, tuple[str, ...]]:
        return self.child.casefold(), self.age, tuple(self.spellings)

    def share_in(self, others: list["Outline"]) -> float:
        shared = self.telling & set().union(*(other.telling for other in others))
        return sum(map(len, shared)) / self.size if self.size else 1.0


class Outlines:
    """An index of transcripts, in which a look-up costs the same however many there are."""

    def __init__(self) -> None:
        self._holders: dict[str, list[Outline]] = defaultdict(list)
        self._wholes: dict[tuple, Outline] = {}

    def add(self, outline: Outline) -> None:
        self._wholes.setdefault(outline.whole, outline)
        for spelling in outline.telling:
            if len(holders := self._holders[spelling]) < MOST_HOLDERS:
                holders.append(outline)

    def twins(self, outline: Outline) -> list[Outline]:
        """The transcripts that repeat this one, or a part of it, or that it is a part of."""
        if (same := self._wholes.get(outline.whole)) and same.file != outline.file:
            return [same]
        shared: Counter[Outline] = Counter()
        for spelling in sorted(outline.telling & self._holders.keys()):
            for holder in self._holders[spelling]:
                shared[holder] += len(spelling)
        return [other for other, size in shared.most_common() if _repeats(outline, other, size)]


def _repeats(one: Outline, other: Outline, shared_letters: int) -> bool:
    least = LEAST_LETTERS_OF_A_SAMPLE if one.is_sample or other.is_sample else LEAST_LETTERS
    if one.file == other.file or shared_letters < max(
        least, LEAST_SHARE * min(one.size, other.size)
    ):
        return False
    converted = one.format != other.format
    # Treebanks and tables work the age out from days, which can cross a month's end.
    if UNKNOWN_AGE not in (one.age, other.age) and abs(one.age - other.age) > converted:
        return False
    short, long = sorted((one.child.casefold(), other.child.casefold()), key=len)
    if short and short == long and shared_letters > BEYOND_DOUBT:
        return True
    renamed = converted and (_is_suffixed(short, long) or shared_letters > BEYOND_DOUBT)
    if short not in ("", long) and not renamed:
        return False
    if one.is_sample != other.is_sample:
        return True
    share = LEAST_OF_AN_EDITION if short or converted else LEAST_OF_A_NAMELESS_COPY
    shorter = min(len(one.spellings), len(other.spellings))
    return (one.counts & other.counts).total() >= share * shorter


def _is_suffixed(short: str, long: str) -> bool:
    """childes-db calls Amy "Amyst" in her story session. S10 is not S1."""
    return long.startswith(short) and long.isalpha()
