"""Agent identification, scored on gold sentences that the child never hears."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...agents.learner import Learner
from ...agents.roles.cues import NO_VERB
from ...agents.roles.propositions import agents, propositions
from ...corpora.corpus import WordClass
from ...corpora.gold import Gold, Role
from ...environment.annotation.inventory import Inventory, Sentences


class Probe:
    """A gold agent is a noun inside an A0 argument. Every noun of the sentence is a candidate."""

    def __init__(self, gold: Gold, inventory: Inventory) -> None:
        self.sentences = sentences = inventory.encode(gold.sentences)
        self.predicates = gold.predicates
        starts, ends = sentences.offsets[:-1], sentences.offsets[1:]
        self.nouns = propositions(
            starts, ends, gold.predicates, sentences.lexemes, sentences.classes
        )
        tokens, offsets = self.nouns.tokens, self.nouns.offsets
        self.agents = tokens[gold.roles[tokens] == Role.AGENT]
        self.first_nouns = tokens[offsets[:-1][np.diff(offsets) > 0]]

    def answers(self, learner: Learner) -> NDArray[np.int64]:
        """The tokens that it takes for agents. It cannot name a word that it does not know."""
        classes = learner.classify(self.sentences)
        found = classes[self.sentences.offsets[:-1] + self.predicates] == WordClass.VERB
        verbs = np.where(found | learner.is_given_verb, self.predicates, NO_VERB).astype(np.int32)
        heard = learner.interpret(self.sentences, classes, verbs)
        chosen = heard.tokens[agents(heard.offsets, heard.scores)]
        return chosen[learner.recognises(self.sentences)[chosen]]

    def counts(self, answers: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each proposition: right answers, answers, and gold agents."""
        return np.array(
            [
                np.diff(np.searchsorted(tokens, self.sentences.offsets))
                for tokens in (self._right(answers), answers, self.agents)
            ]
        )

    def agent_f1(self, learner: Learner) -> float:
        return self.f1(self.answers(learner))

    def f1(self, answers: NDArray[np.int64]) -> float:
        return float(f1(len(self._right(answers)), len(answers), len(self.agents)))

    def _right(self, answers: NDArray[np.int64]) -> NDArray[np.int64]:
        return answers[np.isin(answers, self.agents, kind="table")]


def f1(right: ArrayLike, answers: ArrayLike, gold: ArrayLike) -> NDArray[np.float64]:
    return 2 * np.asarray(right) / np.maximum(np.add(answers, gold), 1)


def unheard(gold: Gold, inventory: Inventory) -> Gold:
    """The propositions whose sentence is not, word for word, an utterance of the input."""
    return gold.take(np.flatnonzero(~is_heard(gold, inventory)))


def is_heard(gold: Gold, inventory: Inventory) -> NDArray[np.bool_]:
    return np.isin(_fingerprints(inventory.encode(gold.sentences)), _fingerprints(inventory.speech))


def _fingerprints(sentences: Sentences) -> NDArray[np.uint64]:
    lengths = np.diff(sentences.offsets)
    places = np.arange(len(sentences.forms)) - np.repeat(sentences.offsets[:-1], lengths)
    by_place = np.random.default_rng(0).integers(2**64, size=places.max() + 1, dtype=np.uint64)
    words = (sentences.forms + 1).astype(np.uint64) * by_place[places]
    return np.add.reduceat(words, sentences.offsets[:-1])
