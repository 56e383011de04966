"""The child answers a probe: which words are nouns and verbs, and which noun is the agent."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import Corpus
from ...environment.heard import encode
from ...kernels import compiled
from ..learner import Answers
from ..lexicon.contexts import InContext, in_context
from ..memory import AGENT, NONE, NOUN, OTHER, VERB
from ..roles.arguments import TRUST, Reading, find_nouns
from .daily_speech import from_place, perceived
from .givens import Givens
from .hearing import Mind, new_tallies, read_roles


class EncodedProbe(NamedTuple):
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
) -> EncodedProbe:
    numbers = dict(givens.heard.numbers)
    speech, starts = encode(sentences, numbers)
    rows = np.array([givens.row_of(form) for form in numbers], np.int32)
    speech = speech._replace(forms=rows[speech.forms])
    verbs = starts[:0] if predicates is None else starts[sentences.offsets[:-1] + predicates]
    words = np.searchsorted(starts, np.arange(len(speech.forms)), side="right") - 1
    return EncodedProbe(in_context(speech, givens.forms, common, tags), starts, words, verbs)


def answers(mind: Mind, probe: EncodedProbe) -> Answers:
    said, agents = perceived(mind, new_tallies(mind), probe.speech), np.empty_like(probe.predicates)
    said.kinds[:] = said.chances[:, :TRUST].argmax(axis=1)
    _find_agents(mind, said, probe.speech.offsets, probe.predicates, agents)
    found = said.chances[:, VERB] * said.chances[:, TRUST] > 0.5
    kinds = np.select([found, said.kinds == NOUN], [VERB, NOUN], OTHER).astype(np.uint8)
    return Answers(kinds[probe.starts], probe.words[agents[agents != NONE]])


@compiled
def _find_agents(mind: Mind, said: Reading, offsets: Any, verbs: Any, agents: Any) -> None:
    for sentence, verb in enumerate(verbs):
        start, end = offsets[sentence], offsets[sentence + 1]
        agent = _agent(mind, from_place(said, start), end - start, verb - start)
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
