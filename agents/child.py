"""The child as a Mesa agent."""

from collections.abc import Iterable

import mesa
import numpy as np
from numpy.typing import NDArray

from ..environment.experiments.stimuli import Stimuli
from .learner import Learner
from .trial.looking import Contrast
from .trial.sitting import sit


class Child(mesa.Agent):
    def __init__(self, model: mesa.Model, number: int, learner: Learner) -> None:
        super().__init__(model)
        self.number = number
        self.learner = learner
        self.utterances_heard = 0

    def hear(self, speech: Iterable[NDArray[np.int64]]) -> None:
        for utterances in speech:
            self.learner.hear(utterances)
            self.utterances_heard += len(utterances)

    def sit(self, stimuli: Stimuli) -> Contrast:
        return sit(self.learner, stimuli)
