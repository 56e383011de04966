"""Result tables as CSV that a spreadsheet cannot mistake for formulas."""

from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# Text that already opens with apostrophes before a sign gets one more, so loading undoes it.
FORMULA = r"^('*[=+\-@\t\r])"
ESCAPED = r"^'('*[=+\-@\t\r])"


def write_csv(table: pd.DataFrame, file: Path | TextIO, *, header: bool = True) -> None:
    escaped = {name: _escape(table[name]) for name in text_columns(table)}
    safe = table.assign(**escaped)
    safe.columns = pd.Index(table.columns.astype(str)).str.replace(FORMULA, r"'\1", regex=True)
    safe.to_csv(file, index=False, header=header, lineterminator="\n")


def read_csv(path: Path, text: list[str]) -> pd.DataFrame:
    """A table that `write_csv` wrote. `text` names its text columns, where "nan" is a word."""
    table = pd.read_csv(
        path,
        dtype=dict.fromkeys(text, str),
        keep_default_na=False,
        na_values=[""],
    )
    table.columns = table.columns.str.replace(ESCAPED, r"\1", regex=True)
    return table.assign(
        **{name: table[name].fillna("").str.replace(ESCAPED, r"\1", regex=True) for name in text}
    )


def text(names: Sequence[str], rows: NDArray[np.integer]) -> pd.Series:
    """A column of text, without a Python object for each row."""
    return pd.Series(names, dtype=str).take(rows).reset_index(drop=True)


def text_columns(table: pd.DataFrame) -> list[str]:
    return [name for name in table.columns if not pd.api.types.is_numeric_dtype(table[name])]


def _escape(column: pd.Series) -> pd.Series:
    codes, values = pd.factorize(column)
    texts = pd.Series([value if isinstance(value, str) else None for value in values], dtype=object)
    escaped = texts.str.replace(FORMULA, r"'\1", regex=True).where(texts.notna(), list(values))
    if escaped.tolist() == list(values):
        return column
    return pd.Series(escaped.reindex(codes).to_numpy(), index=column.index)
