"""World files (a hierarchy and its true lexicon) and seed lexicons (what a child starts with)."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ...corpora.files import read_toml
from ...errors import ChildsimError, suggestion
from ...parameter import DATA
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


@dataclass(frozen=True)
class SeedLexicon:
    nouns: Mapping[str, int]
    verbs: Mapping[str, int]


def load_world(name_or_path: str | Path) -> World:
    path = _locate(name_or_path, "worlds", "world")
    with _opened(path, ("name", "concepts", "nouns", "verbs", "modifiers", "closed_slots")) as data:
        concepts = _table(data.get("concepts", {}), "[concepts]")
        if not concepts:
            raise ChildsimError("a world needs a [concepts] table.")
        hierarchy = Hierarchy(
            {name: _concept(name, concept) for name, concept in concepts.items()},
            closed_slots=bool(_flag(data.get("closed_slots"), "closed_slots")),
        )
        return World(
            str(data.get("name", path.stem)),
            hierarchy,
            _senses(data, "nouns", hierarchy),
            _senses(data, "verbs", hierarchy),
            frozenset(_names(data.get("modifiers", []), "modifiers")),
        )


def load_seed_lexicon(name_or_path: str | Path, hierarchy: Hierarchy) -> SeedLexicon:
    path = _locate(name_or_path, "seeds", "seed lexicon")
    with _opened(path, ("name", "nouns", "verbs")) as data:
        nouns, verbs = _senses(data, "nouns", hierarchy), _senses(data, "verbs", hierarchy)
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


@contextmanager
def _opened(path: Path, keys: Sequence[str]) -> Iterator[dict[str, Any]]:
    """The file's top-level table. Whatever is then found wrong is reported with the file."""
    data = read_toml(path)
    try:
        yield _table(data, "the file", keys)
    except ChildsimError as error:
        raise ChildsimError(f"{path}: {error}") from None


def _name(value: object, where: str) -> str:
    if not isinstance(value, str) or not value.strip() or not value.strip().isprintable():
        raise ChildsimError(f"{where} needs a name in quotes, not {value!r}.")
    return normalize("NFC", value).strip().lower()


def _names(value: object, where: str) -> list[str]:
    return [_name(item, where) for item in (value if isinstance(value, list) else [value])]


def _flag(value: object, where: str) -> bool | None:
    if value is not None and not isinstance(value, bool):
        raise ChildsimError(f"{where} must be true or false, without quotes.")
    return value


def _table(value: object, where: str, keys: Sequence[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ChildsimError(f"{where} must be a table, not {value!r}.")
    table = {}
    for written, item in value.items():
        key = _name(written, where)
        if key in table:
            raise ChildsimError(f"'{key}' stands twice in {where}; letter case does not count.")
        if keys is not None and key not in keys:
            raise ChildsimError(f"{where} has the unknown key '{key}'.{suggestion(key, keys)}")
        table[key] = item
    return table


def _concept(name: str, value: object) -> Concept:
    where = f"concept '{name}'"
    if "/" in name:
        raise ChildsimError(f"{where} holds a slash, which separates the concepts of a path.")
    fields = _table(value, where, ("is_a", "animate", "slots", "required"))
    slots = _table(fields.get("slots", {}), f"slots of {where}")
    return Concept(
        _name(fields["is_a"], f"is_a of {where}") if "is_a" in fields else None,
        _flag(fields.get("animate"), f"animate of {where}"),
        {slot: _name(filler, f"slot '{slot}' of {where}") for slot, filler in slots.items()},
        _names(fields.get("required", []), f"required of {where}"),
    )


def _senses(data: Mapping[str, Any], section: str, hierarchy: Hierarchy) -> Senses:
    lexicon = {}
    for word, value in _table(data.get(section, {}), f"[{section}]").items():
        where = f"'{word}' in [{section}]"
        names = _names(value, where)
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
