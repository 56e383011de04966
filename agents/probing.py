"""The child answers a probe: which words are nouns and verbs, and which noun is the agent."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpora.corpus import Corpus
from ..environment.heard import Utterances, encode
from .compiled import ONE, compiled
from .givens import Givens
from .hearing import Mind, Tallies, Utterance, new_utterance, perceive, read_roles
from .learner import Answers
from .listening import take_in
from .memory import AGENT, CONJUNCTION, NONE, NOUN, OTHER, VERB
from .roles.arguments import find_nouns


class Probe(NamedTuple):
    speech: Utterances
    starts: NDArray[np.int64]  # of each written word, among the forms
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
    return Probe(speech, starts, tags, verbs)


def answers(mind: Mind, tallies: Tallies, probe: Probe) -> Answers:
    kinds = np.zeros(len(probe.speech.forms), np.uint8)
    agents = np.full(len(probe.predicates), NONE)
    said = new_utterance()
    _answer(mind, tallies, said, probe.speech, probe.tags, probe.predicates, kinds, agents)
    words = np.searchsorted(probe.starts, agents[agents != NONE], side="right") - 1
    return Answers(kinds[probe.starts], words)


@compiled
def _answer(
    mind: Mind,
    tallies: Tallies,
    said: Utterance,
    speech: Utterances,
    tags: NDArray[np.uint8],
    predicates: NDArray[np.int64],
    kinds: NDArray[np.uint8],
    agents: NDArray[np.int64],
) -> None:
    """The kind that the child takes each token for and, given predicates, each one's agent."""
    reading, beliefs = said.reading, said.beliefs
    for sentence in range(len(speech.offsets) - 1):
        start = speech.offsets[sentence]
        length = take_in(said, speech, tags, start, speech.offsets[sentence + 1])
        perceive(mind, tallies, said, length, True, False)
        for place in range(length):
            kind = reading.kinds[place] = _likeliest(said.chances[place])
            found = said.chances[place, VERB] * said.confidence[place, VERB] > 0.5
            kinds[start + place] = VERB if found else NOUN if kind == NOUN else OTHER
        verb = predicates[sentence] - start if len(predicates) else length
        count = find_nouns(reading, length, mind.forms, mind.entries) if verb < length else 0
        if not count:
            continue
        sure = said.chances[verb, VERB] * said.confidence[verb, VERB]
        read_roles(mind.srl, mind.forms, reading, length, count, NONE)
        for noun in reading.nouns[:count]:
            beliefs[noun.place] = (ONE - sure) * noun.roles[AGENT]
        first, end = read_roles(mind.srl, mind.forms, reading, length, count, verb)
        for noun in reading.nouns[first:end]:
            beliefs[noun.place] += sure * noun.roles[AGENT]
        best = 0.5
        for noun in reading.nouns[:count]:
            if beliefs[noun.place] > best:
                agents[sentence], best = start + noun.place, beliefs[noun.place]


@compiled
def _likeliest(chances: NDArray[np.float32]) -> int:
    best = OTHER
    for kind in (NOUN, VERB, CONJUNCTION):
        best = kind if chances[kind] > chances[best] else best
    return best
