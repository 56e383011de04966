"""The model behind the dashboard, and its controls, made from the parameters' one declaration."""

from collections.abc import Iterator, Mapping
from threading import RLock
from typing import Any, ClassVar

import mesa

from ...errors import ChildsimError
from ...parameter import choices
from ...sim.config import BUILT_IN_LEARNERS, PATH_KEYS, Config
from ...sim.inputs import Inputs, inputs_key, read_inputs
from ...sim.model import ChildhoodModel
from ...sim.setting import Setting
from .. import catalogue

USUAL_CHILDREN, MOST_CHILDREN = 8, 200
FIRST = ("children", "learner", "recovery.account", "input.utterances_per_month", "roles.feedback")

# The page plays months on one thread and answers clicks on another.
turn = RLock()


class WatchedModel(ChildhoodModel):
    """SolaraViz makes a new one at each reset, from the controls' values alone."""

    base: ClassVar[Setting]

    @classmethod
    def prepare(cls, config: Config) -> None:
        cls.base = _setting(config.changed({"ages": ()}), None)

    def __init__(self, **kwargs: Any) -> None:
        self.problem = ""
        with turn:
            try:
                setting = self._chosen(kwargs)
            except ChildsimError as error:
                setting, self.problem = self.base, str(error)
            super().__init__(setting)
            getattr(mesa.Agent, "_ids", {}).pop(self, None)  # or Mesa 3.3 keeps it past a reset
            self.step()

    def step(self) -> None:
        with turn:
            self.running = self.running and not self.problem
            try:
                super().step()
            except ChildsimError as error:
                self.problem, self.running = str(error), False

    def _chosen(self, values: Mapping[str, Any]) -> Setting:
        """Only what a control offers is taken, so the page can name no file and load no code."""
        base, changes = self.base.config, {}
        for key, control in controls(base).items():
            value = values.get(key, control["value"])
            if value != control["value"] and value in control.get("values", [value]):
                changes[key] = value.strip() if isinstance(value, str) else value
        config = base.changed(changes)
        same = inputs_key(config) == inputs_key(base)
        return _setting(config, self.base.inputs if same else None)


def controls(config: Config) -> dict[str, dict[str, Any]]:
    """SolaraViz's `model_params`: every parameter that is a number, a switch or a choice."""
    made = dict(_controls(config))
    return {key: made[key] for key in FIRST} | made


def _controls(config: Config) -> Iterator[tuple[str, dict[str, Any]]]:
    values = config.settings()
    idle = "caregiver." if config.corpus else "select."
    learners = list(dict.fromkeys([config.learner, *BUILT_IN_LEARNERS]))
    yield "learner", {"type": "Select", "value": config.learner, "values": learners}
    for key, allowed in catalogue.parameters()[["key", "range"]].to_numpy():
        value, group = values[key], key.rpartition(".")
        if key in PATH_KEYS or key.startswith(idle) or isinstance(value, list):
            continue
        declared = type(getattr(config, group[0]) if group[0] else config).model_fields[group[2]]
        if isinstance(value, bool):
            yield key, {"type": "Checkbox", "value": value}
        elif options := [str(option) for option in choices(declared.annotation)]:
            yield key, {"type": "Select", "value": str(value), "values": options}
        elif isinstance(value, int | float):
            label = key if key in ("seed", "children") else f"{key} ({allowed})"
            yield key, {"type": "InputText", "value": str(value), "label": label}


def _setting(config: Config, inputs: Inputs | None) -> Setting:
    if config.children > MOST_CHILDREN:
        raise ChildsimError(
            f"The dashboard holds up to {MOST_CHILDREN} children. `childsim run` takes more."
        )
    return Setting(config, inputs or read_inputs(config))
