"""The Mesa model. A step is a month, and an agent is a child."""

from collections.abc import Iterable

import mesa

from ..agents.child import Child
from .configuration.config import Config
from .measures.record import Record, tabulate
from .preparation.setup import Setup
from .storage.results import Results
from .training import train


class ChildhoodModel(mesa.Model):
    """`children` picks members of the cohort by number; each is the same in any company."""

    def __init__(
        self, config: Config | Setup | None = None, *, children: Iterable[int] | None = None
    ) -> None:
        self.setup = config if isinstance(config, Setup) else Setup(config or Config())
        self.config = self.setup.config
        super().__init__(rng=self.config.seed)
        self.running: bool = True
        self.month = self.setup.months[0] - 1  # the last one lived through
        numbers = list(range(self.config.children) if children is None else children)
        self.records = {number: Record(number, self.setup) for number in numbers}
        for number in numbers:
            Child(self, number, self.setup.new_learner(number))

    def step(self) -> None:
        if self.running:
            self.month += 1
            self.agents.do(self.grow).do(self.speak_to).do(self.measure)
            self.running = self.month < self.setup.months[-1]

    def grow(self, child: Child) -> None:
        child.efficiency = self.config.maturation.efficiency(self.month)
        recovery = self.config.recovery
        if recovery.account == "maturation" and self.month >= recovery.maturation_age:
            child.learner.mature()

    def speak_to(self, child: Child) -> None:
        child.hear_input(self.setup.stream.month(child.number, self.month))
        if self.setup.training:
            train(child, self.month, self.setup.training)

    def measure(self, child: Child) -> None:
        self.records[child.number].measure(child, self.month)

    def concluded(self) -> list[Record]:
        return [self.records[child.number].concluded(child) for child in self.agents]

    def results(self) -> Results:
        """The tables so far."""
        return tabulate(self.concluded(), self.setup)

    def close(self) -> None:
        """Free the children and their speech at once: Mesa 3.3 never lets go of a model."""
        self.remove_all_agents()
        del self.setup
        self.records = {}
