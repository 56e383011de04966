"""Fits parameters to a table of findings.

A parameter of learning changes how children grow, so the same cohort is raised at each point of a
fixed grid. The parameters of looking only restate beliefs, and are fitted by least squares at each.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.stats import qmc

from ...agents.trial.looking import Contrast, expected_looking
from ...errors import ChildsimError, suggestion
from ...parameter import bounds, check_thousands
from ...sim.cohort import Progress, raise_cohort
from ...sim.config import Config
from ...sim.inputs import Inputs, inputs_key, read_inputs
from ...sim.measures.lab import attentiveness
from ...sim.setting import Setting

LOOKING = "looking."
MOST_PARAMETERS = 8
USUAL_REACH = 3.0  # a parameter of learning is searched from a third of its value to three times

# Fixed, so that a refit does not depend on the defaults that it replaces.
RANGES = {
    "recovery.verb_frame_types": (100.0, 340.0),
    "recovery.joined_pairs": (300.0, 30_000.0),
    "recovery.maturation_age": (17.0, 33.0),
}


@dataclass(frozen=True)
class Free:
    """A parameter to fit. It is searched from 0 to 1 along its range, in logs if that is wide."""

    key: str
    low: float
    high: float
    whole: bool = False

    def value(self, along: float) -> float:
        if self.low > 0 and self.high > 2 * self.low:
            value = self.low * (self.high / self.low) ** along
        else:
            value = self.low + along * (self.high - self.low)
        value = min(max(value, self.low), self.high)
        return round(value) if self.whole else value


def free_parameters(requests: Sequence[str], config: Config) -> list[Free]:
    """Each request is KEY, or KEY=LOW:HIGH."""
    free = {(found := _free(request, config)).key: found for request in requests}
    if not 0 < len(free) <= MOST_PARAMETERS:
        raise ChildsimError(f"Fit from 1 to {MOST_PARAMETERS} parameters, not {len(free)}.")
    return sorted(free.values(), key=lambda parameter: parameter.key.startswith(LOOKING))


def _free(request: str, config: Config) -> Free:
    key, _, span = (part.strip() for part in request.lower().partition("="))
    numeric = {k: v for k, v in config.settings().items() if "." in k and type(v) in (int, float)}
    if key not in numeric:
        raise ChildsimError(f"'{key}' is not a numeric parameter.{suggestion(key, numeric)}")
    group, name = key.split(".")
    low, high = bounds(type(getattr(config, group)), name)
    if span:
        for typed in span.split(":"):
            check_thousands(typed, key, high)
        try:
            low, high = map(float, span.split(":"))
        except ValueError:
            raise ChildsimError(f"A range is KEY=LOW:HIGH, not '{request}'.") from None
    elif key in RANGES:
        low, high = RANGES[key]
    elif not key.startswith(LOOKING) and numeric[key] > 0:
        low, high = max(low, numeric[key] / USUAL_REACH), min(high, numeric[key] * USUAL_REACH)
    if not low < high < np.inf:
        raise ChildsimError(f"The range of {key} must run from low to high.")
    free = Free(key, low, high, type(numeric[key]) is int)
    for end in (0, 1):
        config.changed({key: free.value(end)})
    return free


class Fitter:
    def __init__(
        self,
        config: Config,
        inputs: Inputs,
        findings: pd.DataFrame,
        free: Sequence[Free],
        *,
        points: int,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.free, self.looking = list(free), config.looking
        self.learning = [p for p in free if not p.key.startswith(LOOKING)]
        self.link = [p for p in free if p.key.startswith(LOOKING)]
        self.grid = _grid(len(self.learning), points)
        self.attentiveness = attentiveness(config.seed, np.arange(config.children))
        self.contrasts: list[Contrast] = []
        tested = {"ages": findings["month"].tolist(), "lab.assignment": "within"}
        for point in self.grid:
            cell = config.changed(tested | _values(self.learning, point))
            same = inputs_key(cell) == inputs_key(config)
            setting = Setting(cell, inputs if same else read_inputs(cell))
            self.contrasts.append(
                _contrast(raise_cohort(setting, workers=workers).trials, findings)
            )
            if progress:
                progress(len(self.contrasts), len(self.grid))

    def fit(
        self,
        means: NDArray[np.float64],
        weights: NDArray[np.float64],
        rng: np.random.Generator | None = None,
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The best place along each parameter's range, and its prediction of each finding.

        With `rng` the search starts anywhere, so a parameter that does nothing ends anywhere.
        """
        start = rng.uniform(0.05, 0.95, len(self.link)) if rng else np.full(len(self.link), 0.3)
        points = rng.permutation(len(self.grid)) if rng else range(len(self.grid))
        tried = [(point, self._fit_link(point, start, means, weights)) for point in points]
        point, link = min(tried, key=lambda found: rmse(self.predict(*found), means, weights))
        return np.concatenate([self.grid[point], link]), self.predict(point, link)

    def predict(self, point: int, link: NDArray[np.float64]) -> NDArray[np.float64]:
        values = {key.removeprefix(LOOKING): v for key, v in _values(self.link, link).items()}
        looking = self.looking.model_copy(update=values)
        return expected_looking(self.contrasts[point], self.attentiveness, looking).mean(axis=1)

    def _fit_link(
        self,
        point: int,
        start: NDArray[np.float64],
        means: NDArray[np.float64],
        weights: NDArray[np.float64],
    ) -> NDArray[np.float64]:
        if not self.link:
            return start
        return least_squares(
            lambda link: np.sqrt(weights) * (self.predict(point, link) - means),
            start,
            bounds=(0, 1),
            ftol=1e-5,
        ).x


def rmse(
    predicted: NDArray[np.float64], means: NDArray[np.float64], weights: NDArray[np.float64]
) -> float:
    return float(np.sqrt(np.average((predicted - means) ** 2, weights=weights)))


def _values(free: Sequence[Free], along: NDArray[np.float64]) -> dict[str, float]:
    return {p.key: p.value(float(place)) for p, place in zip(free, along, strict=True)}


def _grid(dimensions: int, points: int) -> NDArray[np.float64]:
    if dimensions < 2:
        return np.linspace(0, 1, points)[:, None] if dimensions else np.zeros((1, 0))
    return qmc.Halton(dimensions, rng=0).random(points * 2 ** (dimensions - 1))


def _contrast(trials: pd.DataFrame, findings: pd.DataFrame) -> Contrast:
    """A row for each finding, and a column for each child."""
    key = ["design", "condition", "month"]
    rows = pd.MultiIndex.from_frame(findings[key])
    wide = trials.pivot(index=key, columns="child", values=list(Contrast._fields)).loc[rows]
    return Contrast(*(wide[field].to_numpy(float) for field in Contrast._fields))
