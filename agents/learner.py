"""What the model asks of any learner. Only `hear` and `mature` may change one."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpora.corpus import WordClass
from ..environment.annotation.inventory import Inventory, Sentences
from .roles.babysrl import belief


class Interpretation(NamedTuple):
    """Sentence `s` has the nouns `offsets[s]:offsets[s + 1]` of the other arrays."""

    offsets: NDArray[np.int64]
    tokens: NDArray[np.int64]
    arguments: NDArray[np.int32]  # joined nouns share a number
    scores: NDArray[np.float64]  # above 0 for an agent


class Learner(ABC):
    is_given_verb = False

    @abstractmethod
    def hear(self, utterances: NDArray[np.int64]) -> None: ...

    @abstractmethod
    def interpret(
        self, sentences: Sentences, classes: NDArray[np.uint8], verbs: NDArray[np.int32]
    ) -> Interpretation:
        """Each noun's role, given each word's class and the place of each sentence's verb."""

    @abstractmethod
    def classify(self, sentences: Sentences) -> NDArray[np.uint8]:
        """The class that it takes each word for."""

    @abstractmethod
    def recognises(self, sentences: Sentences) -> NDArray[np.bool_]:
        """Whether it knows each word."""

    @abstractmethod
    def vocabulary(self) -> NDArray[np.bool_]:
        """Whether it knows each lexeme."""

    def beliefs(self, heard: Interpretation) -> NDArray[np.float64]:
        """In a trial, how likely each noun is to be an agent."""
        return belief(heard.scores)

    def cue_weights(self) -> dict[str, float]:
        return {}

    def meanings(self, *, verbs: bool = True) -> NDArray[np.int32] | None:
        """The concept that it takes each lexeme to name, or NO_CONCEPT. Verbs take longer."""
        return None

    def introduced(self, sentences: Sentences, characters: NDArray[np.bool_]) -> Sentences:
        """The sentences as it hears them, once shown that these tokens name living characters."""
        return sentences

    def infer_noun(
        self, sentences: Sentences, classes: NDArray[np.uint8], tokens: NDArray[np.int64]
    ) -> NDArray[np.float64] | None:
        """For the novel noun at `tokens`, the chance that it names something under each concept."""
        return None

    def mature(self) -> None:  # noqa: B027
        """Imposed from outside, under the maturation account alone."""


class TaggedLearner(Learner):
    """A learner that is given every word's tag, as the paper's is: one hearing makes it known."""

    is_given_verb = True

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self._heard = np.zeros(len(inventory.speech.offsets) - 1, np.bool_)

    def note_words(self, utterances: NDArray[np.int64]) -> None:
        self._heard[utterances] = True

    def vocabulary(self) -> NDArray[np.bool_]:
        speech = self.inventory.speech
        known = np.zeros(len(self.inventory), np.bool_)
        known[speech.lexemes[np.repeat(self._heard, np.diff(speech.offsets))]] = True
        return known

    def classify(self, sentences: Sentences) -> NDArray[np.uint8]:
        """A novel word is the verb, unless it follows a determiner."""
        after_determiner = np.roll(sentences.classes == WordClass.DETERMINER, 1)
        after_determiner[sentences.offsets[:-1]] = False
        novel = np.where(after_determiner, WordClass.NOUN, WordClass.VERB)
        tagged = sentences.classes != WordClass.UNTAGGED
        return np.where(tagged, sentences.classes, novel).astype(np.uint8)

    def recognises(self, sentences: Sentences) -> NDArray[np.bool_]:
        return sentences.classes != WordClass.UNTAGGED
