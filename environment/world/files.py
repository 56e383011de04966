"""World files (a hierarchy and its true lexicon) and seed lexicons (what a child starts with)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, StrictBool

from ...corpora.access.files import read_toml
from ...errors import ChildsimError, suggestion, within
from ...parameter import DATA
from ...validation import validate
from .hierarchy import Concept, Hierarchy

MAX_BYTES = 5_000_000

Senses = Mapping[str, tuple[int, ...]]  # a lower-case lemma's concepts, commonest first


@dataclass(frozen=True)
class World:
    name: str
    hierarchy: Hierarchy
    nouns: Senses
    verbs: Senses
    modifiers: frozenset[str] = frozenset()
    causatives: tuple[int, ...] = ()  # actions whose patient then moves or changes by itself


@dataclass(frozen=True)
class SeedLexicon:
    nouns: Mapping[str, int]
    verbs: Mapping[str, int]


def _name(written: str) -> str:
    if not written.strip() or not written.strip().isprintable():
        raise ValueError(f"{written!r} is no name")
    return normalize("NFC", written).strip().lower()


def _named_once(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    for name, count in Counter(map(_name, table)).items():
        if count > 1:
            raise ValueError(f"'{name}' stands twice; letter case does not count")
    return {_name(key): value for key, value in table.items()}


Name = Annotated[str, AfterValidator(_name)]
Names = Annotated[list[Name], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]
Words = Annotated[dict[str, Names], BeforeValidator(_named_once)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class _ConceptEntry(_Table):
    is_a: Name | None = None
    animate: StrictBool | None = None
    slots: Annotated[dict[str, Name], BeforeValidator(_named_once)] = {}
    required: Names = []


class _LexiconFile(_Table):
    name: str = ""
    nouns: Words = {}
    verbs: Words = {}


class _WorldFile(_LexiconFile):
    concepts: Annotated[dict[str, _ConceptEntry], BeforeValidator(_named_once)]
    modifiers: Names = []
    causatives: Names = []
    closed_slots: StrictBool = False


def load_world(name_or_path: str | Path) -> World:
    path = _locate(name_or_path, "worlds", "world")
    file = validate(_WorldFile, read_toml(path), path)
    with within(str(path)):
        for name in filter(lambda name: "/" in name, file.concepts):
            raise ChildsimError(
                f"concept '{name}' holds a slash, which separates the concepts of a path."
            )
        concepts = {name: Concept(**dict(entry)) for name, entry in file.concepts.items()}
        hierarchy = Hierarchy(concepts, closed_slots=file.closed_slots)
        nouns, verbs = _senses(file, "nouns", hierarchy), _senses(file, "verbs", hierarchy)
        for name in set(file.causatives) - set(hierarchy.names):
            raise ChildsimError(f"causatives names the unknown concept '{name}'.")
    causatives = tuple(hierarchy.numbers[name] for name in file.causatives)
    modifiers = frozenset(file.modifiers)
    return World(file.name or path.stem, hierarchy, nouns, verbs, modifiers, causatives)


def load_seed_lexicon(name_or_path: str | Path, hierarchy: Hierarchy) -> SeedLexicon:
    path = _locate(name_or_path, "seeds", "seed lexicon")
    file = validate(_LexiconFile, read_toml(path), path)
    with within(str(path)):
        nouns, verbs = _senses(file, "nouns", hierarchy), _senses(file, "verbs", hierarchy)
        if not nouns and not verbs:
            raise ChildsimError("a seed lexicon needs a word under [nouns] or [verbs].")
        return SeedLexicon(_single(nouns), _single(verbs))


def _locate(name_or_path: str | Path, folder: str, what: str) -> Path:
    built_in = {path.stem: path for path in sorted((DATA / folder).glob("*.toml"))}
    path = built_in.get(str(name_or_path).lower(), Path(name_or_path))
    try:
        size = path.stat().st_size
    except (OSError, ValueError):
        raise ChildsimError(
            f"No {what} '{name_or_path}': give a TOML file or one of {', '.join(built_in)}."
        ) from None
    if size > MAX_BYTES:
        raise ChildsimError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB for a {what}.")
    return path


def _senses(file: _LexiconFile, section: str, hierarchy: Hierarchy) -> Senses:
    lexicon = {}
    for word, names in getattr(file, section).items():
        where = f"'{word}' in [{section}]"
        if not names:
            raise ChildsimError(f"{where} has no concept.")
        for name in names:
            if name not in hierarchy.numbers:
                raise ChildsimError(
                    f"{where} names the unknown concept '{name}'."
                    + suggestion(name, hierarchy.names)
                )
            if hierarchy.is_action[hierarchy.numbers[name]] != (section == "verbs"):
                kind = "a thing" if section == "verbs" else "an action"
                raise ChildsimError(f"{where} names '{name}', which is {kind}.")
        lexicon[word] = tuple(hierarchy.numbers[name] for name in dict.fromkeys(names))
    return lexicon


def _single(lexicon: Senses) -> dict[str, int]:
    for word, senses in lexicon.items():
        if len(senses) > 1:
            raise ChildsimError(f"the seed word '{word}' may have one concept only.")
    return {word: senses[0] for word, senses in lexicon.items()}
