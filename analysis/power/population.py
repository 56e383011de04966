"""What the simulated children would give in a planned procedure, trial noise and all."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Cell = tuple[str, int]  # a condition and a month
EDGE = 1e-9


class Procedure(NamedTuple):
    trials: int  # of each condition and item
    items: int  # that each child sits
    attrition: float = 0.0  # the chance that a child gives no data
    pointing: bool = False
    side_bias: float = 0.0


class Population(NamedTuple):
    """The arrays run over children, cells and items."""

    cells: list[Cell]
    expected: Floats
    variance: Floats  # of one trial, as a share of the most possible: expected × (1 − expected)

    @classmethod
    def of(cls, trials: pd.DataFrame, repeats: int) -> "Population":
        """From children who each sat every condition and item `repeats` times, at every age."""
        most = (trials["expected"] * (1 - trials["expected"])).clip(lower=EDGE)
        rows = trials.assign(variance=trials["noise"] ** 2 * repeats / most)
        cells = dict(iter(rows.sort_values("child", kind="stable").groupby(["condition", "month"])))
        shape = (rows["child"].nunique(), -1)
        expected, variance = (
            np.stack([cell[name].to_numpy().reshape(shape) for cell in cells.values()], axis=1)
            for name in ("expected", "variance")
        )
        return cls(list(cells), expected, variance)

    def looks(
        self, cells: list[Cell], procedure: Procedure, times: int, rng: np.random.Generator
    ) -> Floats:
        """Each child's mean in these cells, in each of so many sittings.

        A sitting has its own choice of the items, taken in turn again if more are wanted than
        there are, and its own bias to the side on which all its targets stand.
        """
        columns = [self.cells.index(cell) for cell in cells]
        expected, variance = self.expected[:, columns], self.variance[:, columns]
        children, _, listed = expected.shape
        uses = np.bincount(np.arange(procedure.items) % listed, minlength=listed)
        chosen = rng.permuted(np.tile(uses / procedure.items, (times, 1)), axis=1)
        means, shares = (np.einsum("cki,ti->ctk", x, chosen) for x in (expected, variance))
        bias = procedure.side_bias * rng.standard_normal((children, times, 1))
        means, trials = np.clip(means + bias, EDGE, 1 - EDGE), procedure.trials * procedure.items
        if procedure.pointing:
            return rng.binomial(trials, means) / trials
        # The beta distribution with this mean and variance: a look cannot leave 0 to 1.
        size = np.maximum(trials / np.maximum(shares, EDGE) - 1, EDGE)
        return rng.beta(means * size, (1 - means) * size)

    def means(self, cells: list[Cell]) -> Floats:
        return self.expected[:, [self.cells.index(cell) for cell in cells]].mean(axis=2)
