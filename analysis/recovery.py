"""When each child stops making the conjoined-subject error."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

DESIGN, CONDITION, CONTROL = "gertner-fisher-2012", "conjoined-agent-first", "transitive"


def recovery_ages(trials: pd.DataFrame, by: Sequence[str] = ("child",)) -> pd.DataFrame:
    """The first month from which the child always reads a conjoined subject as two agents.

    It must still read the transitive as causal, or it merely takes every noun for an agent. This
    is read from beliefs, so no parameter of looking moves it. A child that has not recovered by
    its last test is `censored`, and `month` is then that test's.
    """
    sat = trials.loc[trials["design"] == DESIGN, [*by, "month", "condition", "role_fit"]]
    conjoined, transitive = (sat[sat["condition"] == name] for name in (CONDITION, CONTROL))
    rows = conjoined.merge(transitive, on=[*by, "month"], suffixes=("", "_control"))
    groups = [rows[name] for name in by]
    wrong = (rows["role_fit"] >= 0) | (rows["role_fit_control"] <= 0)
    last_wrong = rows["month"].where(wrong).groupby(groups, observed=True)
    recovered = rows["month"].where(~(rows["month"] <= last_wrong.transform("max")))
    first = recovered.groupby(groups, observed=True).min()
    last = rows["month"].groupby(groups, observed=True).max()
    ages = pd.DataFrame({"month": first.fillna(last).astype(int), "censored": first.isna()})
    return ages.reset_index()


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
