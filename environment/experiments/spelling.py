"""A design file as people type it: other spellings, and keys that stand in the wrong place."""

from collections.abc import Callable, Collection
from typing import Any, get_args

from ...errors import ChildsimError, suggestion
from .schema import Condition, Design, Familiarisation, Part, Participant

KEYS = {"familiarization": "familiarisation", "dialog": "dialogue", "condition": "conditions"}
VALUES = {
    "response": {"look": "looking", "point": "pointing"},
    "gender": {"m": "male", "f": "female"},
    "adult": {"neither": "none", "either": "none"},
}
PARTS = get_args(Part)


def as_meant(written: dict[str, Any]) -> dict[str, Any]:
    design = _keys(written, Design.model_fields, "", Condition.model_fields, "in a [[conditions]]")
    for key in {"taught", "novel"} & design.keys():
        if isinstance(design[key], str):
            design[key] = [word.strip() for word in design[key].split(",")]
    if isinstance(design.get("word_order"), str):
        design["word_order"] = design["word_order"].strip().upper().replace("FREE", "free")
    _expect(design, "window", list, "window = [200, 2000]")
    _expect(design, "conditions", list, "[[conditions]], with two brackets, above each")
    _expect(design, "scenes", dict, "[scenes]")
    items = design.get("items", [])
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ChildsimError('Write \'items\' as items = [{ noun = "ball" }, { noun = "dog" }].')
    if "scenes" in design:
        _once(design["scenes"], "scenes.", lambda name: name.strip().lower())
        design["scenes"] = {name: _scene(name, own) for name, own in design["scenes"].items()}
    if "conditions" in design:
        design["conditions"] = [_condition(n, own) for n, own in enumerate(design["conditions"], 1)]
    return design


def _condition(number: int, written: Any) -> Any:
    if not isinstance(written, dict):
        return written
    where = f"conditions.{number}."
    own = _keys(written, Condition.model_fields, where, Design.model_fields, "above [scenes]")
    said = own.get("sentence")
    if isinstance(said, list) and all(isinstance(line, str) for line in said):
        own["sentence"] = " ".join(line + "." * (line[-1:] not in ".!?") for line in said)
    for side in ("target", "other"):
        if str(own.get("adult")).strip().lower() == str(own.get(side, side)).strip().lower():
            own["adult"] = side
    _expect(own, "onsets", list, "onsets = [0, 300, 650]")
    _expect(own, "familiarisation", dict, 'familiarisation = { scene = "...", speech = ["..."] }')
    if first := own.get("familiarisation"):
        fields = Familiarisation.model_fields
        own["familiarisation"] = _keys(first, fields, f"{where}familiarisation.")
    return own


def _scene(name: str, written: Any) -> Any:
    if not isinstance(written, dict):
        hint = f"'{name}' belongs above [scenes]." * (name.lower() in Design.model_fields)
        raise ChildsimError(hint or f"Write 'scenes.{name}' as {{ boy = \"agent\", ... }}.")
    scene = {}
    for noun, part in written.items():
        where = f"scenes.{name}.{noun}"
        if isinstance(part, dict):
            part = _keys(part, Participant.model_fields, f"{where}.")
        elif str(part).strip().lower() not in PARTS and _spelled(noun) not in ("action", "kind"):
            if noun.lower() in PARTS:
                raise ChildsimError(f'{where}: the noun comes first, as in {part} = "{noun}".')
            raise ChildsimError(
                f"{where} = {str(part)[:60]} is not allowed: a part is one of {', '.join(PARTS)}. "
                "What is done goes under 'action'."
            )
        scene[noun] = part
    return scene


def _keys(
    table: dict[str, Any],
    known: Collection[str],
    where: str,
    others: Collection[str] = (),
    their_place: str = "",
) -> dict[str, Any]:
    _once(table, where, _spelled)
    spelled = {}
    for typed, value in table.items():
        key = _spelled(typed)
        if key not in known:
            hint = f" It belongs {their_place}." if key in others and f"{key}s" not in known else ""
            hint = hint or suggestion(key, known) or f" The keys are {', '.join(known)}."
            raise ChildsimError(f"Unknown key '{where}{typed}'.{hint}")
        spelled[key] = VALUES.get(key, {}).get(str(value).strip().lower(), value)
    return spelled


def _once(table: dict[str, Any], where: str, spelled: Callable[[str], str]) -> None:
    seen = set()
    for typed in table:
        if (key := spelled(typed)) in seen:
            raise ChildsimError(f"'{where}{typed}' stands twice; letter case does not count.")
        seen.add(key)


def _spelled(typed: str) -> str:
    key = typed.strip().lower().replace("-", "_").replace(" ", "_")
    return KEYS.get(key, key)


def _expect(table: dict[str, Any], key: str, kind: type, example: str) -> None:
    if key in table and not isinstance(table[key], kind):
        raise ChildsimError(f"Write '{key}' as {example}.")
