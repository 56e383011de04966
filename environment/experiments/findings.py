"""Tables of findings: how long real children looked, keyed to the conditions of designs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ...corpora.ages import MISSING
from ...corpora.files import read_table
from ...errors import ChildsimError
from ...parameter import DATA
from .designs import Design

PUBLISHED = DATA / "human" / "looking.csv"
NUMBERS = {"age_months": (0, 240), "mean": (0, 1), "sd": (0, 1), "n": (1, 1e6)}
TEXTS = ("study", "design", "condition", "adult_answer", "source")


def load_findings(designs: Sequence[Design], path: str | Path = PUBLISHED) -> pd.DataFrame:
    """Indexed by line. `design` and `condition` are empty for a row that no design covers."""
    table = read_table(path, required=["condition", "age_months", "mean", "n"])
    if "study" not in table and "design" not in table:
        raise ChildsimError(f"{path} needs a column 'design' or 'study'.")
    table = table.reindex(columns=[*TEXTS, *NUMBERS], fill_value="")
    for column, limits in NUMBERS.items():
        table[column] = _numbers(table[column], limits, path)
    for line in table.index[
        table["age_months"].isna() | (table["mean"].notna() & table["n"].isna())
    ]:
        raise ChildsimError(f"{path}, line {line}: a finding needs its age_months and its n.")
    table["study"] = table["study"].where(table["study"] != "", table["design"])
    named = table["design"].where(table["design"] != "", table["study"])
    keys = _keys(designs)
    found = [
        keys.get((design.casefold(), condition.casefold()), ("", ""))
        for design, condition in zip(named, table["condition"], strict=True)
    ]
    return table.assign(
        named=named,
        finding=table["condition"],
        design=[design for design, _ in found],
        condition=[condition for _, condition in found],
        adult_answer=table["adult_answer"].str.lower(),
        month=np.floor(table["age_months"] + 0.5).astype(int),
    )


def _keys(designs: Sequence[Design]) -> dict[tuple[str, str], tuple[str, str]]:
    return {
        (design_key.casefold(), condition_key.casefold()): (design.name, condition.name)
        for design in designs
        for design_key in filter(None, (design.study, design.name))
        for condition in design.conditions
        for condition_key in (condition.name, *condition.published)
    }


def _numbers(cells: pd.Series, limits: tuple[float, float], path: str | Path) -> pd.Series:
    """None of these columns reaches a thousand in practice, so a comma is a decimal comma."""
    plain = cells.str.replace(",", ".").str.removesuffix("%").str.strip()
    numbers = pd.to_numeric(plain, errors="coerce") / np.where(cells.str.endswith("%"), 100, 1)
    wrong = ~cells.str.lower().isin(MISSING) & ~numbers.between(*limits)
    wrong |= (
        (cells.name == "n")
        & numbers.notna()
        & ((numbers % 1 != 0) | cells.str.contains(r"[.,]\d{3}$"))
    )
    for line, cell in cells[wrong].items():
        raise ChildsimError(
            f"{path}, line {line}: {cells.name} is '{cell}', and should be a plain number "
            f"from {limits[0]:g} to {limits[1]:,.0f}."
        )
    return numbers.astype(float)
