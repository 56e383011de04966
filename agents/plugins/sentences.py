"""Speech as plain Python, for learners that users write."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.gold_feedback import NO_GOLD, GoldFeedback
from ...environment.annotation.inventory import Inventory, Sentences
from ..published.features import NO_VERB
from ..published.propositions import Propositions, propositions

CLASS_NAMES = np.array([word_class.name.lower() for word_class in WordClass], object)


class Sentence(NamedTuple):
    """One utterance. Places count from 0, and a word that the input never holds is ""."""

    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    classes: tuple[str, ...]  # "noun", "pronoun", "verb", "auxiliary", "determiner", ...
    nouns: tuple[int, ...]  # the places of the candidate arguments
    verbs: tuple[int, ...]
    animate: tuple[bool | None, ...]  # for each of `nouns`, from roles.animacy_table
    gold_agents: tuple[tuple[int, ...] | None, ...] | None = None  # for each of `verbs`


class Speller:
    """Turns a learner's numbers back into words."""

    def __init__(self, inventory: Inventory, animacy: Mapping[str, bool]) -> None:
        self.inventory, self.animacy = inventory, animacy
        self.words = np.array(["", *inventory.forms], object)
        self.lemmas = np.array(inventory.lemmas, object)

    def spell(
        self, sentences: Sentences, classes: NDArray[np.uint8]
    ) -> tuple[list[Sentence], Propositions]:
        starts, ends = sentences.offsets[:-1], sentences.offsets[1:]
        no_verbs = np.full(len(starts), NO_VERB, np.int32)
        found = propositions(starts, ends, no_verbs, sentences.lexemes, classes)
        words = tuple(self.words[sentences.forms])
        lemmas, names = tuple(self.lemmas[sentences.lexemes]), tuple(CLASS_NAMES[classes])
        places = tuple((found.tokens - np.repeat(starts, np.diff(found.offsets))).tolist())
        animate = tuple(self.animacy.get(lemmas[token]) for token in found.tokens.tolist())
        tokens, nouns = sentences.offsets.tolist(), found.offsets.tolist()
        spelled = [
            Sentence(
                words[start:end],
                lemmas[start:end],
                names[start:end],
                places[first:last],
                tuple(place for place, name in enumerate(names[start:end]) if name == "verb"),
                animate[first:last],
            )
            for start, end, first, last in zip(tokens, tokens[1:], nouns, nouns[1:], strict=False)
        ]
        return spelled, found

    def speech(self, gold: GoldFeedback) -> list[Sentence]:
        """The input, with gold agents only if the feedback holds them."""
        if not len(gold.labels):
            return self._unlabelled
        starts = self.inventory.speech.offsets.tolist()
        return [
            sentence._replace(gold_agents=_gold_agents(sentence, start, gold))
            for sentence, start in zip(self._unlabelled, starts, strict=False)
        ]

    @cached_property
    def _unlabelled(self) -> list[Sentence]:
        return self.spell(self.inventory.speech, self.inventory.speech.classes)[0]


def _gold_agents(
    sentence: Sentence, start: int, gold: GoldFeedback
) -> tuple[tuple[int, ...] | None, ...]:
    firsts = (gold.first_label[start + verb] for verb in sentence.verbs)
    return tuple(
        None if first == NO_GOLD else tuple(n for n in sentence.nouns if gold.labels[first + n] > 0)
        for first in firsts
    )
