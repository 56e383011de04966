"""What each varied setting does to an outcome while the others are held."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...sim.sweeps.study import Study


class Effect(NamedTuple):
    """The change from one level to another, and its least and most as the other settings vary."""

    key: str
    start: object
    end: object
    change: float
    least: float
    most: float


def held_effects(study: Study, means: pd.Series) -> list[Effect]:
    """Largest first. `means` is indexed by cell, from 1."""
    cells = study.cells.assign(value=means.reindex(study.cells.index + 1).to_numpy(float))
    found = [*_of_the_grid(cells, list(study.grid)), *_of_the_ranges(cells.dropna(), study)]
    return sorted(found, key=lambda effect: -abs(effect.change))


def _of_the_grid(cells: pd.DataFrame, keys: list[str]) -> Iterator[Effect]:
    """Between the levels with the lowest and highest means, in cells that are otherwise alike."""
    for key in keys:
        others = [cells[name].astype(str) for name in cells if name not in (key, "value")]
        alike = cells.groupby(others, sort=False).ngroup() if others else 0
        table = cells.assign(alike=alike).pivot_table("value", "alike", key, sort=False).dropna()
        if len(table) and len(table.columns) > 1:
            ranked = table.mean().sort_values(kind="stable").index
            start, end = (level for level in table if level in (ranked[0], ranked[-1]))
            change = table[end] - table[start]
            yield Effect(key, start, end, change.mean(), change.min(), change.max())


def _of_the_ranges(cells: pd.DataFrame, study: Study) -> Iterator[Effect]:
    """No two sampled cells are otherwise alike, so a linear regression holds the others."""
    keys = list(study.ranges)
    if not keys or len(cells) <= len(keys) + 1:
        return
    sampled = cells[keys].astype(float)
    scaled = sampled.assign(**{key: np.log(sampled[key]) for key in keys if study.ranges[key].log})
    grid = [pd.get_dummies(cells[key].astype(str), dtype=float) for key in study.grid]
    predictors = np.column_stack([scaled, *grid, np.ones(len(cells))])
    slopes = np.linalg.lstsq(predictors, cells["value"], rcond=None)[0]
    for key, slope in zip(keys, slopes, strict=False):
        change = slope * np.ptp(scaled[key])
        low, high = (float(f"{end:.3g}") for end in (sampled[key].min(), sampled[key].max()))
        yield Effect(key, low, high, change, change, change)
