"""How often each noun and verb has had each common word near it, before it and after it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import offsets_of
from ..compiled import AHEAD, compiled, either, prefetch, single
from ..memory import VERB

WINDOW = 3
PROFILED = 5_000  # the commonest words get a profile. A word's row is its rank
NEIGHBOURS = 1024  # on each side: the commonest words, and the utterance's boundary
BOUNDARY, COLUMNS = NEIGHBOURS - 1, 2 * NEIGHBOURS
UNPROFILED, PAUSE = PROFILED, PROFILED + 1  # in place of a word's rank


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
    """The words of some utterances, with a pause after each, and their nouns and verbs."""

    ranks: NDArray[np.uint16]
    places: NDArray[np.uint32]  # of each use of a noun or a verb
    used: NDArray[np.uint16]  # which that was: kind × PROFILED + rank


def new_stretch(places: int) -> Stretch:
    """The first word's place is WINDOW."""
    ranks = np.full(places + 2 * WINDOW, PAUSE, np.uint16)
    return Stretch(ranks, np.empty(places + 1, np.uint32), np.empty(places + 1, np.uint16))


@compiled
def note_word(
    stretch: Stretch, place: int, uses: int, rank: int, kind: int, is_use: bool
) -> tuple[int, int]:
    """Returns the next place, and the number of uses so far."""
    stretch.ranks[np.uint64(place)] = rank
    stretch.places[np.uint64(uses)], stretch.used[np.uint64(uses)] = place, kind * PROFILED + rank
    return place + 1, uses + is_use


def with_stretch(
    before: dict[int, Neighbours], stretch: Stretch, weights: dict[int, float]
) -> dict[int, Neighbours]:
    """For each kind, the counts so far and those of the stretch, each use with its weight."""
    places = stretch.places.take(np.argsort(stretch.used, kind="stable"))
    first_use = offsets_of(np.bincount(stretch.used, minlength=(VERB + 1) * PROFILED))
    tally, met = np.zeros(COLUMNS + WINDOW, np.int32), np.empty(COLUMNS + 1, np.uint16)
    tally[COLUMNS:] = 1  # these cells take whatever is no neighbour, and are never listed
    counted = {}
    for kind, earlier in before.items():
        own = first_use[kind * PROFILED :]
        room = new_neighbours(len(earlier.counts) + 2 * WINDOW * (own[PROFILED] - own[0]) + 1)
        _add(earlier, stretch.ranks, places, own, single(weights[kind]), tally, met, room)
        cells = room.starts[-1]
        counted[kind] = Neighbours(room.starts, room.columns[:cells], room.counts[:cells])
    return counted


@compiled
def _add(
    before: Neighbours,
    ranks: NDArray[np.uint16],
    places: NDArray[np.uint32],
    first_use: NDArray[np.int64],
    weight: float,
    tally: NDArray[np.int32],
    met: NDArray[np.uint16],
    after: Neighbours,
) -> None:
    for word in range(PROFILED):
        different = 0
        for use in range(first_use[word], first_use[word + 1]):
            prefetch(ranks, places[min(use + 4 * AHEAD, len(places) - 1)], 1)
            different = _tally(ranks[places[use] - WINDOW :], tally, met, different)
        columns, counts = after.columns[after.starts[word] :], after.counts[after.starts[word] :]
        size = 0
        for cell in range(before.starts[word], before.starts[word + 1]):
            column = before.columns[cell]
            columns[size], counts[size] = (
                column,
                before.counts[cell] + weight * single(tally[column]),
            )
            size, tally[column] = size + 1, 0
        for column in met[:different]:
            columns[size], counts[size] = column, weight * single(tally[column])
            size, tally[column] = size + (tally[column] > 0), 0
        after.starts[word + 1] = after.starts[word] + size


@compiled
def _tally(window: Any, tally: NDArray[np.int32], met: NDArray[np.uint16], different: int) -> int:
    """Count the neighbours of the window's middle word. `met` lists the `different` ones so far."""
    for side, step in ((0, -1), (NEIGHBOURS, 1)):
        inside = True
        for gap in range(WINDOW):
            other = window[WINDOW + step * (gap + 1)]
            inside &= other != PAUSE
            is_common = inside & (other < BOUNDARY) & (other != window[WINDOW])
            column = either(is_common, side + other, COLUMNS + gap)
            column = np.uint64(either(~inside & (gap == 0), side + BOUNDARY, column))
            met[np.uint64(different)] = column
            different += tally[column] == 0
            tally[column] += 1
    return different
