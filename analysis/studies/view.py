"""A sweep's tables as a figure needs them: which outcomes to show, and where a level stands."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator

from ...sim.storage.results import Results
from ..figures.style import plain_ticks, wrap
from ..outcomes.scoring import CAPPED, LOOKING, NAMES
from .finding import cell_means, comparable, given, looks_moved_most

BINS, MOST_NAMES = 5, 12
SLANT: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}


class StudyView:
    def __init__(self, results: Results) -> None:
        self.speech, self.cells = results.speech, results.cells
        self.effects = given(results.effects)
        self.varied = results.varied.set_index("key")
        self.sampled = list(self.varied.index[self.varied["how"] != "grid"])
        moving = [key for key in self.varied.index if self.cells[key].nunique() > 1]
        self.keys: list[str] = sorted(
            moving or self.varied.index[:1],
            key=lambda key: (not self.is_quantity(key), -self.cells[key].nunique()),
        )
        found = comparable(self.effects["outcome"].unique(), self.cells)
        self.outcomes = [name for name in (CAPPED, "agent_f1", "words_known") if name in found]
        self.outcomes += looks_moved_most(cell_means(self.effects))

    def rows(self, outcome: str) -> pd.DataFrame:
        """A row for each cell. Its mean is a lower `bound` if some children were censored."""
        effects = self.effects
        dated = effects[effects["outcome"].isin(["recovered", "relapsed"])].groupby("cell")["mean"]
        censored = dated.sum().loc[lambda share: share < 1 - 1e-9].index
        rows = effects[effects["outcome"] == outcome]
        return rows.assign(bound=rows["cell"].isin(censored) & (outcome == CAPPED))

    def is_quantity(self, key: str) -> bool:
        return self.cells[key].dtype.kind in "if" and key not in ("seed", "roles.feedback")

    def levels(self, key: str) -> list[object]:
        levels = list(self.cells[key].unique())
        return sorted(levels) if self.is_quantity(key) else levels

    def places(self, key: str, values: pd.Series) -> pd.Series:
        return (values if self.is_quantity(key) else self._ranks(key, values)).astype(float)

    def bins(self, key: str, values: pd.Series) -> pd.Series:
        """Each value's level from 0, or for a sampled range which fifth of the sample it is in."""
        if not self._is_binned(key):
            return self._ranks(key, values)
        return pd.Series(np.searchsorted(self._edges(key)[1:-1], values), values.index, name=key)

    def count(self, key: str) -> int:
        return BINS if self._is_binned(key) else self.cells[key].nunique()

    def names(self, key: str) -> dict[int, str]:
        if not self._is_binned(key):
            return {rank: wrap(label(level), 14) for rank, level in enumerate(self.levels(key))}
        edges = [label(float(f"{edge:.3g}")) for edge in self._edges(key)]
        return {rank: f"{edges[rank]}–\n{edges[rank + 1]}" for rank in range(BINS)}

    def set_axis(self, axes: Axes, key: str) -> None:
        axes.set_xlabel(key, size="small")
        if not self.is_quantity(key):
            names = [wrap(label(level), 16) for level in self.levels(key)]
            step, slanted = -(-len(names) // MOST_NAMES), len("".join(names)) > 22
            axes.set_xticks(range(len(names))[::step], names[::step], **(SLANT if slanted else {}))
            axes.set_xlim(-0.5, len(names) - 0.5)
            return
        values = self.cells[key]
        if self._is_log(key):
            axes.set_xscale("log")
        if self._is_log(key) and (ratio := values.max() / values.min()) >= 10:
            axes.xaxis.set_major_locator(LogLocator(subs=(1,) if ratio >= 100 else (1, 3)))
        elif self._is_log(key) and ratio >= 4:
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        else:
            axes.xaxis.set_major_locator(MaxNLocator(3, integer=values.dtype.kind == "i"))
        plain_ticks(axes.xaxis)

    def _is_log(self, key: str) -> bool:
        """A grid is drawn on a log scale if its steps are more even there."""
        levels = np.array(self.levels(key), float)
        if key in self.sampled or levels[0] <= 0 or levels[-1] < 30 * levels[0]:
            return bool(self.varied.loc[key, "log"])
        even, log = (np.diff(scale) / np.ptp(scale) for scale in (levels, np.log(levels)))
        return bool(log.std() < even.std())

    def _is_binned(self, key: str) -> bool:
        return key in self.sampled and self.cells[key].nunique() > BINS

    def _edges(self, key: str) -> list[float]:
        return list(self.cells[key].quantile(np.linspace(0, 1, BINS + 1)))

    def _ranks(self, key: str, values: pd.Series) -> pd.Series:
        return values.map({level: rank for rank, level in enumerate(self.levels(key))})


def label(level: object) -> str:
    return f"{level:,.10g}" if isinstance(level, float | np.floating | np.integer) else str(level)


def title(outcome: str, width: int = 28) -> str:
    if outcome.startswith(LOOKING):
        design, _, condition = outcome.removeprefix(LOOKING).rpartition("/")
        return f"{wrap(f'Looking, {design}', width)}\n{wrap(condition, width)}"
    name = NAMES.get(outcome, outcome)
    return wrap(name[0].upper() + name[1:], width)
