"""Cohorts on the scorecard's sources of speech."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd

from childsim.agents.mind.child_learner import ChildLearner
from childsim.environment.experiments.designs import load_design
from childsim.environment.experiments.schema import Design
from childsim.sim.cohort import raise_cohort
from childsim.sim.configuration.config import configure
from childsim.sim.preparation.inputs import Inputs, read_inputs
from childsim.sim.preparation.setup import Setup
from childsim.sim.storage.results import Results
from childsim.sim.upbringing import UnmeasuredModel

from .common import corpora, dense_pool, english_pool, sarah

DENSE, BUILT_IN = "dense pool", "built-in speech"
ENGLISH = (DENSE, "English pool", "Providence", "Naomi", BUILT_IN)
FILE_SETTINGS = ("caregiver.", "meanings.seed_lexicon")


def paths(source: str) -> list[Path] | None:
    """A pool, Providence, or a corpus of CHAT files."""
    named = {
        DENSE: [dense_pool()],
        "English pool": english_pool(),
        "Providence": [dense_pool() / "Providence.zip"],
        BUILT_IN: None,
    }
    return named.get(source, [corpora() / "chat" / source])


def setup_on(
    source: str,
    designs: Sequence[str | Design] = ("gertner-fisher-2012",),
    settings: Mapping[str, Any] | None = None,
    *,
    scored: bool = False,
    **options: Any,
) -> Setup:
    """Where English is `scored`, Sarah is the probe."""
    settings = dict(settings or {})
    probe = sarah() if scored and source in ENGLISH else None
    config = configure(settings=settings, corpus=paths(source), probe=probe, **options)
    read = tuple(item for item in settings.items() if item[0].startswith(FILE_SETTINGS))
    given = [load_design(design) if isinstance(design, str) else design for design in designs]
    inputs = _inputs(source, probe, read).changed(given_designs=given)
    return Setup(config, inputs, scored=scored)


@lru_cache(maxsize=1)
def _inputs(source: str, probe: Path | None, settings: tuple[tuple[str, Any], ...]) -> Inputs:
    inputs = read_inputs(configure(settings=dict(settings), corpus=paths(source), probe=probe))
    inputs.givens(configure().meanings.odd_fillers)  # so that every cohort shares them
    return inputs


def cohort(*arguments: Any, **options: Any) -> Results:
    return raise_cohort(setup_on(*arguments, **options))


def grown(setup: Setup) -> Iterator[ChildLearner]:
    """Each child in turn, at its last month. It is not measured on the way."""
    for number in range(setup.config.children):
        model = UnmeasuredModel(setup, children=[number])
        model.run_model()
        yield model.agents[0].learner


def looks(results: Results) -> pd.Series:
    """Expected looking, which is the mean that trial noise scatters around."""
    return results.trials.groupby(["design", "condition", "month"])["expected"].mean()


def medians(results: Results) -> pd.DataFrame:
    return results.trajectory.pivot_table("value", "month", "measure", "median")


def basis(how: str, source: str) -> str:
    return f"{how}, {'synthetic' if source == BUILT_IN else 'real'}"
