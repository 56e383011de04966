"""The child answers a probe: which words are nouns and verbs, and which noun is the agent."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpora.corpus import Corpus
from ..environment.heard import Utterances, encode
from .batches import BATCH, new_batch, take_in
from .compiled import ONE, ZERO, compiled
from .givens import Givens
from .hearing import Mind, Tallies, perceive, read_roles
from .learner import Answers
from .memory import AGENT, CONJUNCTION, NONE, NOUN, OTHER, VERB
from .roles.arguments import find_nouns
from .utterance import Utterance, from_place


class Probe(NamedTuple):
    speech: Utterances
    starts: NDArray[np.int64]  # of each written word, among the forms
    words: NDArray[np.int64]  # for each form, the written word that it is part of
    tags: NDArray[np.uint8]
    predicates: NDArray[np.int64]


def prepare(
    sentences: Corpus, predicates: NDArray[np.int32] | None, tags: NDArray[np.uint8], givens: Givens
) -> Probe:
    numbers = dict(givens.heard.numbers)
    speech, starts = encode(sentences, numbers)
    rows = np.array([givens.row_of(form) for form in numbers], np.int32)
    speech = speech._replace(forms=rows[speech.forms])
    verbs = starts[:0] if predicates is None else starts[sentences.offsets[:-1] + predicates]
    words = np.searchsorted(starts, np.arange(len(speech.forms)), side="right") - 1
    return Probe(speech, starts, words, tags, verbs)


def answers(mind: Mind, tallies: Tallies, probe: Probe) -> Answers:
    kinds = np.zeros(len(probe.speech.forms), np.uint8)
    agents = np.full(len(probe.predicates), NONE)
    sentences = np.arange(len(probe.speech.offsets) - 1)
    _answer(mind, tallies, *new_batch(), probe, sentences, kinds, agents)
    words = probe.words[agents[agents != NONE]]
    return Answers(kinds[probe.starts], words)


@compiled
def _answer(
    mind: Mind,
    tallies: Tallies,
    batch: Utterance,
    starts: NDArray[np.int64],
    probe: Probe,
    sentences: NDArray[np.int64],
    kinds: NDArray[np.uint8],
    agents: NDArray[np.int64],
) -> None:
    """The kind that the child takes each token for and, given predicates, each one's agent."""
    for first in range(0, len(sentences), BATCH):
        size = take_in(batch, starts, probe.speech, probe.tags, sentences, first)
        perceive(mind, tallies, batch, starts[size], True, ZERO)
        for number in range(size):
            said, length = from_place(batch, starts[number]), starts[number + 1] - starts[number]
            start = probe.speech.offsets[first + number]
            for place in range(length):
                kind = said.reading.kinds[place] = _likeliest(said.chances[place])
                found = said.chances[place, VERB] * said.confidence[place, VERB] > 0.5
                kinds[start + place] = VERB if found else NOUN if kind == NOUN else OTHER
            if len(agents):
                agent = _agent(mind, said, length, probe.predicates[first + number] - start)
                agents[first + number] = NONE if agent == NONE else start + agent


@compiled
def _agent(mind: Mind, said: Utterance, length: int, verb: int) -> int:
    """Its place: by the verb as far as that is found, and else by the noun pattern."""
    reading = said.reading
    count = find_nouns(reading, length, mind.forms, mind.entries) if verb < length else 0
    if not count:
        return NONE
    sure = said.chances[verb, VERB] * said.confidence[verb, VERB]
    read_roles(mind.srl, mind.forms, reading, length, count, NONE)
    for noun in reading.nouns[:count]:
        noun.belief = (ONE - sure) * noun.roles[AGENT]
    first, end = read_roles(mind.srl, mind.forms, reading, length, count, verb)
    for noun in reading.nouns[first:end]:
        noun.belief += sure * noun.roles[AGENT]
    agent, best = NONE, 0.5
    for noun in reading.nouns[:count]:
        if noun.belief > best:
            agent, best = noun.place, noun.belief
    return agent


@compiled
def _likeliest(chances: NDArray[np.float32]) -> int:
    best = OTHER
    for kind in (NOUN, VERB, CONJUNCTION):
        best = kind if chances[kind] > chances[best] else best
    return best
