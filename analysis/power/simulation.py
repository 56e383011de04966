"""Experiments repeated on samples from a population of simulated children."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit
from scipy.stats import nct

from ...agents.trial.looking import LookingParameters
from ..statistics import CHANCE, Test, one_sample, paired, welch

EXPERIMENTS, RESAMPLES = 10_000, 400
LOOKS_AT_ONCE = 500_000
USUAL_AIM, MOST_NEEDED = 0.8, 100_000
NOTHING = 1e-12  # rounding error in a share of looking
Floats = NDArray[np.float64]


class Comparison(NamedTuple):
    """One condition against chance, or two against each other."""

    expected: Floats  # a row for each child of the population, a column for each condition
    test: str  # one-sample, paired or Welch
    looking: LookingParameters


class Estimate(NamedTuple):
    difference: float
    d: float
    power: float
    low: float
    high: float
    false_positive: float


class Effect(NamedTuple):
    difference: float
    sd: float
    doubt: float  # how far, at 95%, the difference in an endless population may lie


def estimates(comparison: Comparison, sizes: Sequence[int], seed: int) -> Iterator[Estimate]:
    effect = _effect(comparison, np.random.default_rng(seed))
    for n in sizes:
        yield _estimate(_experiments(comparison, n, np.random.default_rng([seed, n])), effect)


def _estimate(tests: Test, effect: Effect) -> Estimate:
    """The null and the interval's ends shift the effect, and keep the children's spread."""
    errors, reach = tests.difference - effect.difference, tests.high - tests.difference
    size, sign = abs(effect.difference), np.sign(effect.difference) or 1

    def significant(true: float) -> float:
        return float(np.mean(abs(sign * true + errors) > reach + NOTHING))

    power = significant(size)
    chance = 1.96 * np.sqrt(power * (1 - power) / EXPERIMENTS)
    low = power - np.hypot(max(power - significant(max(size - effect.doubt, 0)), 0), chance)
    high = power + np.hypot(max(significant(size + effect.doubt) - power, 0), chance)
    d = effect.difference / effect.sd if effect.sd > NOTHING else np.nan
    return Estimate(effect.difference, d, power, max(low, 0.0), min(high, 1.0), significant(0))


def power_at(d: float, n: int, test: str) -> float:
    """Of a two-sided t test at .05 on normal data, exactly."""
    df, shift = (2 * n - 2, d * np.sqrt(n / 2)) if test == "Welch" else (n - 1, d * np.sqrt(n))
    critical = stdtrit(df, 0.975)
    return float(nct.sf(critical, df, shift) + nct.sf(critical, df, -shift))


def sample_needed(d: float, test: str) -> float:
    """The least n with the usual power on normal data, or NaN if that is past all reach."""

    def suffices(n: int) -> bool:
        return power_at(abs(d), n, test) >= USUAL_AIM

    enough = 2
    while not suffices(enough):
        if enough == MOST_NEEDED:
            return np.nan
        enough = min(2 * enough, MOST_NEEDED)
    return bisect_left(range(enough), True, lo=2, key=suffices)


def looks(comparison: Comparison, children: NDArray[np.int64], rng: np.random.Generator) -> Floats:
    """A look in each condition, on a last axis. A child's targets are all on one side."""
    looking, expected = comparison.looking, comparison.expected[children]
    bias = looking.side_bias * rng.standard_normal(children.shape)
    noise = looking.trial_noise * rng.standard_normal(expected.shape)
    return np.clip(expected + bias[..., None] + noise, 0, 1)


def _experiments(comparison: Comparison, n: int, rng: np.random.Generator) -> Test:
    def sample(experiments: int) -> Floats:
        return looks(comparison, rng.integers(len(comparison.expected), size=(experiments, n)), rng)

    tests, step = [], max(LOOKS_AT_ONCE // n, 1)
    for done in range(0, EXPERIMENTS, step):
        group = sample(min(step, EXPERIMENTS - done))
        if comparison.test == "paired":
            tests.append(paired(group[..., 0], group[..., 1]))
        elif comparison.test == "Welch":
            tests.append(welch(group[..., 0], sample(len(group))[..., 1]))
        else:
            first = group[..., 0]
            tests.append(one_sample(first.mean(axis=1) - CHANCE, first.std(axis=1, ddof=1), n))
    return Test(*map(np.hstack, zip(*tests, strict=True)))


def _effect(comparison: Comparison, rng: np.random.Generator) -> Effect:
    """The doubt is a bootstrap's over the population, taken on d and scaled back to looking."""
    scores = _scores(comparison, int(rng.integers(2**63)))
    children, means, noise = len(scores), scores.mean(axis=1), scores.var(axis=1)

    def measured(rows: NDArray[np.int64]) -> tuple[float, float]:
        centre = means[rows].mean(axis=0)
        variance = means[rows].var(axis=0) + noise[rows].mean(axis=0)
        return float(centre[0] - centre[1:].sum()), float(np.sqrt(variance.mean()))

    difference, sd = measured(np.arange(children))
    resampled = [measured(rng.integers(children, size=children)) for _ in range(RESAMPLES)]
    alike = [other * sd / spread if spread > NOTHING else other for other, spread in resampled]
    error = np.std(alike) * np.sqrt(children / (children - 1))
    return Effect(round(difference, 12), sd, float(stdtrit(children - 1, 0.975) * error))


def _scores(comparison: Comparison, seed: int) -> Floats:
    """What the test is run on, many times for each child. Each noise also stands reversed."""
    children = len(comparison.expected)
    repeated = np.repeat(np.arange(children)[:, None], LOOKS_AT_ONCE // children // 2 + 1, axis=1)
    mirror = comparison._replace(expected=1 - comparison.expected)
    one, other = (looks(c, repeated, np.random.default_rng(seed)) for c in (comparison, mirror))
    scores = np.hstack([one, 1 - other]) - CHANCE
    return scores[..., :1] - scores[..., 1:] if comparison.test == "paired" else scores
