"""What the page lets a user change, made from the parameters' one declaration."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...errors import ChildsimError
from ...parameter import choices
from ...sim.configuration.config import BUILT_IN_LEARNERS, PATH_KEYS, Config
from ...sim.preparation.setup import Setup
from ..display import catalogue
from .cohort import MOST_CHILDREN, Cohort

LAST_MONTH, OWN_LEARNER = "last month", "your own"


class Control(NamedTuple):
    key: str
    value: str  # as it stands in the run that is shown
    meaning: str = ""
    options: tuple[str, ...] = ()  # none for a number
    main: bool = False


def controls(setup: Setup, first: Config) -> dict[str, Control]:
    """Every number, switch and choice, the main ones first. `first` is what it started with."""
    last = Control(LAST_MONTH, str(setup.months[-1]))
    return {control.key: control for control in (*_declared(setup.config, first), last)}


def changes(offered: Mapping[str, Control], typed: Mapping[str, str]) -> dict[str, str]:
    """Only what a control offers is taken, so the page can name no file and load no code."""
    values = {key: str(typed[key]).strip() for key in offered if key in typed}
    return {
        key: value
        for key, value in values.items()
        if value != offered[key].value and value in (offered[key].options or [value])
    }


def changed(setup: Setup, values: Mapping[str, str]) -> Config:
    settings, first = dict(values), setup.months[0]
    if (last := settings.pop(LAST_MONTH, None)) is not None:
        if not last.isdecimal() or int(last) < first:
            raise ChildsimError(f"The last month is a whole number from {first} on, not '{last}'.")
        settings["months"] = f"{first}:{last}"
    if settings.get("learner") == OWN_LEARNER:
        settings["learner"] = Cohort.first.config.learner
    return setup.config.changed(settings)


def _label(learner: str) -> str:
    return learner if learner in BUILT_IN_LEARNERS else OWN_LEARNER


def differences(config: Config, other: Config) -> list[str]:
    """The settings in which the first differs from the second. A file is known by its name."""
    theirs = other.settings()
    return [
        f"{key} = {catalogue.written(value, paths=key in PATH_KEYS) or 'the default'}"
        for key, value in config.settings().items()
        if value != theirs[key]
    ]


def _declared(config: Config, first: Config) -> Iterator[Control]:
    values, idle = config.settings(), "caregiver." if config.corpus else "select."
    for row in catalogue.parameters().to_dict("records"):
        key, value = row["key"], values[row["key"]]
        group, _, name = key.rpartition(".")
        declared = type(getattr(config, group) if group else config).model_fields[name]
        options, meaning = [str(option) for option in choices(declared.annotation)], row["meaning"]
        if key == "learner":
            options = list(dict.fromkeys([_label(first.learner), *BUILT_IN_LEARNERS]))
            value = _label(value)
            meaning = "child: the default learner; connor2009: the paper's, which is given tags"
        elif key in PATH_KEYS or key.startswith(idle) or isinstance(value, list):
            continue
        elif isinstance(value, bool):
            options = ["true", "false"]
        elif key == "children":
            meaning += f" (1 to {MOST_CHILDREN})"
        elif not options and key != "seed":
            meaning += f" ({' '.join([row['range'], row['unit']]).strip()})"
        yield Control(key, catalogue.written(value), meaning, tuple(options), row["main"])
