"""Finds the values that bring a cohort's mean looking nearest to some findings.

A parameter of learning changes how children grow, so the same cohort is raised at each point of a
grid, and with one such parameter each child's evidence is interpolated between the points. Fast
mapping acts in the lab alone, so it needs only several sittings. The parameters of looking restate
the evidence. All but the grid's are found together by least squares.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.stats import qmc

from ...agents.trial import gaze
from ...errors import ChildsimError
from ...sim.cohort import Progress
from .cells import Cells, Floats
from .free import FAST_MAPPING, LOOKING, Free

SITTINGS = 5  # along the range of fast mapping
PULL = 0.5  # toward a prior: a whole range away costs as much as one child who looks .5 astray
TRIED = 3  # of the best points of a grid that is not interpolated


class Outcome(NamedTuple):
    """What the cohort does at some values."""

    evidence: Floats
    gaze: gaze.Gaze
    means: Floats  # of expected looking, for each cell


Misfit = Callable[[Outcome], Floats]


class Fitter:
    """A `place` holds each free parameter's position along its range."""

    def __init__(
        self,
        cells: Cells,
        free: Sequence[Free],
        *,
        points: int = 2,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.cells, self.free = cells, list(free)
        self.learning = [p for p in free if p.of_learning]
        self.grid = _grid(self.learning, points)
        self.smooth = len(self.learning) == 1 and not self.learning[0].whole
        self._mapping = next((n for n, p in enumerate(free) if p.key == FAST_MAPPING), None)
        in_lab: list[dict[str, float]] = [{}]
        if self._mapping is not None:
            along = np.linspace(0, 1, SITTINGS)
            in_lab = [{FAST_MAPPING: free[self._mapping].value(place)} for place in along]
        self._evidence, self._efficiencies = [], []
        for number, point in enumerate(self.grid):
            values = {p.key: p.value(along) for p, along in zip(self.learning, point, strict=True)}
            told = part_of(progress, number, len(self.grid))
            self._evidence.append(cells.evidence(values, in_lab, workers=workers, progress=told))
            self._efficiencies.append(cells.efficiencies(values))

    def values(self, place: Floats) -> dict[str, float]:
        return {p.key: p.rounded(along) for p, along in zip(self.free, place, strict=True)}

    def outcome(self, place: Floats) -> Outcome:
        points = _between(place[0], len(self.grid)) if self.smooth else {self._nearest(place): 1.0}
        sittings = {0: 1.0} if self._mapping is None else _between(place[self._mapping], SITTINGS)
        evidence = np.add.reduce(
            [
                share * part * self._evidence[point][sitting]
                for point, share in points.items()
                for sitting, part in sittings.items()
            ]
        )
        efficiencies = np.add.reduce([share * self._efficiencies[n] for n, share in points.items()])
        link = {
            p.key.removeprefix(LOOKING): p.value(along)
            for p, along in zip(self.free, place, strict=True)
            if p.key.startswith(LOOKING)
        }
        parameters = self.cells.config.looking.model_copy(update=link)
        looking = self.cells.gaze(evidence, efficiencies, parameters)
        return Outcome(evidence, looking, self.cells.means(gaze.expected(looking)))

    def fit(self, misfit: Misfit, rng: np.random.Generator | None = None) -> Floats:
        """With `rng` the priors lie anywhere, so a parameter that does nothing ends anywhere."""
        size, count = len(self.free), len(self.learning)
        priors = rng.uniform(0, 1, size) if rng else np.array([p.prior for p in self.free])
        fixed = 0 if self.smooth else count

        def residuals(moving: Floats, point: Floats) -> Floats:
            place = np.concatenate([point[:fixed], moving])
            return np.concatenate([misfit(self.outcome(place)), PULL * (place - priors)])

        def cost(place: Floats) -> float:
            return float(np.square(residuals(place[fixed:], place)).sum())

        def refined(place: Floats) -> Floats:
            if fixed == size:
                return place
            start = place[fixed:].clip(0.05, 0.95)
            found = least_squares(partial(residuals, point=place), start, bounds=(0, 1), ftol=1e-4)
            return np.concatenate([place[:fixed], found.x])

        # Refine from the grid's best points, and rank them anew whenever the rest have moved.
        best, least, tried = priors, np.inf, set[int]()
        while True:
            starts = [np.concatenate([point, best[count:]]) for point in self.grid]
            costs = np.array([cost(start) for start in starts])
            ranked = np.argsort(costs)[: 1 if self.smooth else TRIED].tolist()
            point = next((point for point in ranked if point not in tried), None)
            if point is None or (self.smooth and costs[point] > least):
                return best
            tried.add(point)
            if cost(found := refined(starts[point])) < least:
                best, least = found, cost(found)

    def _nearest(self, place: Floats) -> int:
        return int(np.abs(self.grid - place[: len(self.learning)]).sum(axis=1).argmin())


def to_findings(means: Floats, weights: Floats, penalty: Misfit | None = None) -> Misfit:
    """The findings are the first cells."""

    def misfit(outcome: Outcome) -> Floats:
        gaps = np.sqrt(weights) * (outcome.means[: len(means)] - means)
        return np.append(gaps, penalty(outcome)) if penalty else gaps

    return misfit


def part_of(progress: Progress | None, part: int, parts: int) -> Progress | None:
    return progress and (lambda done, total: progress(part * total + done, parts * total))


def _between(along: float, points: int) -> dict[int, float]:
    """The two neighbours on an even grid, and the weight of each."""
    lower = min(int(along * (points - 1)), points - 2)
    past = along * (points - 1) - lower
    return {lower: 1 - past, lower + 1: past}


def _grid(learning: Sequence[Free], points: int) -> NDArray[np.float64]:
    if not learning:
        return np.zeros((1, 0))
    if points < 2:
        raise ChildsimError(f"A parameter of learning needs 2 points at least, not {points}.")
    if len(learning) == 1:
        return np.linspace(0, 1, points)[:, None]
    return qmc.Halton(len(learning), rng=0).random(points * 2 ** len(learning))
