"""A simulator of a child learning language. Every command is a function here."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Imported on first use: mesa, numba and pandas take seconds, and `--help` needs none of them.
_HOMES = {
    "run": "analysis.trajectories",
    "session": "analysis.trajectories",
    "fit": "analysis.fitting.command",
    "replicate": "analysis.replications.command",
    "learn_words": "analysis.words.command",
    "explain": "analysis.explain.command",
    "raise_child": "analysis.notebook",
    "sweep": "analysis.studies.command",
    "power": "analysis.power.command",
    "plot": "analysis.report.command",
    "report": "analysis.report.command",
    "dashboard": "analysis.dashboard.server",
    "corpus_info": "analysis.corpus_summary",
    "export": "analysis.corpus_summary",
    "fetch": "corpora.fetching",
    "Selection": "corpora.selection",
    "designs": "analysis.catalogue",
    "parameters": "analysis.catalogue",
    "check_learner": "sim.learners",
    "load": "sim.results",
    "Results": "sim.results",
    "Config": "sim.config",
    "configure": "sim.config",
    "ChildhoodModel": "sim.model",
    "ChildsimError": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'childsim' has no attribute '{name}'")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
