"""Recognises the same speech in another file, format or edition, by its longer utterances."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from .corpus import UNKNOWN_AGE

TELLING_LETTERS = 16  # shorter utterances recur in anyone's speech
LEAST_SHARE = 0.3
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
    is_sample: bool  # of scattered sentences, as treebanks hold

    @cached_property
    def telling(self) -> set[str]:
        return {spelling for spelling in self.spellings if len(spelling) >= TELLING_LETTERS}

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
    names = sorted((one.child.casefold(), other.child.casefold()))
    # Treebanks and tables work the age out from days, which can cross a month's end.
    same_age = UNKNOWN_AGE in (one.age, other.age) or abs(one.age - other.age) <= 1
    return (
        shared_letters >= max(least, LEAST_SHARE * min(one.size, other.size))
        and one.file != other.file
        and same_age
        and (names[1].startswith(names[0]) or shared_letters > 50 * LEAST_LETTERS)
    )
