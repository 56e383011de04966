"""The child as a Mesa agent."""

from collections.abc import Iterable

import mesa
import numpy as np
from numpy.typing import NDArray

from .learner import Learner


class Child(mesa.Agent):
    def __init__(self, model: mesa.Model, number: int, learner: Learner) -> None:
        super().__init__(model)
        self.number = number
        self.learner = learner
        self.efficiency = 0.0
        self.utterances_heard = 0

    def hear(self, speech: Iterable[NDArray[np.int64]]) -> None:
        for utterances in speech:
            self.learner.hear(utterances, self.efficiency)
            self.utterances_heard += len(utterances)
