"""Sentences with a verb picked out, as rows of cues: what BabySRL is trained and tested on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...environment.annotation.inventory import Sentences
from ...kernels import compiled
from .features import CUES, TaggedUtterance, describe_nouns, find_nouns, new_tagged_utterance
from .perceptron import NO_AGENT, BabySRL, learn_proposition, score, unique_agent


class Interpretation(NamedTuple):
    """Sentence `s` has the nouns `offsets[s]:offsets[s + 1]` of the other arrays."""

    offsets: NDArray[np.int64]
    tokens: NDArray[np.int64]
    scores: NDArray[np.float64]  # above 0 for an agent


class Propositions(NamedTuple):
    """Proposition `p` has the nouns `offsets[p]:offsets[p + 1]` of the other arrays."""

    offsets: NDArray[np.int64]
    tokens: NDArray[np.int64]
    cues: NDArray[np.uint32]
    most_nouns: int


def propositions(
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    verbs: NDArray[np.int32],
    lexemes: NDArray[np.int32],
    classes: NDArray[np.uint8],
) -> Propositions:
    """One for each span of tokens, with its verb's place in the span or NO_VERB."""
    room, longest = int((ends - starts).sum()), int((ends - starts).max(initial=0))
    found = Propositions(
        np.zeros(len(starts) + 1, np.int64),
        np.empty(room, np.int64),
        np.empty((room, CUES), np.uint32),
        longest,
    )
    _read(found, new_tagged_utterance(longest), starts, ends, verbs, lexemes, classes)
    nouns = found.offsets[-1]
    return found._replace(tokens=found.tokens[:nouns], cues=found.cues[:nouns])


def train(
    srl: BabySRL,
    examples: Propositions,
    hints: NDArray[np.int8],
    first_of_utterance: NDArray[np.int64],
    utterances: NDArray[np.int64],
) -> None:
    """Learn from the propositions of each utterance in turn."""
    _train(srl, examples, hints, first_of_utterance, utterances, np.zeros(examples.most_nouns))


def interpret(
    srl: BabySRL,
    sentences: Sentences,
    verbs: NDArray[np.int32],
) -> Interpretation:
    starts, ends = sentences.offsets[:-1], sentences.offsets[1:]
    read = propositions(starts, ends, verbs, sentences.lexemes, sentences.classes)
    scores = np.empty(len(read.tokens))
    _score(srl, read.cues, scores)
    return Interpretation(read.offsets, read.tokens, scores)


def agents(
    offsets: NDArray[np.int64], scores: NDArray[np.float64], *, tie_to_first: bool = False
) -> NDArray[np.bool_]:
    """For each noun, whether it is its proposition's unique agent."""
    chosen = np.zeros(len(scores), np.bool_)
    _choose(offsets, scores, tie_to_first, chosen)
    return chosen


@compiled
def _read(
    found: Propositions,
    reading: TaggedUtterance,
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    verbs: NDArray[np.int32],
    lexemes: NDArray[np.int32],
    classes: NDArray[np.uint8],
) -> None:
    for row in range(len(starts)):
        start, length = starts[row], ends[row] - starts[row]
        for place in range(length):
            reading.classes[place] = classes[start + place]
            reading.lexemes[place] = lexemes[start + place]
        nouns = find_nouns(reading, length)
        if nouns:
            describe_nouns(reading, nouns, verbs[row])
        first = found.offsets[row]
        found.offsets[row + 1] = first + nouns
        for noun in range(nouns):
            found.tokens[first + noun] = start + reading.places[noun]
            for cue in range(CUES):
                found.cues[first + noun, cue] = reading.cues[noun, cue]


@compiled
def _train(
    srl: BabySRL,
    examples: Propositions,
    hints: NDArray[np.int8],
    first_of_utterance: NDArray[np.int64],
    utterances: NDArray[np.int64],
    room: NDArray[np.float64],
) -> None:
    for utterance in utterances:
        for row in range(first_of_utterance[utterance], first_of_utterance[utterance + 1]):
            first, end = examples.offsets[row], examples.offsets[row + 1]
            learn_proposition(srl, examples.cues, hints, first, end - first, room)


@compiled
def _score(srl: BabySRL, cues: NDArray[np.uint32], found: NDArray[np.float64]) -> None:
    for noun in range(len(found)):
        found[noun] = score(srl, cues, noun)


@compiled
def _choose(
    offsets: NDArray[np.int64],
    scores: NDArray[np.float64],
    tie_to_first: bool,
    chosen: NDArray[np.bool_],
) -> None:
    for row in range(len(offsets) - 1):
        first = offsets[row]
        agent = unique_agent(scores, first, offsets[row + 1] - first, tie_to_first)
        if agent != NO_AGENT:
            chosen[first + agent] = True
