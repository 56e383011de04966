"""What a page or a figure may show: public words, the user's own words, and no path.

Transcripts are often filed under the child's name, so files are numbered, as children are.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import PureWindowsPath
from typing import Any

import pandas as pd

from ...agents.roles import CUES
from ...corpora.access.fetching import downloads
from ...corpora.metadata.speakers import is_a_label
from ...corpora.text.sentences import words_of
from ...environment.heard import pieces
from ...parameter import DATA, choices
from ...sim.configuration.config import BUILT_IN_LEARNERS, PATH_KEYS, Config, flatten
from ...sim.storage.results import Results

WITHHELD = "…"
PUBLIC_TABLES = {"human/cdi_words.csv": "word", "animacy.csv": "noun", "topics.csv": "topic"}
PUBLIC_FILES = ("worlds/*.toml", "seeds/*.toml", "caregiver/lexicon.toml", "grammars/*.toml")
# The tables and columns that repeat what the user typed.
TYPED = {
    "conditions": ("design", "condition", "label", "sentence", "target", "other"),
    "design_words": ("design", "word"),
    "trials": ("item",),
    "power": ("condition", "versus"),
    "training": ("outcome",),
    "predictions": ("study", "finding"),
    "estimates": ("parameter",),
    "sentences": ("sentence",),
}
NUMBERED = {
    "corpus": "corpus",
    "probe": "probe",
    "select.children": "child",
    "select.speakers": "speaker",
    "designs": "design",
    "learner": "learner",
}
QUOTED = re.compile(r"“[^“”]*”|(?<![\w'])'\S.*?'(?!\w)")
WORD = re.compile(r"[^\s“”\"()\[\],.;:!?]+")
PATH = re.compile(
    r"(?<![^\s'\"(\[=])(?:[A-Za-z]:|~|\.\.?)?[/\\]\S*[^\s.,:;)'\"]"
    r"|[^\s'\"(\[=]*[\w)]\.(?!\d)[a-z]{2,6}(?<!\.csv)(?<!\.parquet)(?=, line \d)"
)
# Stored notes that name a speaker or a file without quotation marks.
STORED = re.compile(
    r"(?<=taken for adults): .*(?=\.$)|, such as .*,(?= (are counted|were read))"
    r"|(?<=^Skipped):.*| The first is .*, line \d+: .*",
    re.DOTALL,
)


class Privacy:
    """With `show_words`, every word is shown. Files are numbered all the same."""

    def __init__(self, results: Results, show_words: bool = False) -> None:
        self.results, self.show_words = results, show_words
        self.typed = with_stems(" ".join(_typed(results)))
        self.cells, self.config = (
            results.tables.get("cells", pd.DataFrame()),
            flatten(results.config),
        )
        self.aliases = {
            key: _aliases(key, self._values(key))
            for key in {*self.config, *self.cells.columns.intersection(list(Config().settings()))}
        }
        self.everyone = {
            name: new for _, own in sorted(self.aliases.items()) for name, new in own.items()
        }
        names = sorted(self.everyone, key=len, reverse=True)
        paths, bare = (
            "|".join(re.escape(name) for name in names if _is_path(name) == kind) or "(?!)"
            for kind in (True, False)
        )
        # A corpus may be called "speech", so a bare name counts only where a name can stand.
        self.mention = re.compile(
            rf"((?<![\w.-])(?:{paths})|(?:^|(?<=from )|(?<=[=,] )|(?<=['(]))(?:{bare}))"
            r"(?![\w-])(?:[/\\][^,:]*?\.\w{2,6}\b|[/\\][^\s,:]*)?",
            re.IGNORECASE,
        )

    def allows(self, word: str, typed: frozenset[str] = frozenset()) -> bool:
        return self.show_words or all(
            form in self.typed or form in typed or form in public_words() for form in forms_in(word)
        )

    def text(self, prose: str, typed: str = "") -> str:
        """Notes and findings put any word that is not their own in quotation marks."""
        own = with_stems(typed)

        def quotation(quoted: re.Match[str]) -> str:
            inside = WORD.sub(
                lambda w: w[0] if self.allows(w[0], own) else WITHHELD, quoted[0][1:-1]
            )
            return quoted[0][0] + inside + quoted[0][-1]

        prose = self.mention.sub(lambda m: self.everyone.get(m[1].lower(), WITHHELD), prose)
        return QUOTED.sub(quotation, PATH.sub("a file", STORED.sub("", prose)))

    def value(self, key: str, value: Any) -> Any:
        """A parameter's value, or a study's label for it."""
        if isinstance(value, list):
            return [self.value(key, item) for item in value]
        if not isinstance(value, str):
            return value
        if key not in self.aliases:
            return self.text(value)
        if not any(item.lower() in self.aliases[key] for item in _items(key, value)):
            return value
        return ", ".join(self.aliases[key].get(item.lower(), item) for item in _items(key, value))

    def shown(self) -> Results:
        results = self.results
        labels = self.cells.columns.drop("speech", errors="ignore")
        tables = {
            name: table.assign(**{key: self._column(table[key]) for key in labels if key in table})
            for name, table in results.tables.items()
        }
        if results.kind == "words":
            tables["words"] = results.words[results.words["word"].map(self.allows).astype(bool)]
        if "cause" in tables.get("failures", ()) and not self.show_words:
            tables["failures"] = tables["failures"].assign(cause="See failures.csv.")
        elif "cause" in tables.get("failures", ()):
            tables["failures"]["cause"] = tables["failures"]["cause"].map(self.text)
        return replace(
            results,
            tables=tables,
            finding=self.text(results.finding),
            notes=tuple(map(self.text, results.notes)),
            routine=tuple(map(self.text, results.routine)),
            config=self._nested(results.config),
        )

    def _values(self, key: str) -> list[str]:
        value = self.config.get(key, [])
        own = value if isinstance(value, list) else [value]
        levels = self.cells[key].unique() if key in self.cells else ()
        return [value for value in (*levels, *own) if isinstance(value, str)]

    def _column(self, values: pd.Series) -> pd.Series:
        return values.map({value: self.value(str(values.name), value) for value in values.unique()})

    def _nested(self, config: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
        return {
            key: self._nested(value, f"{key}.")
            if isinstance(value, Mapping)
            else self.value(prefix + key, value)
            for key, value in config.items()
        }


def for_others(results: Results, show_words: bool = False) -> Results:
    """The same results, fit to be shown."""
    return Privacy(results, show_words).shown()


def forms_in(text: str) -> frozenset[str]:
    words = words_of(re.sub(r"[^\w'’+\-\s\u0300-\u1fff]", " ", text))
    return frozenset(form for word in words for form in pieces(word))


def with_stems(typed: str) -> frozenset[str]:
    """Whoever typed "stiping" may see "stip" and "stipe"."""
    starts = {form[:end] for form in forms_in(typed) for end in range(1, len(form) + 1)}
    return frozenset(starts | {f"{start}e" for start in starts})


@cache
def public_words() -> frozenset[str]:
    """Those of the word lists that are shipped, and the project's own names for things."""
    tables = [
        pd.read_csv(DATA / name, keep_default_na=False)[c] for name, c in PUBLIC_TABLES.items()
    ]
    files = [file for pattern in PUBLIC_FILES for file in DATA.glob(pattern)]
    lists = [_strings(tomllib.loads(file.read_text("utf-8"))) for file in files]
    numbered = " ".join([*NUMBERED.values(), "file", *Config().settings(), *_built_in_names()])
    return forms_in(" ".join([numbered, *(word for own in (*tables, *lists) for word in own)]))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _strings(part)
    elif isinstance(value, str):
        yield value


