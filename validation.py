"""Turning what a user typed into a checked object, or into one line that says what is wrong."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from .errors import ChildsimError, suggestion

Model = TypeVar("Model", bound=BaseModel)


def validate(model: type[Model], values: Mapping[str, Any], file: Path | None = None) -> Model:
    try:
        return model.model_validate(_fold_keys(model, values))
    except ValidationError as failure:
        # A misspelt key also makes the right one missing, and the misspelling is the cause.
        errors = sorted(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        message = _explain(model, errors)
    except ChildsimError as error:
        message = str(error)
    raise ChildsimError(f"{file}: {message}" if file else message)


def keys_of(model: type[BaseModel], prefix: str = "") -> list[str]:
    keys = []
    for name, field in model.model_fields.items():
        inner = _inner_model(field.annotation)
        keys += keys_of(inner, f"{prefix}{name}.") if inner else [prefix + name]
    return keys


def _explain(model: type[BaseModel], errors: list[Any]) -> str:
    error, known = errors[0], keys_of(model)
    steps = [step for step in error["loc"] if not _names_a_type(step)]
    key = ".".join(str(step + 1) if isinstance(step, int) else step for step in steps)
    if error["type"] == "extra_forbidden":
        plain = ".".join(step for step in steps if isinstance(step, str))
        by_last_word = [name for name in known if name.rsplit(".")[-1] == steps[-1]]
        hint = f" Did you mean '{by_last_word[0]}'?" if by_last_word else suggestion(plain, known)
        if entry := _entry_model(model, steps[0]):
            hint = suggestion(steps[-1], entry.model_fields)
        return f"Unknown key '{key}'.{hint}"
    if error["type"] == "missing":
        return f"'{key}' is missing."
    if error["type"] == "value_error":
        return str(error["ctx"]["error"]).rstrip(".") + "." * (error["msg"][-1] != "?")
    if error["type"] == "too_long":
        most, given = error["ctx"]["max_length"], len(error["input"])
        return f"'{key}' has {given:,} entries, over the limit of {most:,}."
    if error["type"] in ("too_short", "string_too_short"):
        return f"'{key}' is empty."
    alternatives = [e["msg"] for e in errors if e["loc"][: len(steps)] == tuple(steps)]
    wanted = " or ".join(dict.fromkeys(m.removeprefix("Input should be ") for m in alternatives))
    verb = "should be " * error["msg"].startswith("Input should be ")
    return f"{key} = {str(error['input'])[:60]} is not allowed: it {verb or 'fails: '}{wanted}."


def _names_a_type(step: str | int) -> bool:
    return isinstance(step, str) and "[" in step


def _entry_model(model: type[BaseModel], name: str) -> type[BaseModel] | None:
    """What each entry is, of a table whose keys are the user's own."""
    field = model.model_fields.get(name)
    return (
        _inner_model(field.annotation) if field and get_origin(field.annotation) is dict else None
    )


def _inner_model(annotation: Any) -> type[BaseModel] | None:
    for candidate in (annotation, *get_args(annotation)):
        if isinstance(candidate, type) and issubclass(candidate, BaseModel):
            return candidate
    return None


def _fold_keys(model: type[BaseModel], values: Any) -> Any:
    """Field names may be typed in any case. Users' own names, such as scenes', are left alone."""
    if isinstance(values, list | tuple):
        return [_fold_keys(model, value) for value in values]
    if not isinstance(values, Mapping):
        return values
    folded = {}
    for key, value in values.items():
        field = model.model_fields.get(name := key.strip().lower())
        inner = _inner_model(field.annotation) if field else None
        if name in folded:
            raise ChildsimError(f"'{name}' stands twice; letter case does not count.")
        if inner and _entry_model(model, name) and isinstance(value, Mapping):
            folded[name] = {own: _fold_keys(inner, entry) for own, entry in value.items()}
        else:
            folded[name] = _fold_keys(inner, value) if inner else value
    return folded
