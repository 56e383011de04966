"""Every likely reading of an utterance, each with its probability."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
from ..lexicon.contexts import EDGE, IN_CONTEXT, UNHEARD, UNTAGGED, context_of
from ..memory import CONJUNCTION, NONE, NOUN, VERB
from ..mind.hearing import Mind, Tallies, perceive
from ..roles.arguments import Reading, new_reading

MOST_READINGS = 32
UNLIKELY = 0.004  # a reading is dropped once it is this much less likely than the best


class Said(NamedTuple):
    words: NDArray[np.void]  # in context
    reading: Reading  # the one in hand
    kinds: NDArray[np.int8]  # by reading and word
    weights: NDArray[np.float64]


def new_said(words: int) -> Said:
    kinds = np.zeros((MOST_READINGS, words), np.int8)
    return Said(np.zeros(words, IN_CONTEXT), new_reading(words), kinds, np.zeros(MOST_READINGS))


@compiled
def perceive_words(
    mind: Mind, tallies: Tallies, said: Said, tokens: Any, complete: bool, hearings: int
) -> None:
    """Unless they are `complete`, nothing is known of what follows the last of them."""
    length, before = len(tokens), EDGE
    for place, token in enumerate(tokens):
        word, form = said.words[place], mind.forms[token.form]
        word.form, word.tag = token.form, NOUN if token.taught else UNTAGGED
        word.hearings, word.log_lengths = hearings, hearings * np.log(length)
        word.before, word.after = before, EDGE if complete else UNHEARD
        before = context_of(form, mind.classes.common)
        if place:
            said.words[place - 1].after = before
        said.reading.forms[place], said.reading.words[place] = token.form, form.entry
    perceive(mind, tallies, said.words[:length], said.reading.chances)


@compiled
def list_readings(said: Said, length: int) -> int:
    """The likeliest comes first. Returns how many there are."""
    kinds, weights, count = said.kinds, said.weights, 1
    weights[0] = 1.0
    for place in range(length):
        chances, best, earlier = said.reading.chances[place], 0, count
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
def read_as(mind: Mind, said: Said, reading: int, length: int) -> int:
    """Adopt a reading, and return the place of its main verb, or NONE.

    That is the rarest, which says the most: "gorp" in "See, they are going to gorp".
    """
    verb, fewest = NONE, np.inf
    for place in range(length):
        said.reading.kinds[place] = said.kinds[reading, place]
        hearings = mind.entries[said.reading.words[place]].hearings
        if said.reading.kinds[place] == VERB and hearings <= fewest:
            verb, fewest = place, hearings
    return verb
