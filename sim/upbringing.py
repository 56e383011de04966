"""One child of a cohort, raised at the user's pace, and measured only when asked."""

import weakref
from copy import copy, deepcopy
from typing import Self

import pandas as pd

from ..agents.child import Child
from ..environment.experiments import Design, Stimuli
from ..errors import ChildsimError
from ..randomness import trait
from .config import Config
from .inputs import Inputs, read_inputs
from .measures.lab import Lab
from .model import ChildhoodModel
from .setting import Setting

TRAITS = ("dose", "aptitude", "attention")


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
        self._house(Setting(config.changed({"lab.assignment": "within"}), inputs, scored=False))

    @property
    def setting(self) -> Setting:
        return self._model.setting

    @property
    def month(self) -> int:
        """The last one that it has lived through."""
        return self._model.month

    def grow_to(self, age: float) -> None:
        setting, model = self.setting, self._model
        config = setting.config.changed({"ages": [age]})
        (month,) = config.ages
        if month < setting.months[0]:
            raise ChildsimError(f"Children start at {setting.months[0]} months, not at {month}.")
        if month < self.month:
            raise ChildsimError(
                f"This child is {self.month} months old, and cannot go back to {month}. "
                "Keep a copy of it at the younger age."
            )
        if month > setting.months[-1]:
            if setting.stream.replays:
                raise ChildsimError(f"The replay ends at {setting.months[-1]} months.")
            model.setting = Setting(config, setting.inputs, scored=False)
        while self.month < month:
            model.running = True
            model.step()

    def copy(self) -> Self:
        twin, learner = copy(self), self.child.learner
        twin._house(self.setting)
        # What it shares with a newborn, such as the speech, was given to it and never changes.
        given = {id(part): part for part in vars(self.setting.untaught).values()}
        twin.child.learner, twin._model.month = deepcopy(learner, given), self.month
        twin.child.efficiency = self.child.efficiency
        twin.child.utterances_heard = self.child.utterances_heard
        return twin

    def stimuli(self, design: Design) -> Stimuli:
        inputs = self.setting.inputs
        return Stimuli([design], inputs.heard, inputs.world, self.setting.config.lab)

    def sit(self, design: Design) -> pd.DataFrame:
        """Its rows of a session's `trials`."""
        learner = self.child.learner
        lab = Lab(self.setting.config, self.stimuli(design), self.setting.untaught)
        evidence, words = learner.sit(lab.prepared), learner.taken_for(lab.prepared)
        return lab.trials([lab.sitting(self.number, self.month, evidence, words)])

    def _house(self, setting: Setting) -> None:
        self._model = UnmeasuredModel(setting, children=[self.number])
        self.child: Child = next(iter(self._model.agents))
        weakref.finalize(self, self._model.close)
