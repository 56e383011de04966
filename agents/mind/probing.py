"""The child answers a probe: which words are nouns and verbs, and which noun is the agent."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import Corpus
from ...environment.heard import encode
from ...kernels import compiled
from ..learner import Answers
from ..lexicon.contexts import InContext, in_context
from ..memory import AGENT, NONE, NOUN, OTHER, VERB
from ..roles.arguments import TRUST, Reading, find_nouns
from .daily_speech import perceived, take_in
from .givens import Givens
from .hearing import Mind, Table, new_tallies, read_roles


class Probe(NamedTuple):
    speech: InContext
    starts: NDArray[np.int64]  # of each written word, among the forms
    words: NDArray[np.int64]  # for each form, the written word that it is part of
    predicates: NDArray[np.int64]


def prepare(
    sentences: Corpus,
    predicates: NDArray[np.int32] | None,
    tags: NDArray[np.uint8],
    givens: Givens,
    common: int,
) -> Probe:
    numbers = dict(givens.heard.numbers)
    speech, starts = encode(sentences, numbers)
    rows = np.array([givens.row_of(form) for form in numbers], np.int32)
    speech = speech._replace(forms=rows[speech.forms])
    verbs = starts[:0] if predicates is None else starts[sentences.offsets[:-1] + predicates]
    words = np.searchsorted(starts, np.arange(len(speech.forms)), side="right") - 1
    return Probe(in_context(speech, givens.forms, common, tags), starts, words, verbs)


def answers(mind: Mind, probe: Probe) -> Answers:
    chances, reading = perceived(mind, new_tallies(mind), probe.speech)
    likeliest, agents = chances[:, :TRUST].argmax(axis=1), np.empty_like(probe.predicates)
    _find_agents(mind, probe, chances, likeliest, reading, agents)
    found = chances[:, VERB] * chances[:, TRUST] > 0.5
    kinds = np.select([found, likeliest == NOUN], [VERB, NOUN], OTHER).astype(np.uint8)
    return Answers(kinds[probe.speech.tokens[probe.starts]], probe.words[agents[agents != NONE]])


@compiled
def _find_agents(
    mind: Mind,
    probe: Probe,
    chances: Table,
    likeliest: NDArray[np.int64],
    reading: Reading,
    agents: NDArray[np.int64],
) -> None:
    for sentence, verb in enumerate(probe.predicates):
        start = probe.speech.offsets[sentence]
        length = take_in(mind, probe.speech, chances, sentence, reading)
        for place in range(length):
            reading.kinds[place] = likeliest[probe.speech.tokens[start + place]]
        agent = _agent(mind, reading, length, verb - start)
        agents[sentence] = NONE if agent == NONE else start + agent


@compiled
def _agent(mind: Mind, reading: Reading, length: int, verb: int) -> int:
    """Its place: by the verb as far as that is found, and else by the noun pattern."""
    count = find_nouns(mind.srl.markers, reading, length, mind.forms, mind.entries)
    found = reading.chances[verb, VERB] * reading.chances[verb, TRUST]
    for noun in reading.nouns[:count]:
        noun.belief = 0
    for by, share in ((NONE, 1.0 - found), (verb, 0.0 + found)):
        first, end = read_roles(mind, reading, length, count, by)
        for noun in reading.nouns[first:end]:
            noun.belief += share * noun.roles[AGENT]
    agent, best = NONE, 0.5
    for noun in reading.nouns[:count]:
        if noun.belief > best:
            agent, best = noun.place, noun.belief
    return agent
