"""Each cell's means, and its differences from the first cell, with their intervals."""

import numpy as np
import pandas as pd

from ...sim.sweeps.plan import CellPlan, Plan
from ..outcomes.sampling import Halves, difference_margin, size_effect, widened
from ..outcomes.scoring import is_probed, is_vocabulary
from ..outcomes.statistics import summarise
from .shares import SHARES, with_share_intervals

DIFFERENCE = ["difference", "difference_low", "difference_high"]
CLASS_SCORES = ("noun_f1", "verb_f1")


class Effects:
    """The first cell that it is given is the one with which the others are compared."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.first: tuple[int, pd.DataFrame, Halves | None] | None = None

    def of(self, cell: int, outcomes: pd.DataFrame, halved: pd.DataFrame | None) -> pd.DataFrame:
        own = self.plan.cells[cell - 1]
        halves = Halves.of(own.sample, outcomes, halved) if own.sample and own.splits else None
        self.first = first_cell, firsts, first_halves = self.first or (cell, outcomes, halves)
        first = self.plan.cells[first_cell - 1]
        paired = outcomes.merge(
            firsts[["child", "outcome", "value"]].rename(columns={"value": "first"}), how="left"
        ).assign(cell=cell)
        paired["difference"] = paired["value"] - paired["first"]
        by = ["cell", "outcome", "month"]
        change = summarise(paired, by, "difference")
        effects = summarise(paired, by, "value").assign(
            difference=change["mean"], difference_low=change["low"], difference_high=change["high"]
        )
        effects = with_share_intervals(effects, change["sd"], first_cell)
        if self.plan.compares_corpora:
            effects = _with_margin(effects, halves)
            effects = effects.assign(size_effect=0.0, difference_margin=0.0)
            if cell != first_cell:
                resized = own.corpus != first.corpus and not (own.replays or first.replays)
                effects = _against_first(effects, halves, first_halves, resized)
        comparable = [_comparable(name, own, first) for name in effects["outcome"]]
        effects.loc[~np.array(comparable), effects.filter(regex="^difference|^size").columns] = (
            np.nan
        )
        return effects.assign(too_small=effects["outcome"].map(is_vocabulary) & _is_small(own))


def _with_margin(effects: pd.DataFrame, halves: Halves | None) -> pd.DataFrame:
    margin = _by_outcome(effects, halves.margin() if halves else 0.0)
    return _within_bounds(widened(effects, margin, "mean"), ["low", "high"], 0).assign(
        corpus_margin=margin
    )


def _against_first(
    effects: pd.DataFrame, own: Halves | None, first: Halves | None, resized: bool
) -> pd.DataFrame:
    """The difference at equal size, with the errors of both corpora and of that correction."""
    margin = _by_outcome(effects, difference_margin(own, first))
    if resized and own and first:
        owed, doubt = (_by_outcome(effects, part) for part in size_effect(own, first))
        effects[DIFFERENCE] = effects[DIFFERENCE].sub(owed.fillna(0), axis=0)
        effects["size_effect"], margin = owed, (margin**2 + doubt**2) ** 0.5
    effects = widened(effects, margin, "difference", "difference_")
    return _within_bounds(effects, DIFFERENCE, -1).assign(difference_margin=margin)


def _by_outcome(effects: pd.DataFrame, values: pd.Series | float) -> pd.Series:
    if isinstance(values, pd.Series):
        return effects["outcome"].map(values).astype(float)
    return pd.Series(values, effects.index)


def _within_bounds(effects: pd.DataFrame, columns: list[str], least: float) -> pd.DataFrame:
    shares = effects["outcome"].isin(SHARES)
    effects.loc[shares, columns] = effects.loc[shares, columns].clip(least, 1)
    return effects


def _comparable(outcome: str, own: CellPlan, first: CellPlan) -> bool:
    if is_vocabulary(outcome):
        return own.corpus == first.corpus or not (_is_small(own) or _is_small(first))
    if outcome in CLASS_SCORES and own.corpus != first.corpus and not own.given_probe:
        return False  # each is scored against its own corpus's tags
    return not is_probed(outcome) or own.probe == first.probe


def _is_small(cell: CellPlan) -> bool:
    return bool(cell.sample and not cell.sample.gives_vocabulary)
