"""The learner of Connor et al. (2009), exactly: it knows every tag and a table of animacy."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.gold_feedback import NO_GOLD, GoldFeedback
from ...environment.annotation.inventory import NOUN_KIND, Inventory, Sentences
from ..roles.parameters import RoleParameters
from . import features
from .perceptron import NO_LABEL, cue_weights, new_babysrl, settled
from .propositions import Interpretation, interpret, propositions, train
from .tagged import TaggedLearner


def animacy_of_lexemes(inventory: Inventory, table: Mapping[str, bool]) -> NDArray[np.int8]:
    animacy = np.array([2 * table.get(lemma, 0.5) - 1 for lemma in inventory.lemmas], np.int8)
    return np.where(inventory.kinds == NOUN_KIND, animacy, NO_LABEL).astype(np.int8)


class Examples:
    """The speech as the paper's learner reads it, which never changes: a proposition a verb."""

    def __init__(
        self, inventory: Inventory, animacy: Mapping[str, bool], gold: GoldFeedback
    ) -> None:
        self.inventory = inventory
        speech = inventory.speech
        verbs = np.flatnonzero(speech.classes == WordClass.VERB)
        utterances = np.searchsorted(speech.offsets, verbs, side="right") - 1
        starts, ends = speech.offsets[utterances], speech.offsets[utterances + 1]
        places = (verbs - starts).astype(np.int32)
        self.propositions = propositions(starts, ends, places, speech.lexemes, speech.classes)
        self.first_of_utterance = np.searchsorted(utterances, np.arange(len(speech.offsets)))
        tokens, nouns = self.propositions.tokens, np.diff(self.propositions.offsets)
        if len(gold.labels):
            first = np.repeat(gold.first_label[verbs], nouns)
            labels = gold.labels[(first + tokens - np.repeat(starts, nouns)) * (first != NO_GOLD)]
            self.hints = np.where(first == NO_GOLD, NO_LABEL, labels).astype(np.int8)
        else:
            self.hints = animacy_of_lexemes(inventory, animacy)[speech.lexemes[tokens]]


class Connor2009(TaggedLearner):
    def __init__(self, examples: Examples, parameters: RoleParameters) -> None:
        super().__init__(examples.inventory)
        self.examples = examples
        self.srl = new_babysrl(len(self.inventory), parameters, competing=True)

    def hear(self, utterances: NDArray[np.int64], efficiency: float) -> None:
        examples = self.examples
        self.note_words(utterances)
        train(
            self.srl, examples.propositions, examples.hints, examples.first_of_utterance, utterances
        )

    def interpret(self, sentences: Sentences, verbs: NDArray[np.int32]) -> Interpretation:
        return interpret(settled(self.srl), sentences, verbs)

    def weighed(
        self, sentences: Sentences, verbs: NDArray[np.int32]
    ) -> list[tuple[int, str, float]]:
        srl, (starts, ends) = settled(self.srl), (sentences.offsets[:-1], sentences.offsets[1:])
        found = propositions(starts, ends, verbs, sentences.lexemes, sentences.classes)
        named = {weight: name for name, _, weight in features.structural_cues()}
        named[features.BIAS], kinds = "any noun (bias)", ("any noun", *features.CUE_NAMES)
        return [
            (int(token), named.get(weight, kind), float(srl.weights[weight]))
            for token, cues in zip(found.tokens, found.cues.tolist(), strict=True)
            for kind, weight in zip(kinds, [features.BIAS, *cues[: srl.cues]], strict=False)
            if weight != features.ABSENT
        ]

    def beliefs(self, heard: Interpretation) -> NDArray[np.float64]:
        """Unique-agent inference: of several nouns the likeliest is the agent, and equals share."""
        sizes = np.diff(heard.offsets)
        sentence = np.repeat(np.arange(len(sizes)), sizes)
        highest = np.full(len(sizes), -np.inf)
        np.maximum.at(highest, sentence, heard.scores)
        best = heard.scores == highest[sentence]
        shared = best / np.bincount(sentence, best)[sentence]
        return np.where(sizes[sentence] > 1, shared, super().beliefs(heard))

    def cue_weights(self) -> dict[str, float]:
        return cue_weights(settled(self.srl))
