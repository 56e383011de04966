"""The Mesa model. A step is a month, and an agent is a child."""

from collections.abc import Iterable

import mesa

from ..agents.child import Child
from .config import Config
from .measures.record import Record, tabulate
from .results import Results
from .setting import Setting


class ChildhoodModel(mesa.Model):
    """`children` picks members of the cohort by number; each is the same in any company."""

    def __init__(
        self, config: Config | Setting | None = None, *, children: Iterable[int] | None = None
    ) -> None:
        self.setting = config if isinstance(config, Setting) else Setting(config or Config())
        self.config = self.setting.config
        super().__init__(rng=self.config.seed)
        self.running: bool = True
        self.month = self.setting.months[0] - 1  # the last one lived through
        self.records: dict[int, Record] = {}
        for number in range(self.config.children) if children is None else children:
            Child(self, number, self.setting.new_learner(number))
            self.records[number] = Record(number, self.setting)

    def step(self) -> None:
        if not self.running:
            return
        self.month += 1
        for child in self.agents:
            self.impose_maturation(child)
            child.hear(self.setting.stream.month(child.number, self.month))
            self.records[child.number].measure(child, self.month)
        self.running = self.month < self.setting.months[-1]

    def impose_maturation(self, child: Child) -> None:
        recovery = self.config.recovery
        if recovery.account == "maturation" and self.month >= recovery.maturation_age:
            child.learner.mature()

    def results(self) -> Results:
        """The tables so far."""
        return tabulate([self.record(child) for child in self.agents], self.setting)

    def record(self, child: Child) -> Record:
        return self.records[child.number].concluded(child)

    def close(self) -> None:
        """Let the children be freed at once: Mesa 3.3 keeps every model in a class attribute."""
        self.remove_all_agents()
        getattr(mesa.Agent, "_ids", {}).pop(self, None)
        del self.setting
        self.records = {}
