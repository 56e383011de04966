"""One child of a cohort, raised at the user's pace, and measured only when asked."""

import weakref
from copy import copy, deepcopy
from typing import Self

import pandas as pd

from ..agents.child import Child
from ..agents.learner import Learner
from ..environment.experiments import Design, Stimuli
from ..errors import ChildsimError
from ..randomness import trait
from .configuration.config import Config
from .measures.lab import Lab
from .model import ChildhoodModel
from .preparation.inputs import Inputs, read_inputs
from .preparation.setup import Setup

TRAITS = ("dose", "aptitude", "attention")
_State = tuple[int, Learner, float, int]  # the month, the learner, its efficiency, utterances heard


def typical_child(config: Config) -> int:
    """The number of the cohort's child that is nearest to the median in these traits."""
    return min(
        range(config.children),
        key=lambda number: sum(trait(config.seed, number, name) ** 2 for name in TRAITS),
    )


class UnmeasuredModel(ChildhoodModel):
    def measure(self, child: Child) -> None:
        pass


class Upbringing:
    """The same child as the one of that number in a run, or by default the typical one."""

    def __init__(
        self, config: Config, number: int | None = None, inputs: Inputs | None = None
    ) -> None:
        if number is not None and number < 0:
            raise ChildsimError(f"Children are numbered from 0, so there is no child {number}.")
        self.number = typical_child(config) if number is None else number
        inputs = inputs or read_inputs(config)
        self.designs = inputs.designs
        # It sits designs only when asked, so no time goes on preparing them all.
        inputs = inputs.changed(given_designs=self.designs[:1])
        self._house(Setup(config.changed({"lab.assignment": "within"}), inputs, scored=False))

    @property
    def setup(self) -> Setup:
        return self._model.setup

    @property
    def month(self) -> int:
        """The last one that it has lived through."""
        return self._model.month

    def grow_to(self, age: float) -> None:
        setup, model = self.setup, self._model
        config = setup.config.changed({"ages": [age]})
        (month,) = config.ages
        if month < setup.months[0]:
            raise ChildsimError(f"Children start at {setup.months[0]} months, not at {month}.")
        if month < self.month:
            raise ChildsimError(
                f"This child is {self.month} months old, and cannot go back to {month}. "
                "Keep a copy of it at the younger age."
            )
        if month > setup.months[-1]:
            if setup.stream.replays:
                raise ChildsimError(f"The replay ends at {setup.months[-1]} months.")
            model.setup = Setup(config, setup.inputs, scored=False)
        before = self._state()
        try:
            while self.month < month:
                model.running = True
                model.step()
        except BaseException:
            # Half a month cannot be finished, and Mesa 3.5 never steps again after an interrupt.
            self._house(self.setup, before)
            raise

    def copy(self) -> Self:
        twin = copy(self)
        twin._house(self.setup, self._state())
        return twin

    def stimuli(self, design: Design) -> Stimuli:
        inputs = self.setup.inputs
        return Stimuli([design], inputs.heard, inputs.world, self.setup.config.lab)

    def sit(self, design: Design) -> pd.DataFrame:
        """Its rows of a session's `trials`."""
        learner = self.child.learner
        lab = Lab(self.setup.config, self.stimuli(design), self.setup.untaught)
        evidence, words = learner.sit(lab.prepared), learner.taken_for(lab.prepared)
        return lab.trials([lab.sitting(self.number, self.month, evidence, words)])

    def _state(self) -> _State:
        # What it shares with a newborn, such as the speech, was given to it and never changes.
        given = {id(part): part for part in vars(self.setup.untaught).values()}
        child = self.child
        return self.month, deepcopy(child.learner, given), child.efficiency, child.utterances_heard

    def _house(self, setup: Setup, state: _State | None = None) -> None:
        self._model = model = UnmeasuredModel(setup, children=[self.number])
        self.child: Child = next(iter(model.agents))
        if state:
            child = self.child
            model.month, child.learner, child.efficiency, child.utterances_heard = state
        weakref.finalize(self, model.close)
