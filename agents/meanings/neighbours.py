"""How often each noun and verb has had each common word near it, before it and after it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiled import ONE, ZERO, compiled
from ..memory import LONGEST, NONE, OTHER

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
    """The words of some utterances as they were taken, with WINDOW pauses round each utterance."""

    ranks: NDArray[np.uint16]
    kinds: NDArray[np.int8]  # OTHER too for a word that gets no profile


def new_stretch(utterances: int) -> Stretch:
    room = WINDOW + utterances * (LONGEST + WINDOW)
    stretch = Stretch(np.empty(room, np.uint16), np.empty(room, np.int8))
    stretch.ranks[:WINDOW], stretch.kinds[:WINDOW] = PAUSE, OTHER
    return stretch


@compiled
def note_word(stretch: Stretch, place: int, entry: Any, kind: int) -> None:
    rank = RARE if entry.rank == NONE else min(entry.rank, RARE)
    stretch.ranks[place] = rank
    stretch.kinds[place] = OTHER if (rank == RARE) | entry.is_pronoun else kind


@compiled
def note_pause(stretch: Stretch, place: int) -> int:
    """Returns where the next utterance begins."""
    for pause in range(WINDOW):
        stretch.ranks[place + pause], stretch.kinds[place + pause] = PAUSE, OTHER
    return place + WINDOW


def with_stretch(before: Neighbours, stretch: Stretch, end: int, kind: int) -> Neighbours:
    """These counts, and those of the words of this kind in the stretch up to `end`."""
    uses = np.flatnonzero(stretch.kinds[:end] == kind)
    words = stretch.ranks[uses]
    first_use = np.append(0, np.bincount(words, minlength=PROFILED).cumsum())
    after = new_neighbours(len(before.counts) + 2 * WINDOW * len(uses) + 1)
    tally, met = np.zeros(COLUMNS + 1, np.float32), np.empty(COLUMNS + 1, np.uint16)
    by_word = uses[np.argsort(words, kind="stable")].view(np.uint64)
    _add(before, stretch.ranks, by_word, first_use, tally, met, after)
    cells = after.starts[-1]
    return Neighbours(after.starts, after.columns[:cells], after.counts[:cells])


@compiled
def _add(
    before: Neighbours,
    ranks: NDArray[np.uint16],
    uses: NDArray[np.uint64],
    first_use: NDArray[np.int64],
    tally: NDArray[np.float32],
    met: NDArray[np.uint16],
    after: Neighbours,
) -> None:
    for word in range(PROFILED):
        different = _tally(ranks, uses[first_use[word] : first_use[word + 1]], tally, met)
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
        window = ranks[np.int64(use) - WINDOW :]
        for place in range(2 * WINDOW + 1):
            if place != WINDOW:
                other, side = window[place], NEIGHBOURS * (place > WINDOW)
                column = side + other if (other < EDGE) & (other != window[WINDOW]) else COLUMNS
                column = side + EDGE if (other == PAUSE) & (abs(place - WINDOW) == 1) else column
                met[different] = column
                different += tally[column] == ZERO
                tally[column] += ONE
    return different
