"""A child's measures are kept as arrays, and spelled out only when the cohort's tables are made."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...agents.memory import KINDS
from ...environment.world import Hierarchy
from ..storage.tables import text


class Monthly:
    """One child's named values, month by month."""

    def __init__(self) -> None:
        self.rows: list[tuple[int, tuple[str, ...], NDArray[np.float64]]] = []

    def add(self, month: int, values: Mapping[str, float]) -> None:
        names = tuple(values)
        if self.rows and names == self.rows[-1][1]:
            names = self.rows[-1][1]
        self.rows.append((month, names, np.array(list(values.values()), float)))


def long_table(children: Mapping[int, Monthly], name: str, value: str) -> pd.DataFrame:
    rows = [(child, *row) for child, own in children.items() for row in own.rows]
    sizes = [len(names) for _, _, names, _ in rows]
    table = pd.DataFrame(
        {
            "child": np.repeat([child for child, *_ in rows], sizes).astype(int),
            "month": np.repeat([month for _, month, *_ in rows], sizes).astype(int),
            name: pd.Series([own for _, _, names, _ in rows for own in names], dtype=str),
            value: np.concatenate([[], *(values for *_, values in rows)]),
        }
    )
    return table.dropna(ignore_index=True)


class Words(NamedTuple):
    """The words that one child knows."""

    spelled: Sequence[str]  # all that it could know, which children share
    known: NDArray[np.int64]
    kinds: NDArray[np.uint8]
    concepts: NDArray[np.integer]
    learned: NDArray[np.int16]
    probabilities: NDArray[np.float64]
    refined: Mapping[int, str]


def word_table(children: Mapping[int, Words], hierarchy: Hierarchy) -> pd.DataFrame:
    words = children.values()

    def column(field: str) -> NDArray[np.int64]:
        return np.concatenate([getattr(own, field) for own in words])

    def spelling(pick: Callable[[Words, int], str]) -> pd.Series:
        return pd.Series([pick(own, row) for own in words for row in own.known.tolist()], dtype=str)

    return pd.DataFrame(
        {
            "word": spelling(lambda own, row: own.spelled[row]),
            "class": text(KINDS, column("kinds")),
            "meaning": text([*hierarchy.names, ""], column("concepts")),
            "path": text([*map(hierarchy.path, range(len(hierarchy))), ""], column("concepts")),
            "child": np.repeat(list(children), [len(own.known) for own in words]),
            "month_learned": column("learned").astype(int),
            "probability": column("probabilities").round(4),
            "refined": spelling(lambda own, row: own.refined.get(row, "")),
        },
        copy=False,
    )
