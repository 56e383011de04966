"""When each child stops making the conjoined-subject error."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
import pandas as pd

from ...environment.experiments import Design, load_design

Months = TypeVar("Months", int, pd.Series)

DESIGN, CONDITION, CONTROL = "gertner-fisher-2012", "conjoined-agent-first", "transitive"
REVERSED = "conjoined-patient-first"
MONTHS_RUNNING = 3
CRITERION = (
    f"the first of {MONTHS_RUNNING} months running in which it reads the conjoined subject as two "
    "agents and the transitive as causal"
)


def measures_recovery(designs: Iterable[Design]) -> bool:
    """Gertner & Fisher's design does, as built in or put into another language or word order."""
    own = next((design for design in designs if design.name == DESIGN), None)
    if own is None:
        return False
    original = load_design(DESIGN)
    if (own.language, own.word_order) == (original.language, original.word_order):
        return own == original
    return _scenes(own) == _scenes(original)


def readings(trials: pd.DataFrame, by: Sequence[str] = ("child",)) -> pd.DataFrame:
    """For each child and month, whether it reads the `conjoined` and the `transitive` rightly.

    This is read from beliefs, so no parameter of looking moves it.
    """
    sat = trials.loc[trials["design"] == DESIGN, [*by, "month", "condition", "role_fit"]]
    # In both orders: a child who takes the second noun for the agent would pass in one.
    either_order = sat[sat["condition"].isin([CONDITION, REVERSED])]
    conjoined = either_order.groupby([*by, "month"], as_index=False)[["role_fit"]].max()
    transitive = sat[sat["condition"] == CONTROL]
    rows = conjoined.merge(transitive, on=[*by, "month"], suffixes=("", "_control"))
    rows = rows.assign(conjoined=rows["role_fit"] < 0, transitive=rows["role_fit_control"] > 0)
    return rows[[*by, "month", "conjoined", "transitive"]].sort_values([*by, "month"])


def recovery_ages(trials: pd.DataFrame, by: Sequence[str] = ("child",)) -> pd.DataFrame:
    """The first of three months running with both readings right, after Brown's (1973) criterion.

    Without the transitive, a child who takes every noun for an agent would pass. Later months
    never change an age. A child with no such months is `censored`, and its `month` is the last by
    which it is known not to have recovered. One who recovered and errs in the last month has
    `relapsed`.
    """
    rows = readings(trials, by)
    groups, months = [rows[name] for name in by], rows["month"]
    right = rows["conjoined"] & rows["transitive"]
    ahead = [right.groupby(groups).shift(-step, fill_value=False) for step in range(MONTHS_RUNNING)]
    first = months.where(np.logical_and.reduce(ahead)).groupby(groups).min()
    last_wrong = months.where(~right).groupby(groups).max().fillna(months.groupby(groups).min() - 1)
    ages = pd.DataFrame({"month": first.fillna(last_wrong).astype(int), "censored": first.isna()})
    return ages.assign(relapsed=first.notna() & ~right.groupby(groups).last()).reset_index()


def last_onset(last_month: Months) -> Months:
    """The latest age of recovery that a run to this month can confirm."""
    return last_month - MONTHS_RUNNING + 1


def origin(learner: str, account: str) -> str:
    """Whether the age of recovery is fitted or imposed, or nothing where there is no mechanism."""
    if learner != "child" or account == "none":
        return ""
    return "imposed" if account == "maturation" else "fitted"


def quantile(ages: pd.DataFrame, share: float) -> float:
    """The month by which this share of children had recovered, or NaN if they never did."""
    months = np.where(ages["censored"], np.inf, ages["month"])
    month = np.quantile(months, share, method="inverted_cdf") if len(months) else np.inf
    return float(month) if np.isfinite(month) else np.nan


def _scenes(design: Design) -> dict[str, list[list[str]]]:
    """The parts that are played in the two scenes of the conditions that count."""
    return {
        c.name: [sorted(design.scenes[scene].parts()) for scene in (c.target, c.other)]
        for c in design.conditions
        if c.name in (CONDITION, REVERSED, CONTROL)
    }
