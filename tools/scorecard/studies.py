"""Whether a study's sensitivity indices and an experiment's power can be believed."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import ttest_1samp

from childsim import configure
from childsim.analysis.power.command import power
from childsim.analysis.studies.sensitivity import indices
from childsim.sim.cohort import raise_cohort
from childsim.sim.preparation.setup import Setup
from childsim.sim.sweeps.axes import Sample

from ..common import Figure

DESIGN, AGE, N, EXPERIMENTS = "gertner-fisher-2012", 21, 8, 40
ISHIGAMI = np.array([[0.314, 0.558], [0.442, 0.442], [0, 0.244]])  # first and total, analytically


def figures() -> Iterator[Figure]:
    x, y, z = np.pi * (2 * Sample(method="sobol", points=1024).shares(3, seed=1).T - 1)
    rows = indices("xyz", np.sin(x) * (1 + 0.1 * z**4) + 7 * np.sin(y) ** 2)
    error = np.abs(np.array([(row[1], row[4]) for row in rows]) - ISHIGAMI).max()
    yield Figure("Sobol indices of Ishigami's function, largest error", error, at_most=0.04)

    table, basis = power(DESIGN, AGE, [N, 16, 32, 64], children=64).power, "on synthetic speech"
    rates = table["false_positive"]
    yield Figure("False-positive rate, lowest", rates.min(), at_least=0.04, basis=basis)
    yield Figure("False-positive rate, highest", rates.max(), at_most=0.06, basis=basis)

    rows = table.query(f"versus == 'chance' and n == {N} and why_no_power == ''")
    predicted = rows["power"]
    yield Figure(f"Power against chance at n = {N}, mean of conditions", predicted.mean())
    reach = 2 * np.sqrt(0.25 / (EXPERIMENTS * len(predicted)))
    yield Figure(
        f"The same, counted in {EXPERIMENTS} sessions with new children",
        _significant_sessions(rows["condition"]),
        at_least=predicted.mean() - reach,
        at_most=predicted.mean() + reach,
        basis=basis,
    )


def _significant_sessions(conditions: pd.Series) -> float:
    config = configure(designs=[DESIGN], ages=[AGE], children=N * EXPERIMENTS, seed=2)
    trials = raise_cohort(Setup(config, scored=False)).trials
    means = trials.groupby(["child", "condition"], as_index=False)[["look"]].mean()
    means = means[means["condition"].isin(conditions)]
    looks = means.groupby([means["child"] // N, "condition"])["look"]
    return float(looks.agg(lambda look: ttest_1samp(look, 0.5).pvalue < 0.05).mean())
