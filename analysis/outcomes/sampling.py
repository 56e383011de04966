"""The error that comes of having only these transcripts, by the method of half-samples.

One child is raised on each half of a random split. Half the difference between the two varies as
much as the whole corpus's figure would over fresh sets of transcripts (McCarthy 1969). It is an
error of the corpus, so it is never divided by the number of children.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ...sim.preparation.halves import Sample

SIZE_DOUBT = 0.5  # a size effect is extrapolated, and at 95% is trusted to within this share


class Halves(NamedTuple):
    """Of one corpus. The tables have a row for each outcome and a column for each split."""

    sample: Sample
    errors: pd.DataFrame  # half the difference between the halves
    gains: pd.DataFrame  # the whole corpus's figure, less the mean of the halves'

    @classmethod
    def of(cls, sample: Sample, whole: pd.DataFrame, halves: pd.DataFrame | None) -> "Halves":
        """From the outcomes of the cohort, and of its twins on the halves if it could be split."""
        own = whole.pivot(index="outcome", columns="child", values="value")
        if halves is None:
            unknown = pd.DataFrame(np.nan, own.index, [0])
            return cls(sample, unknown, unknown)
        values = halves.pivot(index="outcome", columns="child", values="value").reindex(own.index)
        one, other = (values.to_numpy()[:, side::2] for side in range(2))
        twins = own.to_numpy()[:, np.arange(one.shape[1]) % own.shape[1]]
        tables = ((one - other) / 2, twins - (one + other) / 2)
        return cls(sample, *(pd.DataFrame(table, own.index) for table in tables))

    def margin(self) -> pd.Series:
        """How far, at 95%, other transcripts of the same kind could move each outcome."""
        return _margin(self.errors, self.sample.df)


def difference_margin(one: Halves | None, other: Halves | None) -> pd.Series | float:
    """Split by split, so that the error of shared transcripts cancels. None is built-in speech."""
    if one and other:
        return _margin(one.errors - other.errors, np.minimum(one.sample.df, other.sample.df))
    return real.margin() if (real := one or other) else 0.0


def size_effect(one: Halves, other: Halves) -> tuple[pd.Series, pd.Series]:
    """How much of one less the other is owed to their sizes, and how far that may be out at 95%.

    Each corpus shows what its last doubling gained. That gain is taken to change evenly with log
    size, and is summed over the doublings that lie between the two.
    """
    doublings = np.log2(one.sample.utterances / other.sample.utterances)
    large, small = (one, other) if doublings > 0 else (other, one)
    weight = 0.5 + 0.5 / max(abs(doublings), 1)
    gains = doublings * (weight * large.gains + (1 - weight) * small.gains)
    effect, count = gains.mean(axis=1), gains.count(axis=1)
    chance = (stdtrit(count - 1, 0.975) * gains.sem(axis=1)).fillna(effect.abs())
    return effect, (chance**2 + (SIZE_DOUBT * effect) ** 2) ** 0.5


def widened(rows: pd.DataFrame, margin: pd.Series, centre: str, prefix: str = "") -> pd.DataFrame:
    """Each side of an interval over children, with an independent margin added in quadrature."""
    middle, low, high = rows[centre], f"{prefix}low", f"{prefix}high"
    return rows.assign(
        **{
            low: middle - np.hypot(middle - rows[low], margin),
            high: middle + np.hypot(rows[high] - middle, margin),
        }
    )


def _margin(errors: pd.DataFrame, df: float) -> pd.Series:
    return stdtrit(np.minimum(errors.count(axis=1), df), 0.975) * (errors**2).mean(axis=1) ** 0.5