def _typed(results: Results) -> Iterator[str]:
    yield from (note for note in results.notes if note.endswith("was taken for a sentence."))
    for name, columns in TYPED.items():
        is_stored = name == "design_words" and name in results.parquet  # a sweep's
        table = getattr(results, name) if is_stored else results.tables.get(name, {})
        yield from (str(cell) for c in columns if c in table for cell in table[c].unique())


@cache
def _built_in_names() -> frozenset[str]:
    groups = [type(group) for _, group in Config() if hasattr(type(group), "model_fields")]
    declared = [
        c for own in groups for f in own.model_fields.values() for c in choices(f.annotation)
    ]
    shipped = [file.stem for file in DATA.glob("*/*.toml")]
    labels = ("built-in", "default", "none", "true", "false", "recordings", "several", "all")
    names = (
        *declared,
        *shipped,
        *labels,
        *downloads(),
        *BUILT_IN_LEARNERS,
        *(c.name for c in CUES),
    )
    return frozenset(str(name).lower() for name in names)


def _aliases(key: str, values: Iterable[str]) -> dict[str, str]:
    """A number for each text that is not built in, under its whole path and its last part."""
    aliases: dict[str, str] = {}
    items = dict.fromkeys(item.lower() for value in values for item in _items(key, value))
    for item in items:
        is_role = key == "select.speakers" and is_a_label(item)
        is_number = key not in (*PATH_KEYS, "select.exclude") and not any(map(str.isalpha, item))
        if not (is_role or item in _built_in_names() or (is_number and key not in NUMBERED)):
            name = PureWindowsPath(item).name or item
            new = f"{NUMBERED.get(key, 'file')} {len(set(aliases.values())) + 1}"
            # A study labels a level by its file's name, and its config gives the whole path.
            aliases[item] = aliases.get(name, new) if name in items else new
            aliases.setdefault(name, aliases[item])
    return aliases


def _items(key: str, value: str) -> list[str]:
    separator = ", " if key in PATH_KEYS else "," if key == "select.exclude" else "[,:;]"
    return [item.strip() for item in re.split(separator, value) if item.strip()]


def _is_path(name: str) -> bool:
    return bool(re.search(r"[/\\]|\.[a-z]", name))
