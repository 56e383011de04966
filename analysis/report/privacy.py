"""A report is mailed, so it holds no folder, no line of a transcript and no name from one.

Transcripts are often filed under the child's name, so corpora are numbered, as children are.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

import pandas as pd

from ...corpora.fetching import downloads
from ...sim.config import PATH_KEYS, flatten
from ...sim.results import Results

ROOT = r"(?:[A-Za-z]:|~)?[/\\]"
KNOWN_FOLDER = re.compile(rf"(?:^|(?<=, )){ROOT}(?:(?!, {ROOT}).)*[/\\]")  # may hold spaces
ANY_FOLDER = re.compile(rf"(?<![^\s'\"(\[=]){ROOT}(?:[^\s/\\'\"]+[/\\])+")
QUOTATION = re.compile(r" The first is .*, line \d+: .*", re.DOTALL)  # of a line left unparsed
# Where notes, those of stored results included, name a speaker or a transcript's file.
NAMING = re.compile(r"(?<=taken for adults): .*(?=\.$)|, such as .*,(?= (are counted|were read))")
SKIPPED = re.compile(r"Skipped: .*", re.DOTALL)
NUMBERED = {
    "corpus": "corpus",
    "probe": "probe",
    "select.children": "child",
    "select.speakers": "speaker",
}
NOBODY = re.compile(
    "built-in|default|mot|fat|inv|mother|father|grandmother|grandfather|investigator|adult"
)


def for_others(results: Results) -> Results:
    """The same results, fit to be shown."""
    if results.kind == "words":
        results = _without_names(results)
    config, cells = flatten(results.config), results.tables.get("cells", pd.DataFrame())
    given = {
        key: [*(cells[key].astype(str) if key in cells else ()), *_listed(config.get(key, []))]
        for key in {*PATH_KEYS, *NUMBERED}
    }
    aliases = {key: _aliases(key, given[key]) for key in NUMBERED}
    files = _file_names({key: given[key] for key in PATH_KEYS if key not in NUMBERED}, cells)
    everyone = {name: alias for names in aliases.values() for name, alias in names.items()}
    # A corpus may be called "speech", so its name counts only where a name can stand.
    listed = "|".join(map(re.escape, sorted(everyone, key=len, reverse=True))) or "(?!)"
    mention = re.compile(rf"(?:^|(?<=from )|(?<=[=,] )|(?<=['(]))({listed})(?![\w-])", re.I)

    def cleaned(text: str) -> str:
        text = mention.sub(lambda found: everyone.get(found[1].lower(), "(withheld)"), text)
        for path in sorted(files, key=len, reverse=True):
            text = text.replace(path, files[path])
        return ANY_FOLDER.sub("", text)

    def column(values: pd.Series) -> pd.Series:
        return values.map({value: shown(str(values.name), value) for value in values.unique()})

    def shown(key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [shown(key, item) for item in value]
        if key in aliases:
            return ", ".join(aliases[key].get(item.lower(), item) for item in _items(key, value))
        return cleaned(value) if isinstance(value, str) else value

    labels = {*cells.columns.drop("speech", errors="ignore"), "cause"}
    tables = {
        name: table.assign(**{key: column(table[key]) for key in labels & set(table)})
        for name, table in results.tables.items()
    }
    values = {key: shown(key, config[key]) for key in given if key in config}
    return replace(
        results,
        tables=tables,
        finding=cleaned(results.finding),
        notes=tuple(cleaned(_unquoted(note)) for note in results.notes),
        routine=tuple(cleaned(_unquoted(note)) for note in results.routine),
        config=_with(results.config, values),
    )


def _without_names(results: Results) -> Results:
    """Stored results may not say which words are names. Those from files then show no word."""
    words, finding = results.words, results.finding
    if "names" in results.tables:
        words = words[~words["word"].isin(results.names["word"])]
    elif not any("taken for a sentence" in note for note in results.notes):
        words = words.assign(word=[f"word {n + 1}" for n in pd.factorize(words["word"])[0]])
        finding = re.sub(r" The (noun|verb) '.*", "", finding)
    return replace(results, tables={**results.tables, "words": words}, finding=finding)


def _unquoted(note: str) -> str:
    return SKIPPED.sub("Skipped a file.", NAMING.sub("", QUOTATION.sub("", note)))


def _aliases(key: str, values: Iterable[str]) -> dict[str, str]:
    """A number for each, in the order of the cells, under its whole path and its last part."""
    aliases: dict[str, str] = {}
    for item in dict.fromkeys(item.lower() for value in values for item in _items(key, value)):
        if not NOBODY.fullmatch(item) and item not in downloads():
            alias = aliases.setdefault(item, f"{NUMBERED[key]} {len(set(aliases.values())) + 1}")
            aliases.setdefault(PureWindowsPath(item).name or item, alias)
    return aliases


def _items(key: str, value: object) -> list[str]:
    separator = ", " if key in PATH_KEYS else "[,:;]"
    return [item.strip() for item in re.split(separator, str(value)) if item.strip()]


def _file_names(paths: Mapping[str, list[str]], cells: pd.DataFrame) -> dict[str, str]:
    """What to write for each level of a study that is a path, and nothing for each folder."""
    names: dict[str, str] = {}
    for key, values in paths.items():
        names |= _distinct(cells[key].astype(str)) if key in cells else {}
        names |= {folder: "" for path in values for folder in KNOWN_FOLDER.findall(path)}
    return names


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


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
