"""A study file: the cells that it asks for, each a config that raises the same children."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, product
from math import prod
from pathlib import Path
from typing import Any

import pandas as pd

from ...corpora.access.files import read_text, read_toml
from ...errors import ChildsimError, within
from ...parameter import MaybeThousands
from ...validation import validate
from ..configuration.config import Config, anchor, flatten
from .axes import DEFAULTS, Level, Range, Sample, levels, varied, written

MOST_CELLS, MOST_RUNS = 100_000, 1_000_000
COLUMNS_TAKEN = (
    "cell child month measure value design condition look expected target_side word class "
    "meaning path month_learned cue weight youngest oldest utterances times_each status known "
    "speech note censored outcome n mean sd low high difference difference_low difference_high "
    "parameter first total cause recovered probe_set item untaught noise reaction_ms role_fit "
    "unmentioned word_fit more_actors probability refined as_noun as_verb taken_for "
    "answer mastered p25 median p75 trained untouched too_small corpus_margin difference_margin "
    "size_effect relapsed"
)


@dataclass(frozen=True)
class Study:
    """Cells are numbered from 0: the whole sample for each combination of the grid in turn."""

    text: str
    shared: Mapping[str, Any]
    grid: Mapping[str, list[Level]]
    ranges: Mapping[str, Range]
    sample: Sample
    cells: pd.DataFrame  # a column for each varied key
    changes: list[dict[str, Any]]

    def config(self, cell: int) -> Config:
        return Config().changed({**self.shared, **self.changes[cell]})

    def describe(self, cell: int) -> str:
        return ", ".join(f"{name} = {self.cells[name].iloc[cell]}" for name in self.cells)

    def scenario_settings(self) -> pd.DataFrame:
        """For each cell, the parameters that its scenarios stand for, with files by name."""
        names = [n for n in dict.fromkeys(chain(*self.changes)) if n not in self.cells]
        rows = [
            [
                written(name, change.get(name, self.shared.get(name, DEFAULTS[name])))
                for name in names
            ]
            for change in self.changes
        ]
        return pd.DataFrame(rows, columns=names, dtype=str)

    @property
    def children(self) -> int:
        return self.config(0).children

    @property
    def runs(self) -> int:
        """A run is one child in one cell."""
        return len(self.cells) * self.children


def read_study(file: Path) -> Study:
    values = read_toml(file)
    with within(str(file)):
        return _study(values, read_text(file), file.parent)


def _study(values: Mapping[str, Any], text: str, folder: Path) -> Study:
    vary, sampling, rest = _sections(values)
    shared = anchor(_once(flatten(rest)), folder)
    grid, ranges = _axes(vary, folder)
    _check_overlap(shared, grid, ranges)
    with within("[sample]"):
        sample = validate(Sample, sampling)
    if sampling and not ranges:
        raise ChildsimError("[sample] needs a range under [vary], such as { low = 0, high = 1 }.")
    common = Config().changed({name: shared[name] for name in {"seed", "children"} & set(shared)})
    _check_size(prod(map(len, grid.values())) * sample.cells(len(ranges)), common.children)

    first = {name: value for axis in grid.values() for name, value in axis[0].settings.items()}
    for name, limits in ranges.items():
        _check_range(name, limits, {**shared, **first})
    labels, changes = [], []
    for chosen, point in product(product(*grid.values()), sample.draw(ranges, common.seed)):
        labels.append([level.label for level in chosen] + list(point.values()))
        changes.append({k: v for level in chosen for k, v in level.settings.items()} | point)
    cells = pd.DataFrame(labels, columns=[*grid, *ranges], dtype=object).apply(_typed)
    return Study(text, shared, grid, ranges, sample, cells, changes)


def _sections(values: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
    rest = {name.strip().lower(): value for name, value in values.items()}
    if len(rest) < len(values):
        raise ChildsimError("A key or table stands twice, in different letter case.")
    vary, sampling = rest.pop("vary", None), rest.pop("sample", {})
    if not isinstance(vary, dict) or not vary:
        raise ChildsimError(
            'A study needs a table [vary], with a line such as "roles.feedback" = [1, 2, 3].'
        )
    if not isinstance(sampling, dict):
        raise ChildsimError('Write the sample as a table: [sample], then method = "sobol".')
    return vary, sampling, rest


def _once(settings: Mapping[str, Any]) -> dict[str, Any]:
    for name in settings:
        if f"set.{name}" in settings:
            raise ChildsimError(f"'{name}' is set twice.")
    return {name.removeprefix("set."): value for name, value in settings.items()}


def _axes(vary: Mapping[str, Any], folder: Path) -> tuple[dict[str, list[Level]], dict[str, Range]]:
    grid: dict[str, list[Level]] = {}
    ranges: dict[str, Range] = {}
    for name, value in varied(vary):
        if name in grid or name in ranges:
            raise ChildsimError(f"'{name}' is varied twice.")
        if isinstance(value, list):
            grid[name] = levels(name, value, folder)
            _check_levels(name, grid[name])
        elif isinstance(value, dict):
            with within(f"the range of '{name}'"):
                ranges[name] = validate(Range, value)
                for end in value.values():
                    if isinstance(end, MaybeThousands):
                        Config().changed({name: end})
        else:
            raise ChildsimError(
                f"'{name}' under [vary] needs a list, or a range {{ low = ..., high = ... }}. "
                "A single value goes under [set]."
            )
    return grid, ranges


def _check_levels(name: str, axis: list[Level]) -> None:
    labels = _typed(pd.Series([level.label for level in axis], dtype=object))
    if labels.duplicated().any():
        raise ChildsimError(f"'{name}' lists {labels[labels.duplicated()].iloc[0]} twice.")
    if name not in axis[0].settings and name in COLUMNS_TAKEN.split():
        raise ChildsimError(f"The results have a column '{name}'. Give the scenarios another name.")


def _check_overlap(
    shared: Mapping[str, Any], grid: Mapping[str, list[Level]], ranges: Mapping[str, Range]
) -> None:
    """Refuse a key that is given twice, unless by a scenario that overrides [set]."""
    seen = set(ranges)
    for axis in grid.values():
        names = {name for level in axis for name in level.settings}
        for name in sorted(names & seen):
            raise ChildsimError(f"'{name}' is varied twice.")
        seen |= names
    if "children" in seen:
        raise ChildsimError("'children' cannot be varied: every cell raises the same children.")
    for name in sorted({*grid, *ranges} & set(shared)):
        raise ChildsimError(f"'{name}' is both set and varied. Remove one.")


def _check_size(cells: int, children: int) -> None:
    if cells > MOST_CELLS or cells * children > MOST_RUNS:
        raise ChildsimError(
            f"{cells:,} cells of {children:,} children are over the limit of {MOST_CELLS:,} cells "
            f"and {MOST_RUNS:,} runs. Sample ranges instead of crossing lists, or split the study."
        )


def _check_range(name: str, limits: Range, others: Mapping[str, Any]) -> None:
    if name in DEFAULTS and (type(DEFAULTS[name]) not in (int, float) or name == "roles.feedback"):
        raise ChildsimError(f"'{name}' is not a quantity, so it takes a list and not a range.")
    for end in (limits.low, limits.high):
        Config().changed({**others, name: int(end) if end.is_integer() else end})


def _typed(labels: pd.Series) -> pd.Series:
    """Numbers stay numbers, and a mixture such as 1, 2, "gold" becomes text."""
    typed = labels.infer_objects()
    return typed if pd.api.types.is_numeric_dtype(typed) else labels.map(str).astype(str)
