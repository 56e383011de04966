"""Word classes and agents, scored on sentences whose answers the child never sees."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...agents.memory import NOUN, VERB
from ...agents.published.propositions import propositions
from ...corpora.annotation.gold import Gold, Role
from ...corpora.corpus import Corpus, WordClass
from ...environment.annotation.inventory import KIND_OF_CLASS
from ...randomness import keys


class Probe:
    """A gold agent is a noun inside an A0 argument. Every noun of the sentence is a candidate."""

    def __init__(self, gold: Gold, classes: NDArray[np.uint8], words: NDArray[np.int32]) -> None:
        self.sentences, self.predicates = gold.sentences, gold.predicates
        starts, ends = gold.sentences.offsets[:-1], gold.sentences.offsets[1:]
        self.nouns = propositions(starts, ends, gold.predicates, words, classes)
        tokens, offsets = self.nouns.tokens, self.nouns.offsets
        self.agents = tokens[gold.roles[tokens] == Role.AGENT]
        self.first_nouns = tokens[offsets[:-1][np.diff(offsets) > 0]]
        before = np.searchsorted(tokens, starts + gold.predicates) - 1
        self.last_before_verb = tokens[before[before >= offsets[:-1]]]

    def counts(self, answers: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each proposition: right answers, answers, and gold agents."""
        return np.array(
            [
                np.diff(np.searchsorted(tokens, self.sentences.offsets))
                for tokens in (self._right(answers), answers, self.agents)
            ]
        )

    def f1(self, answers: NDArray[np.int64]) -> float:
        return float(f1(len(self._right(answers)), len(answers), len(self.agents)))

    def _right(self, answers: NDArray[np.int64]) -> NDArray[np.int64]:
        return answers[np.isin(answers, self.agents, kind="table")]


def f1(right: ArrayLike, answers: ArrayLike, gold: ArrayLike) -> NDArray[np.float64]:
    return 2 * np.asarray(right) / np.maximum(np.add(answers, gold), 1)


def class_f1(sentences: Corpus, kinds: NDArray[np.uint8]) -> dict[str, float]:
    """Against the words' tags, where they have any. Pronouns count as nouns."""
    tagged = sentences.classes != WordClass.UNTAGGED
    pairs = 3 * KIND_OF_CLASS[sentences.classes] + kinds
    table = np.bincount(pairs[tagged], minlength=9).reshape(3, 3)
    return {
        name: float(f1(table[kind, kind], table[:, kind].sum(), table[kind].sum()))
        for name, kind in (("noun_f1", NOUN), ("verb_f1", VERB))
    }


def unheard(gold: Gold, speech: Corpus) -> Gold:
    """The propositions whose sentence is not, word for word, an utterance of the input."""
    return gold.take(np.flatnonzero(~is_heard(gold.sentences, speech)))


def is_heard(sentences: Corpus, speech: Corpus) -> NDArray[np.bool_]:
    wanted, heard = _fingerprints(sentences), np.sort(_fingerprints(speech))
    return heard[np.searchsorted(heard, wanted).clip(max=len(heard) - 1)] == wanted


def _fingerprints(corpus: Corpus) -> NDArray[np.uint64]:
    words, lengths = keys(word.lower() for word in corpus.vocabulary), np.diff(corpus.offsets)
    prints, longer = np.zeros(len(corpus), np.uint64), np.arange(len(corpus))
    for place in range(lengths.max(initial=0)):
        longer = longer[lengths[longer] > place]
        prints[longer] *= np.uint64(0x9E3779B97F4A7C15)
        prints[longer] += words[corpus.words[corpus.offsets[longer] + place]]
    return prints
