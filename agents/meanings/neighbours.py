"""How often each noun and verb has had each common word near it, before it and after it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import offsets_of
from ..compiled import ONE, ZERO, compiled, either
from ..memory import NOUN, VERB

WINDOW = 3
PROFILED = 5_000  # the commonest words get a profile, as nouns and as verbs
NEIGHBOURS = 1024  # on each side: the commonest words, and the utterance's edge
EDGE, COLUMNS = NEIGHBOURS - 1, 2 * NEIGHBOURS
RARE, PAUSE = PROFILED, PROFILED + 1  # in place of a word's rank


class Neighbours(NamedTuple):
    """A sparse table: word `w` has the cells `starts[w]:starts[w + 1]`. It is never changed."""

    starts: NDArray[np.uint32]
    columns: NDArray[np.uint16]  # a neighbour's rank, plus NEIGHBOURS if it came after
    counts: NDArray[np.float32]


def new_neighbours(cells: int = 0) -> Neighbours:
    return Neighbours(
        np.zeros(PROFILED + 1, np.uint32), np.empty(cells, np.uint16), np.empty(cells, np.float32)
    )


class Stretch(NamedTuple):
    """The words of some utterances, with WINDOW pauses round each, and their nouns and verbs."""

    ranks: NDArray[np.uint16]
    places: NDArray[np.uint32]  # of each use of a noun or a verb
    used: NDArray[np.uint16]  # which that was: kind × PROFILED + rank


def new_stretch(words: int, utterances: int) -> Stretch:
    ranks = np.full(words + WINDOW * (utterances + 1), PAUSE, np.uint16)
    return Stretch(ranks, np.empty(words + 1, np.uint32), np.empty(words + 1, np.uint16))


@compiled
def note_word(stretch: Stretch, place: int, uses: int, entry: Any, kind: int) -> int:
    """Returns the number of uses so far. A pronoun's meaning is given, so it needs no profile."""
    rank = min(np.uint32(entry.rank), np.uint32(RARE))
    stretch.ranks[place] = rank
    stretch.places[uses], stretch.used[uses] = place, kind * PROFILED + rank
    return uses + (((kind == NOUN) | (kind == VERB)) & (rank < RARE) & ~entry.is_pronoun)


def with_stretch(before: dict[int, Neighbours], stretch: Stretch) -> dict[int, Neighbours]:
    """For each kind, the counts so far and those of the stretch."""
    places = stretch.places.take(np.argsort(stretch.used, kind="stable"))
    first_use = offsets_of(np.bincount(stretch.used, minlength=(VERB + 1) * PROFILED))
    tally, met = np.zeros(COLUMNS + 1, np.float32), np.empty(COLUMNS + 1, np.uint16)
    counted = {}
    for kind, earlier in before.items():
        own = first_use[kind * PROFILED :]
        room = new_neighbours(len(earlier.counts) + 2 * WINDOW * (own[PROFILED] - own[0]) + 1)
        _add(earlier, stretch.ranks, places, own, tally, met, room)
        cells = room.starts[-1]
        counted[kind] = Neighbours(room.starts, room.columns[:cells], room.counts[:cells])
    return counted


@compiled
def _add(
    before: Neighbours,
    ranks: NDArray[np.uint16],
    places: NDArray[np.uint32],
    first_use: NDArray[np.int64],
    tally: NDArray[np.float32],
    met: NDArray[np.uint16],
    after: Neighbours,
) -> None:
    for word in range(PROFILED):
        different = _tally(ranks, places[first_use[word] : first_use[word + 1]], tally, met)
        columns, counts = after.columns[after.starts[word] :], after.counts[after.starts[word] :]
        old, size = slice(before.starts[word], before.starts[word + 1]), 0
        for column, count in zip(before.columns[old], before.counts[old]):  # noqa: B905
            columns[size], counts[size], tally[column] = column, count + tally[column], ZERO
            size += 1
        for column in met[:different]:
            columns[size], counts[size], tally[column] = column, tally[column], ZERO
            size += counts[size] > ZERO
        after.starts[word + 1] = after.starts[word] + size


@compiled
def _tally(ranks: Any, uses: Any, tally: NDArray[np.float32], met: NDArray[np.uint16]) -> int:
    """Count the neighbours of one word's uses, list them in `met`, and return how many differ."""
    different, tally[COLUMNS] = 0, ONE  # the last cell takes whatever is no neighbour
    for use in uses:
        window = ranks[use - WINDOW :]
        for place in range(2 * WINDOW + 1):
            if place != WINDOW:
                other, side = window[place], NEIGHBOURS * (place > WINDOW)
                column = either((other < EDGE) & (other != window[WINDOW]), side + other, COLUMNS)
                if abs(place - WINDOW) == 1:
                    column = either(other == PAUSE, side + EDGE, column)
                met[different] = column
                different += tally[column] == ZERO
                tally[column] += ONE
    return different
