"""Tables of findings: how long real children looked, keyed to the conditions of designs."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import pandas as pd

from ...corpora.access.files import read_table
from ...corpora.metadata.ages import MISSING
from ...errors import ChildsimError
from ...parameter import DATA
from .designs import is_built_in
from .schema import Design

PUBLISHED = DATA / "human" / "looking.csv"
PEEKBANK = DATA / "human" / "peekbank_by_age.csv"
TOPICS = DATA / "topics.csv"  # written by `make docs`
PREDICTS, MISSES, CANNOT_EXPRESS = "predicts", "misses", "cannot express"
NUMBERS = {"age_months": (0, 240), "mean": (0, 1), "sd": (0, 1), "n": (1, 1e6)}
TEXTS = ("study", "design", "condition", "adult_answer", "source")
SD = re.compile(r"s_?d|st(an)?d(ard)?|(s|st|std|stand|standard)_?dev(iation)?(_?s)?")
SPREAD = re.compile(r"(^|_)(s_?d|s_?e_?m?|ci|var)(_|\d|$)|std|dev(_|ia|$)|err|varian|sigma|spread")


def load_findings(designs: Sequence[Design], path: str | Path = PUBLISHED) -> pd.DataFrame:
    """Indexed by line. `design` and `condition` are empty for a row that no design covers."""
    table = read_table(path, required=["condition", "age_months", "mean", "n"])
    table = _with_usual_names(table, path)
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
    spellings = table["study"].map(lambda name: " ".join(name.casefold().split()))
    table["study"] = table["study"].groupby(spellings).transform("first")
    named = table["design"].where(table["design"] != "", table["study"])
    keys = _keys([design for design in designs if path != PUBLISHED or is_built_in(design)])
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


def missed_topics() -> dict[str, str]:
    """The topics of designs that the default child `MISSES` or `CANNOT_EXPRESS`, and which."""
    statuses = pd.read_csv(TOPICS, index_col="topic")["status"]
    return {str(topic): status for topic, status in statuses.items() if status != PREDICTS}


def _with_usual_names(table: pd.DataFrame, path: str | Path) -> pd.DataFrame:
    """Other columns are ignored, unless one looks like an optional column that is absent."""
    spellings = [name for name in table if SD.fullmatch(name)]
    if len(spellings) > 1 and "sd" not in table:
        raise ChildsimError(f"{path}: both '{spellings[0]}' and '{spellings[1]}' look like 'sd'.")
    if len(spellings) == 1:
        table = table.rename(columns={spellings[0]: "sd"})
    absent = [name for name in (*TEXTS, *NUMBERS) if name not in table]
    for name in table.columns.difference([*TEXTS, *NUMBERS]):
        if "sd" in absent and SPREAD.search(name):
            raise ChildsimError(
                f"{path} has a column '{name}' and no 'sd'. Give the standard deviation over "
                "children as 'sd' (a standard error times the root of n), or remove the column."
            )
        within = [own for own in absent if {*own.split("_")} & {*name.split("_")}]
        for meant in get_close_matches(name, absent, n=1, cutoff=0.7) or within:
            raise ChildsimError(
                f"{path} has a column '{name}' and no '{meant}'. Rename it, or remove it."
            )
    return table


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
