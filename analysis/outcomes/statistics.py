"""Means, intervals and t tests, as a paper would report them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtr, stdtrit

CHANCE = 0.5


class Test(NamedTuple):
    """A two-sided t test of a difference, with its 95% interval and Cohen's d."""

    difference: NDArray[np.float64]
    low: NDArray[np.float64]
    high: NDArray[np.float64]
    t: NDArray[np.float64]
    df: NDArray[np.float64]
    p: NDArray[np.float64]
    d: NDArray[np.float64]


def one_sample(mean: ArrayLike, sd: ArrayLike, n: ArrayLike) -> Test:
    n = np.asarray(n, float)
    return _test(np.asarray(mean), np.asarray(sd) / np.sqrt(n), n - 1, np.asarray(sd))


def paired(first: NDArray[np.float64], second: NDArray[np.float64]) -> Test:
    """Along the last axis. Its d is d_z: the mean difference over the differences' SD."""
    differences = first - second
    return one_sample(differences.mean(axis=-1), _sd(differences), differences.shape[-1])


def two_samples(
    difference: ArrayLike, sd: ArrayLike, n: ArrayLike, other_sd: ArrayLike, other_n: ArrayLike
) -> Test:
    """Welch's test, from the two groups' summaries. Its d uses the root mean of their variances."""
    a, b, n, m = np.square(sd), np.square(other_sd), np.asarray(n), np.asarray(other_n)
    with np.errstate(divide="ignore", invalid="ignore"):
        df = (a / n + b / m) ** 2 / ((a / n) ** 2 / (n - 1) + (b / m) ** 2 / (m - 1))
    return _test(np.asarray(difference), np.sqrt(a / n + b / m), df, np.sqrt((a + b) / 2))


def summarise(table: pd.DataFrame, by: Sequence[str], value: str) -> pd.DataFrame:
    """For each group: n, mean, sd, and the mean's 95% interval as low and high."""
    groups = table.groupby(list(by), sort=False, observed=True, dropna=False)[value]
    summary = groups.agg(n="count", mean="mean", sd="std").reset_index()
    test = one_sample(summary["mean"], summary["sd"], summary["n"])
    return summary.assign(low=test.low, high=test.high)


def _test(
    difference: NDArray[np.float64],
    error: NDArray[np.float64],
    df: NDArray[np.float64],
    sd: NDArray[np.float64],
) -> Test:
    reach = stdtrit(df, 0.975) * error
    t, d = (difference / np.where(spread > 0, spread, np.nan) for spread in (error, sd))
    return Test(
        difference, difference - reach, difference + reach, t, df, 2 * stdtr(df, -abs(t)), d
    )


def _sd(values: NDArray[np.float64]) -> NDArray[np.float64]:
    if values.shape[-1] < 2:
        return np.full(values.shape[:-1], np.nan)
    return values.std(axis=-1, ddof=1)
