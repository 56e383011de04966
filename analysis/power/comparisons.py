"""The tests that a preregistration names: against chance, between two cells, and interactions."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import pandas as pd

from ..outcomes.looking import ARTEFACTS, artefact
from .population import Cell

MOST_CONDITIONS_PAIRED = 8
INTERACTION = "interaction"


class Comparison(NamedTuple):
    """Each group is its own children, whose score is a signed sum of their cells."""

    condition: str
    month: int
    versus: str
    versus_month: int
    test: str
    groups: list[dict[Cell, int]]

    def label(self) -> dict[str, object]:
        return {name: value for name, value in self._asdict().items() if name != "groups"}


def comparisons(
    conditions: Sequence[str], months: Sequence[int], *, between: bool, longitudinal: bool
) -> Iterator[Comparison]:
    """Of many conditions, each is paired with the first alone."""

    def compared(signs: dict[Cell, int]) -> Comparison:
        groups: dict[tuple[object, ...], dict[Cell, int]] = {}
        for (name, month), sign in signs.items():
            group = name if between else None, None if longitudinal else month
            groups.setdefault(group, {})[name, month] = sign
        first, *_, last = [*signs, ("chance", next(iter(signs))[1])][: max(len(signs), 2)]
        pair = "paired" if len(groups) == 1 else "Welch"
        test = {1: "one-sample", 2: pair, 4: INTERACTION}[len(signs)]
        return Comparison(*first, *last, test, list(groups.values()))

    pairs = [
        pair
        for pair in combinations(conditions, 2)
        if len(conditions) <= MOST_CONDITIONS_PAIRED or pair[0] == conditions[0]
    ]
    for month in months:
        yield from (compared({(name, month): 1}) for name in conditions)
        yield from (compared({(one, month): 1, (other, month): -1}) for one, other in pairs)
    for young, old in combinations(months, 2):
        yield from (compared({(name, old): 1, (name, young): -1}) for name in conditions)
        for one, other in pairs:
            yield compared({(one, old): 1, (other, old): -1, (one, young): -1, (other, young): 1})


def why_no_power(comparison: Comparison, trials: pd.DataFrame) -> str:
    """Why the model predicts nothing of this comparison, or "" if it does."""

    def rows(condition: str, month: int) -> pd.DataFrame:
        return trials[(trials["condition"] == condition) & (trials["month"] == month)]

    one, month, other, other_month, test, _ = comparison
    if test == "one-sample":
        found = artefact(rows(one, month))
    elif test == INTERACTION:
        at_each = [artefact(rows(one, age), rows(other, age)) for age in (month, other_month)]
        found = at_each[0] if all(at_each) else ""
    else:
        found = artefact(rows(one, month), rows(other, other_month))
    return ARTEFACTS.get(found, "")
