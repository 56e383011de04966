"""Recognises the same speech in another file, format or edition, by its longer utterances."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..corpus import UNKNOWN_AGE
from .spellings import Spellings, letter_counts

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
    spellings: Spellings
    format: str
    is_sample: bool  # of scattered sentences, as treebanks hold

    @cached_property
    def telling(self) -> Spellings:
        return np.unique(self.spellings[letter_counts(self.spellings) >= TELLING_LETTERS])

    @property
    def counts(self) -> Counter[int]:
        return Counter(self.spellings.tolist())

    @cached_property
    def size(self) -> int:
        return int(letter_counts(self.telling).sum())

    @property
    def whole(self) -> tuple[str, int, bytes]:
        return self.child.casefold(), self.age, self.spellings.tobytes()

    def share_in(self, others: list["Outline"]) -> float:
        shared = np.isin(self.telling, np.concatenate([other.telling for other in others]))
        return int(letter_counts(self.telling[shared]).sum()) / self.size if self.size else 1.0


class Outlines:
    """An index of transcripts, in which a look-up costs the same however many there are."""

    def __init__(self, expected: Iterable[Outline]) -> None:
        """Of the `expected` transcripts, only utterances that two of them share are indexed."""
        telling = np.sort(np.concatenate([outline.telling for outline in expected]))
        self._shared = set(telling[1:][telling[1:] == telling[:-1]].tolist())
        self._holders: dict[int, list[Outline]] = defaultdict(list)
        self._wholes: dict[tuple, Outline] = {}

    def add(self, outline: Outline) -> None:
        self._wholes.setdefault(outline.whole, outline)
        for spelling in self._shared.intersection(outline.telling.tolist()):
            if len(holders := self._holders[spelling]) < MOST_HOLDERS:
                holders.append(outline)

    def twins(self, outline: Outline) -> list[Outline]:
        """The transcripts that repeat this one, or a part of it, or that it is a part of."""
        if (same := self._wholes.get(outline.whole)) and same.file != outline.file:
            return [same]
        shared: dict[Outline, int] = defaultdict(int)
        sizes = letter_counts(outline.telling).tolist()
        for spelling, size in zip(outline.telling.tolist(), sizes, strict=True):
            for holder in self._holders.get(spelling, ()):
                shared[holder] += size
        twins = [other for other, size in shared.items() if _repeats(outline, other, size)]
        return sorted(twins, key=shared.__getitem__, reverse=True)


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
