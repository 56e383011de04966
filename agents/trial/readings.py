"""Every likely reading of an utterance, each with its probability."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiled import compiled
from ..hearing import Mind
from ..memory import CONJUNCTION, LONGEST, NONE, VERB
from ..utterance import Utterance

MOST_READINGS = 32
UNLIKELY = 0.004  # a reading is dropped once it is this much less likely than the best


class Readings(NamedTuple):
    kinds: NDArray[np.int8]  # by reading and word
    weights: NDArray[np.float64]


def new_readings() -> Readings:
    return Readings(np.zeros((MOST_READINGS, LONGEST), np.int8), np.zeros(MOST_READINGS))


@compiled
def list_readings(readings: Readings, said: Utterance, length: int) -> int:
    """The likeliest comes first. Returns how many there are."""
    kinds, weights, count = readings.kinds, readings.weights, 1
    weights[0] = 1.0
    for place in range(length):
        chances, best, earlier = said.chances[place], 0, count
        for kind in range(CONJUNCTION + 1):
            best = kind if chances[kind] > chances[best] else best
        for reading in range(earlier):
            kinds[reading, place] = best
            for kind in range(CONJUNCTION + 1):
                weight = weights[reading] * chances[kind] / chances[best]
                if kind != best and weight > UNLIKELY and count < MOST_READINGS:
                    for before in range(place):
                        kinds[count, before] = kinds[reading, before]
                    kinds[count, place], weights[count] = kind, weight
                    count += 1
    total = 0.0
    for reading in range(count):
        total += weights[reading]
    for reading in range(count):
        weights[reading] /= total
    return count


@compiled
def read_as(mind: Mind, readings: Readings, reading: int, said: Utterance, length: int) -> int:
    """Adopt a reading, and return the place of its main verb, or NONE.

    That is the rarest, which says the most: "gorp" in "See, they are going to gorp".
    """
    verb, fewest = NONE, np.inf
    for place in range(length):
        said.reading.kinds[place] = readings.kinds[reading, place]
        hearings = mind.entries[mind.forms[said.reading.forms[place]].entry].hearings
        if said.reading.kinds[place] == VERB and hearings <= fewest:
            verb, fewest = place, hearings
    return verb
