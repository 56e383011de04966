"""What one child has accumulated of each word and frame. `knowing` has the equations."""

import numpy as np
from numpy.typing import NDArray

from ...randomness import deviates, trait
from ..memory import VERB
from .contexts import FIRST_WORD
from .frames import TAUGHT, TOKENS
from .knowing import Exposure, Floats, exposure, frame_strength, word_odds
from .parameters import LexiconParameters


class Accumulator:
    def __init__(
        self, parameters: LexiconParameters, seed: int, child: int, words: NDArray[np.uint64]
    ) -> None:
        self.parameters, self._seed, self._child = parameters, seed, child
        self.ability = parameters.child_spread * trait(seed, child, "aptitude")
        self.in_grammar = np.exp(parameters.ability_in_grammar * self.ability)
        self.luck: Floats = np.zeros(0)
        self._strength: Floats = np.zeros(0)
        self._frames = np.zeros((3, FIRST_WORD + parameters.context_words, VERB + 1, 2))
        self.add_words(words)

    def add_words(self, keys: NDArray[np.uint64]) -> None:
        luck = deviates(self._seed, self._child, "luck with words", keys)
        self.luck = np.append(self.luck, self.parameters.word_spread * luck)
        self._strength = np.append(self._strength, np.zeros(len(keys)))

    def add(self, hearings: Floats, frames: Floats, efficiency: float) -> None:
        self._strength += efficiency * hearings
        self._frames[..., TOKENS] += frames[..., TOKENS]
        self._frames[..., TAUGHT] += efficiency * frames[..., TAUGHT]

    def exposure(self, entries: NDArray[np.void]) -> Exposure:
        return exposure(entries, self._strength.copy(), self.parameters.rare_rate)

    def word_odds(self, entries: NDArray[np.void]) -> Floats:
        return word_odds(self.exposure(entries), self.ability + self.luck, self.parameters)

    def frame_strength(self, entries: NDArray[np.void]) -> Floats:
        """For each frame and kind, in hearings at an adult's efficiency."""
        rates = self._frames[..., TOKENS] / max(entries["hearings"].sum(), 1)
        return self.in_grammar * frame_strength(self._frames[..., TAUGHT], rates, self.parameters)
