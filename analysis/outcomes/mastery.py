"""The age at which each child masters each condition of any design."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from ...environment.experiments import Design
from .recovery import MONTHS_RUNNING, quantile
from .statistics import CHANCE

MARGIN = 0.02  # a share of looking
CONDITION = ["design", "condition"]
CHILDREN_AT_ONCE = 16  # grouping a whole cohort's trials would take more memory than they do
CRITERION = (
    f"the month from which, to the end and for {MONTHS_RUNNING} months at least, it favours the "
    f"adult's answer by {MARGIN} more than both chance and a child who has heard no speech"
)


def answers(designs: Iterable[Design]) -> pd.DataFrame:
    """The right scene of each condition that has one: the target, unless `adult` says otherwise."""
    rows = [
        (design.name, condition.name, condition.adult or "target")
        for design in designs
        for condition in design.conditions
        if condition.adult != "none"
    ]
    return pd.DataFrame(rows, columns=[*CONDITION, "answer"], dtype=str)


def mastery_ages(trials: pd.DataFrame, right: pd.DataFrame) -> pd.DataFrame:
    """From monthly trials, averaged over items. An early success that does not last is no mastery.

    A `censored` child has not mastered the condition, and its `month` is its last wrong one.
    """
    groups = trials["child"].to_numpy() // CHILDREN_AT_ONCE
    parts = [_ages(trials[groups == group], right) for group in pd.unique(groups)]
    return pd.concat(parts or [_ages(trials, right)], ignore_index=True)


def _ages(trials: pd.DataFrame, right: pd.DataFrame) -> pd.DataFrame:
    by = ["child", *CONDITION, "answer"]
    looks = trials.groupby(["child", *CONDITION, "month"], sort=False)[["expected", "untaught"]]
    rows = looks.mean().reset_index().merge(right)
    sign = np.where(rows["answer"] == "target", 1, -1)
    lead = np.minimum(*(sign * (rows["expected"] - base) for base in (CHANCE, rows["untaught"])))
    ages = (
        rows.assign(wrong=rows["month"].where(lead < MARGIN))
        .groupby(by, sort=False)
        .agg(wrong=("wrong", "max"), first=("month", "min"), last=("month", "max"))
    )
    wrong = ages["wrong"].fillna(ages["first"] - 1).astype(int)
    censored = ages["last"] - wrong < MONTHS_RUNNING
    return pd.DataFrame({"month": wrong + ~censored, "censored": censored}).reset_index()


def mastery_summary(ages: pd.DataFrame, by: Iterable[str] = ()) -> pd.DataFrame:
    """The share of children who master each condition, and the months by which a quarter, half
    and three quarters have."""
    keys = [*by, *CONDITION, "answer"]
    rows = [
        (*key, len(own), 1 - own["censored"].mean(), *(quantile(own, q) for q in (0.25, 0.5, 0.75)))
        for key, own in ages.groupby(keys, sort=False)
    ]
    return pd.DataFrame(rows, columns=[*keys, "n", "mastered", "p25", "median", "p75"])


def mastery_notes(designs: Iterable[Design]) -> Iterator[str]:
    yield f"A child's age of mastering a condition is {CRITERION}."
    if unsaid := [d.name for d in designs if not all(c.adult for c in d.conditions)]:
        yield (
            f"In {', '.join(dict.fromkeys(unsaid))}, the target is taken for the right answer "
            'wherever a condition does not say adult = "other" or "none".'
        )
