"""Sobol indices: how much of an outcome's variance each sampled parameter accounts for."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...sim.sweeps.study import Study
from ..outcomes.scoring import CAPPED, LOOKING

COLUMNS = ["parameter", "first", "first_low", "first_high", "total", "total_low", "total_high"]
EXPLAINED = ("words_known", "meanings_right", "agent_f1", CAPPED, LOOKING)
RESAMPLES = 500


def sensitivity(study: Study, effects: pd.DataFrame) -> pd.DataFrame:
    """For each combination of the grid, and each outcome that all its cells have and that moves."""
    means = effects.pivot(index="cell", columns="outcome", values="mean")
    outcomes = [name for name in effects["outcome"].unique() if name.startswith(EXPLAINED)]
    means = means[outcomes].reindex(study.cells.index + 1)
    size = study.sample.cells(len(study.ranges))
    rows = [
        (*study.cells.iloc[[start]][list(study.grid)].to_numpy(object)[0], outcome, *row)
        for start in range(0, len(means), size)
        for outcome, values in means.iloc[start : start + size].items()
        if values.notna().all() and values.round(12).nunique() > 1
        for row in indices(list(study.ranges), values.to_numpy())
    ]
    return pd.DataFrame(rows, columns=[*study.grid, "outcome", *COLUMNS])


def indices(names: Sequence[str], values: NDArray[np.float64]) -> Iterator[tuple[object, ...]]:
    """First-order and total indices, each with its 95% bootstrap interval."""
    from SALib.analyze import sobol

    problem = {"num_vars": len(names), "names": list(names)}
    with np.errstate(divide="ignore", invalid="ignore"):
        found = sobol.analyze(problem, values, False, num_resamples=RESAMPLES, seed=1)
    for place, name in enumerate(names):
        first, total = (
            found[order][place] + np.array([0, -1, 1]) * found[f"{order}_conf"][place]
            for order in ("S1", "ST")
        )
        yield (name, *first, *total)
