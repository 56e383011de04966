"""A report is mailed, so it names the files that were read, and never their folders."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from ...sim.config import PATH_KEYS, flatten
from ...sim.results import Results

ROOT = r"(?:[A-Za-z]:|~)?[/\\]"
KNOWN_FOLDER = re.compile(rf"(?:^|(?<=, )){ROOT}(?:(?!, {ROOT}).)*[/\\]")  # may hold spaces
ANY_FOLDER = re.compile(rf"(?<![^\s'\"(\[=]){ROOT}(?:[^\s/\\'\"]+[/\\])+")
QUOTATION = re.compile(r" The first is .*, line \d+: .*", re.DOTALL)  # of a line left unparsed


def for_others(results: Results) -> Results:
    """The same results, with no folder in their text and no line of a transcript."""
    config = flatten(results.config)
    paths = {key: config[key] for key in PATH_KEYS if key in config}
    cells = results.tables.get("cells", pd.DataFrame())
    levels = {key: _distinct(cells[key].astype(str)) for key in PATH_KEYS if key in cells}
    names = {path: name for level in levels.values() for path, name in level.items()}
    for value in [*paths.values(), *names]:
        for path in value if isinstance(value, list) else [value]:
            names |= dict.fromkeys(KNOWN_FOLDER.findall(path), "")

    def cleaned(text: Any) -> Any:
        if isinstance(text, list):
            return [cleaned(item) for item in text]
        for path in sorted(names, key=len, reverse=True):
            text = text.replace(path, names[path])
        return ANY_FOLDER.sub("", text)

    tables = {
        name: table.assign(
            **{
                column: table[column].map(cleaned)
                for column in (*levels, "cause")
                if column in table
            }
        )
        for name, table in results.tables.items()
    }
    return replace(
        results,
        tables=tables,
        finding=cleaned(results.finding),
        notes=tuple(cleaned(QUOTATION.sub("", note)) for note in results.notes),
        config=_with(results.config, {key: cleaned(value) for key, value in paths.items()}),
    )


def _with(config: Mapping[str, Any], values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    return {
        key: _with(value, values, f"{key}.")
        if isinstance(value, Mapping)
        else values.get(prefix + key, value)
        for key, value in config.items()
    }


def _distinct(levels: Iterable[str]) -> dict[str, str]:
    """Two levels of a study stay two, even if their files have one name."""
    names = pd.Series({level: KNOWN_FOLDER.sub("", level) for level in levels})
    repeats = names.groupby(names).cumcount()
    return names.where(repeats == 0, names + " (" + (repeats + 1).astype(str) + ")").to_dict()
