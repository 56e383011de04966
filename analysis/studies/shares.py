"""Intervals for shares of children, for which a t interval has no width at 0 or 1."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

SHARES = ("recovered", "relapsed", "reads_transitive")
Z = float(ndtri(0.975))


def wilson(share: pd.Series, n: pd.Series) -> tuple[pd.Series, pd.Series]:
    centre, scale = share + Z**2 / (2 * n), 1 + Z**2 / n
    reach = Z * np.sqrt(share * (1 - share) / n + (Z / (2 * n)) ** 2)
    low, high = (centre - reach) / scale, (centre + reach) / scale
    return low.where(share > 0, 0.0), high.where(share < 1, 1.0)


def with_share_intervals(effects: pd.DataFrame, sd: pd.Series, first_cell: int) -> pd.DataFrame:
    """Wilson's for a share, and Newcombe's (1998) for a paired difference, whose SD is `sd`."""
    rows = effects[effects["outcome"].isin(SHARES)]
    n, own, difference = rows["n"], rows["mean"], rows["difference"]
    first = (own - difference).round(12)
    (low, high), (first_low, first_high) = wilson(own, n), wilson(first, n)
    a, b = own * (1 - own), first * (1 - first)
    covariance = (a + b - sd[rows.index] ** 2 * (n - 1) / n) / 2
    # Newcombe's continuity correction: a positive covariance is reduced by up to 1 / 2n.
    covariance -= covariance.clip(0, 1 / (2 * n))
    phi = (covariance / np.sqrt(a * b)).where(a * b > 0, 0)

    def reach(one: pd.Series, other: pd.Series) -> pd.Series:
        squared = (one**2 - 2 * phi * one * other + other**2).clip(lower=0)
        return squared**0.5 * (rows["cell"] != first_cell)

    intervals = {
        "low": low,
        "high": high,
        "difference_low": difference - reach(own - low, first_high - first),
        "difference_high": difference + reach(high - own, first - first_low),
    }
    effects = effects.copy()
    effects.loc[rows.index, list(intervals)] = pd.DataFrame(intervals)
    return effects
