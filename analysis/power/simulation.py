"""Experiments repeated on samples from a population of simulated children."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit
from scipy.stats import nct

from ..outcomes.statistics import CHANCE
from .population import Cell, Floats, Population, Procedure

EXPERIMENTS, RESAMPLES = 10_000, 400
SITTINGS, LOOKS_AT_ONCE = 100_000, 500_000
USUAL_AIM, MOST_NEEDED = 0.8, 100_000
NOTHING = 1e-12  # rounding error in a share of looking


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


def estimates(
    population: Population,
    groups: Sequence[Mapping[Cell, int]],
    procedure: Procedure,
    sizes: Sequence[int],
    seed: int,
) -> Iterator[Estimate]:
    """`sizes` are the children recruited to each group."""
    rng = np.random.default_rng(seed)
    scores = np.array([_scores(population, group, procedure, rng) for group in groups])
    effect = _effect(scores, rng)
    for n in sizes:
        rng = np.random.default_rng([seed, n])
        yield _estimate(*_experiments(scores, n, procedure.attrition, rng), effect)


def power_at(d: float, n: float, groups: int) -> float:
    """Of a two-sided t test at .05 on normal data, exactly, with n in each independent group."""
    df, shift = groups * (n - 1), d * np.sqrt(n / groups)
    critical = stdtrit(df, 0.975)
    return float(nct.sf(critical, df, shift) + nct.sf(critical, df, -shift))


def sample_needed(d: float, groups: int, attrition: float = 0.0) -> float:
    """The least n to recruit for the usual power on normal data, or NaN if it is past all reach."""

    def suffices(n: int) -> bool:
        return power_at(abs(d), n * (1 - attrition), groups) >= USUAL_AIM

    enough = 2
    while not suffices(enough):
        if enough == MOST_NEEDED:
            return np.nan
        enough = min(2 * enough, MOST_NEEDED)
    return bisect_left(range(enough), True, lo=2, key=suffices)


def _scores(
    population: Population, signs: Mapping[Cell, int], plan: Procedure, rng: np.random.Generator
) -> Floats:
    """What the test is run on: many sittings of each child, centred on its expected score."""
    cells, weights = list(signs), np.array(list(signs.values()))
    times = max(SITTINGS // len(population.expected), 100)
    scores = population.looks(cells, plan, times, rng) @ weights
    expected = (population.means(cells) - CHANCE) @ weights
    return scores - scores.mean(axis=1, keepdims=True) + expected[:, None]


def _experiments(
    scores: Floats, n: int, attrition: float, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Each experiment's estimate, and the reach of its 95% interval by Welch and Satterthwaite.

    The reach is NaN where a group keeps fewer than two children.
    """
    pools, step = scores.reshape(len(scores), -1), max(LOOKS_AT_ONCE // n, 1)
    found = []
    for done in range(0, EXPERIMENTS, step):
        shape = (len(pools), min(step, EXPERIMENTS - done))
        kept = rng.binomial(n, 1 - attrition, shape)
        drawn = np.array([rng.choice(pool, (shape[1], n)) for pool in pools])
        drawn *= np.arange(n) < kept[..., None]
        left = np.where(kept > 1, kept, np.nan)
        means = drawn.sum(axis=2) / left
        errors = np.maximum((drawn**2).sum(axis=2) / left - means**2, NOTHING**2) / (left - 1)
        df = errors.sum(axis=0) ** 2 / (errors**2 / (left - 1)).sum(axis=0)
        found.append([means.sum(axis=0), stdtrit(df, 0.975) * np.sqrt(errors.sum(axis=0))])
    differences, reach = np.hstack(found)
    return differences, reach


def _estimate(differences: Floats, reach: Floats, effect: Effect) -> Estimate:
    """The null and the interval's ends shift the effect, and keep the children's spread."""
    errors = differences - effect.difference
    size, sign = abs(effect.difference), np.sign(effect.difference) or 1

    def significant(true: float) -> float:
        return float(np.mean(abs(sign * true + errors) > reach + NOTHING))

    power = significant(size)
    chance = 1.96 * np.sqrt(power * (1 - power) / EXPERIMENTS)
    low = power - np.hypot(max(power - significant(max(size - effect.doubt, 0)), 0), chance)
    high = power + np.hypot(max(significant(size + effect.doubt) - power, 0), chance)
    d = effect.difference / effect.sd if effect.sd > NOTHING else np.nan
    return Estimate(effect.difference, d, power, max(low, 0.0), min(high, 1.0), significant(0))


def _effect(scores: Floats, rng: np.random.Generator) -> Effect:
    """The doubt is a bootstrap's over the population, taken on d and scaled back to looking."""
    children, means, noise = scores.shape[1], scores.mean(axis=2).T, scores.var(axis=2).T

    def measured(rows: NDArray[np.int64]) -> tuple[float, float]:
        variance = means[rows].var(axis=0) + noise[rows].mean(axis=0)
        return float(means[rows].mean(axis=0).sum()), float(np.sqrt(variance.mean()))

    difference, sd = measured(np.arange(children))
    resampled = [measured(rng.choice(children, (children,))) for _ in range(RESAMPLES)]
    alike = [other * sd / spread if spread > NOTHING else other for other, spread in resampled]
    error = np.std(alike) * np.sqrt(children / (children - 1))
    return Effect(round(difference, 12), sd, float(stdtrit(children - 1, 0.975) * error))
