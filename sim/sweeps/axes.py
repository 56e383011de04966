"""What a study varies: lists, which make a grid, and ranges, which are sampled."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from ...errors import ChildsimError
from ...parameter import ParameterGroup
from ...randomness import key
from ..configuration.config import PATH_KEYS, Config, anchor, flatten

DEFAULTS = Config().settings()
SIGNIFICANT_DIGITS = 8  # so that machines whose exp() differs in the last bit agree
USUAL_POINTS = {"latin": 32, "sobol": 64}


class Level(NamedTuple):
    label: Any  # as it stands in the tables
    settings: Mapping[str, Any]


class Range(ParameterGroup):
    low: float
    high: float
    log: bool = False

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.low >= self.high:
            raise ValueError(f"low ({self.low:g}) must be below high ({self.high:g})")
        if self.log and self.low <= 0:
            raise ValueError("a range with log = true must stay above 0")
        return self

    def at(self, shares: NDArray[np.float64], whole: bool) -> list[float]:
        """low + share * (high - low), or the same in logs. Whole numbers get equal shares."""
        low, high = (np.ceil(self.low), np.floor(self.high) + 1) if whole else (self.low, self.high)
        values = low * (high / low) ** shares if self.log else low + (high - low) * shares
        if whole:
            return [int(min(value, high - 1)) for value in values]
        return [float(f"{value:.{SIGNIFICANT_DIGITS}g}") for value in values]


class Sample(ParameterGroup):
    method: Literal["latin", "sobol"] = "latin"
    points: int | None = Field(None, ge=2)

    @model_validator(mode="after")
    def _is_balanced(self) -> Self:
        if self.method == "sobol" and self.size.bit_count() != 1:
            raise ValueError(
                f"a Sobol sample needs a power of two, such as points = "
                f"{2 ** self.size.bit_length()}, not {self.size}"
            )
        return self

    @property
    def size(self) -> int:
        return self.points or USUAL_POINTS[self.method]

    def cells(self, ranges: int) -> int:
        return self.size * (ranges + 2 if self.method == "sobol" else 1) if ranges else 1

    def draw(self, ranges: Mapping[str, Range], seed: int) -> list[dict[str, float]]:
        if not ranges:
            return [{}]
        shares = self.shares(len(ranges), seed)
        columns = [
            limits.at(column, isinstance(DEFAULTS[name], int))
            for (name, limits), column in zip(ranges.items(), shares.T, strict=True)
        ]
        return [dict(zip(ranges, point, strict=True)) for point in zip(*columns, strict=True)]

    def shares(self, dimensions: int, seed: int) -> NDArray[np.float64]:
        """A row for each cell, with each parameter's place along its range, from 0 to 1."""
        from SALib.sample import sobol
        from scipy.stats import qmc

        rng = np.random.default_rng(key(seed, "study sample"))
        if self.method == "latin":
            return qmc.LatinHypercube(dimensions, rng=rng).random(self.size)
        names = list(map(str, range(dimensions)))
        problem = {"num_vars": dimensions, "names": names, "bounds": [[0, 1]] * dimensions}
        return sobol.sample(problem, self.size, calc_second_order=False, seed=rng)


def varied(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each dotted key with its list or range, whether or not the key was put in quotes."""
    for name, value in table.items():
        dotted = prefix + name.strip().lower()
        if isinstance(value, Mapping) and value and _is_group(dotted):
            yield from varied(value, f"{dotted}.")
        else:
            yield dotted, value


def levels(name: str, values: Sequence[Any], folder: Path) -> list[Level]:
    """A list of values for one parameter, or of named tables that each set several."""
    if not values:
        raise ChildsimError(f"'{name}' has an empty list.")
    if not any(isinstance(value, Mapping) for value in values):
        return [Level(_label(name, value), anchor({name: value}, folder)) for value in values]
    if not name.isidentifier() or name in Config.model_fields:
        raise ChildsimError(
            f"'{name}' lists tables. Write a range without [ ], and give a list of scenarios "
            "a plain name of your own."
        )
    scenarios = [flatten(value) if isinstance(value, Mapping) else {} for value in values]
    if not all("name" in scenario for scenario in scenarios):
        raise ChildsimError(f"Each scenario of '{name}' needs a name.")
    return [Level(str(scenario.pop("name")), anchor(scenario, folder)) for scenario in scenarios]


def written(name: str, value: Any) -> str:
    if name in PATH_KEYS:
        value = [Path(path).name for path in (value if isinstance(value, list) else [value])]
    return str(_label(name, value))


def _is_group(name: str) -> bool:
    return any(known.startswith(f"{name}.") for known in DEFAULTS)


def _label(name: str, value: Any) -> Any:
    if not isinstance(value, list):
        return "none" if value == "" else value
    nothing = "built-in" if name in PATH_KEYS else "default"
    return (":" if name in ("months", "select.ages") else ", ").join(map(str, value)) or nothing
