"""Fits the speed of gaze, and how far a known word draws it, to Peekbank's familiar nouns."""

import numpy as np
import pandas as pd

from ...agents.trial import gaze
from ...environment.experiments.designs import load_design
from ...environment.experiments.findings import PEEKBANK
from ...sim.cohort import Progress
from ...sim.configuration.config import Config
from ...sim.preparation.inputs import Inputs
from .cells import Cells, Floats
from .free import free_parameters
from .search import Fitter, Outcome

DESIGN, AGES = "familiar-nouns", (12, 42)
KEYS = [f"looking.{n}" for n in ("word_attention", "shift_rate", "least_delay", "learner_delay")]
TOLERANCES = {"accuracy": 0.03, "rt_ms": 80.0}  # errors that count the same


def age_bins() -> pd.DataFrame:
    """Each is sat in the month nearest to its children's mean age."""
    bins = pd.read_csv(PEEKBANK)
    bins = bins[bins["age_months"].between(*AGES, inclusive="left")].reset_index(drop=True)
    return bins.assign(month=np.floor(bins["age_months"] + 0.5).astype(int))


def fit_peekbank(
    config: Config, inputs: Inputs, *, workers: int | None = None, progress: Progress | None = None
) -> dict[str, float]:
    design, bins = load_design(DESIGN), age_bins()
    sat = bins.assign(design=DESIGN, condition=design.conditions[0].name)
    cells = Cells(config, inputs.changed(given_designs=[design]), sat)
    fitter = Fitter(cells, free_parameters(KEYS, config), workers=workers, progress=progress)

    def misfit(outcome: Outcome) -> Floats:
        model = {"accuracy": outcome.means, "rt_ms": cells.means(gaze.reaction_times(outcome.gaze))}
        return np.concatenate([(model[name] - bins[name]) / by for name, by in TOLERANCES.items()])

    return fitter.values(fitter.fit(misfit))
