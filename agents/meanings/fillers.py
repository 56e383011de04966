"""Who filled which slot of which verb, and the kernels that add up what that implies."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled

TIE = 1e-6


class Fillers(NamedTuple):
    """An entry for each verb, slot and filler word, ordered by verb. A count may be zero."""

    verbs: NDArray[np.int32]
    slots: NDArray[np.int8]  # into the hierarchy's slots; negative where it has no such slot
    words: NDArray[np.int32]
    counts: NDArray[np.int32]

    def of(self, verb: int) -> "Fillers":
        own = slice(*np.searchsorted(self.verbs, np.array([verb, verb + 1], np.int32)))
        return Fillers(self.verbs[own], self.slots[own], self.words[own], self.counts[own])


# A word heard again in the same slot says less than a new word would, and in the end nothing.
WORTH = np.append(0, 1 + 0.5 * np.log(np.arange(1, 4096)))


def worths(counts: NDArray[np.integer]) -> NDArray[np.float64]:
    return WORTH[np.minimum(counts, len(WORTH) - 1)]


@compiled
def worth(count: int) -> float:
    return WORTH[min(count, len(WORTH) - 1)]


@compiled
def tally_verbs(
    fillers: Fillers,
    place_of_verb: NDArray[np.int64],
    row_of_word: NDArray[np.int64],
    tally: NDArray[np.float64],
    filled: NDArray[np.float64],
) -> None:
    """For each verb with a place: its fillers by slot and row, and how often a slot is filled."""
    for entry in range(len(fillers.counts)):
        count, place = fillers.counts[entry], place_of_verb[fillers.verbs[entry]]
        if count and place >= 0 and fillers.slots[entry] >= 0:
            slot, row = fillers.slots[entry], row_of_word[fillers.words[entry]]
            filled[place, slot] += count
            if row >= 0:
                tally[place, slot, row] += worth(count)


@compiled
def constrain_nouns(
    fillers: Fillers,
    place_of_noun: NDArray[np.int64],
    constraint_of: NDArray[np.int64],
    tightness: NDArray[np.float64],
    scores: NDArray[np.float64],
) -> None:
    """For each noun with a place: how each category fits the constrained slots that it filled."""
    for entry in range(len(fillers.counts)):
        constraint = constraint_of[fillers.verbs[entry], fillers.slots[entry]]
        if constraint < 0 or fillers.counts[entry] == 0 or fillers.slots[entry] < 0:
            continue
        place, weight = place_of_noun[fillers.words[entry]], worth(fillers.counts[entry])
        if place >= 0:
            for category in range(scores.shape[1]):
                scores[place, category] += weight * tightness[constraint, category]


@compiled
def most_general(
    belief: NDArray[np.float64], prior: NDArray[np.float64], spans: NDArray[np.int64]
) -> int:
    """The deepest node that more likely than not holds the noun, and that the evidence singled
    out from the node above it. `spans` holds each node's categories, children before parents."""
    found, found_lift, found_size = -1, 0.0, 0
    for node in range(len(spans)):
        mass, expected, size = 0.0, 0.0, spans[node, 1] - spans[node, 0]
        for category in range(spans[node, 0], spans[node, 1]):
            mass += belief[category]
            expected += prior[category]
        if mass <= 0.5 + TIE or size == found_size:
            continue
        if found >= 0 and abs(mass / expected - found_lift) > TIE:
            break
        found, found_lift, found_size = node, mass / expected, size
    return found


@compiled
def place_nouns(
    beliefs: NDArray[np.float64],
    prior: NDArray[np.float64],
    spans: NDArray[np.int64],
    nodes: NDArray[np.int64],
) -> None:
    for noun in range(len(beliefs)):
        nodes[noun] = most_general(beliefs[noun], prior, spans)
