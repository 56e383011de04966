"""Finds a user's learner, and carries its source to machines that cannot see the file."""

import sys
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from types import ModuleType

from ...agents.plugins import METHODS, check_methods, users_code
from ...corpora.access.files import read_text
from ...errors import ChildsimError, suggestion
from ...randomness import key
from ..configuration.config import BUILT_IN_LEARNERS

_LOADING = Lock()


@dataclass(frozen=True)
class Plugin:
    name: str  # of the class; empty if the file is to hold only one
    file: str
    source: str
    module: str = ""  # set if it cannot stand alone, and must be imported where it runs

    def load(self) -> type:
        with _LOADING:
            return _load(self)


def read_plugin(learner: str) -> Plugin | None:
    """From `file.py`, `file.py:Class` or `module:Class`. None for a built-in learner."""
    if learner.lower() in BUILT_IN_LEARNERS:
        return None
    if learner.endswith(".py"):
        return Plugin("", learner, read_text(learner))
    place, _, name = learner.rpartition(":")
    if place.endswith(".py"):
        return Plugin(name, place, read_text(place))
    if not name.isidentifier() or not all(part.isidentifier() for part in place.split(".")):
        raise ChildsimError(
            f"Unknown learner '{learner}': use child, connor2009, module:Class or file.py:Class."
            + suggestion(learner, BUILT_IN_LEARNERS)
        )
    return _from_module(place, name)


def _from_module(module: str, name: str) -> Plugin:
    if module == "__main__":
        return Plugin(name, module, str(id(getattr(sys.modules[module], name, None))), module)
    try:
        with users_code(f"Importing {module}", []):
            here = None if "." in module else PathFinder.find_spec(module, [str(Path.cwd())])
            spec = here if here and here.origin else find_spec(module)
    except ChildsimError as error:
        if not isinstance(error.__cause__, ModuleNotFoundError):
            raise
        spec = None
    if not spec or not spec.origin:
        raise ChildsimError(f"No module '{module}' is installed. Give its file, as file.py:{name}.")
    source = read_text(spec.origin) if spec.origin.endswith(".py") else ""
    return Plugin(name, spec.origin, source, module if spec.parent or not source else "")


def _load(plugin: Plugin) -> type:
    with users_code("Loading the learner", [plugin.file]):
        module = import_module(plugin.module) if plugin.module else _execute(plugin)
    classes = {name: value for name, value in vars(module).items() if isinstance(value, type)}
    name = plugin.name or _only_learner(classes, module.__name__, plugin.file)
    if name not in classes:
        raise ChildsimError(f"{plugin.file} has no class '{name}'.{suggestion(name, classes)}")
    check_methods(classes[name])
    return classes[name]


def _execute(plugin: Plugin) -> ModuleType:
    """As Python runs a script, it may import the files beside it, where those can be seen."""
    module = ModuleType(f"childsim_learner_{key(plugin.file, plugin.source):x}")
    module.__file__ = plugin.file
    sys.modules[module.__name__] = module
    if (folder := str(Path(plugin.file).parent)) not in sys.path:
        sys.path.append(folder)
    exec(compile(plugin.source, plugin.file, "exec"), vars(module))
    return module


def _only_learner(classes: dict[str, type], module: str, file: str) -> str:
    learners = [
        name
        for name, value in classes.items()
        if value.__module__ == module and any(hasattr(value, method) for method in METHODS)
    ]
    if not learners:
        raise ChildsimError(f"{file} has no class with the methods {' and '.join(METHODS)}.")
    if len(learners) > 1:
        raise ChildsimError(f"{file} holds several learners. Name one, as {file}:{learners[0]}.")
    return learners[0]
