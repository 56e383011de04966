"""The parameters and the built-in designs as tables, from their one declaration."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import BaseModel

from ...environment.experiments import builtin_designs, load_designs
from ...parameter import bounds, choices
from ...sim.configuration.config import Config

# What most users change. Every list of the parameters opens with these, in this order.
MAIN = (
    "recovery.account",
    "input.utterances_per_month",
    "learner",
    "roles.feedback",
    "children",
    "seed",
    "months",
    "ages",
    "corpus",
    "designs",
    "roles.cues_off",
    "meanings.seed_lexicon",
)


def parameters() -> pd.DataFrame:
    columns = ["key", "default", "unit", "range", "origin", "meaning"]
    table = pd.DataFrame(_declared(Config), columns=columns).set_index("key")
    table = pd.concat([table.loc[list(MAIN)], table.drop(list(MAIN))]).reset_index()
    return table.assign(main=table["key"].isin(MAIN))


def designs() -> pd.DataFrame:
    rows = [
        (design.name, design.description, ", ".join(c.name for c in design.conditions))
        for design in load_designs(builtin_designs())
    ]
    return pd.DataFrame(rows, columns=["design", "description", "conditions"])


def _declared(group: type[BaseModel], prefix: str = "") -> Iterator[tuple[str, ...]]:
    for name, field in group.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from _declared(type(field.default), f"{name}.")
            continue
        extra: Any = field.json_schema_extra
        low, high = bounds(group, name)
        allowed = ", ".join(map(str, choices(field.annotation)))
        if np.isfinite(high):
            allowed = f"{written(low)} to {written(high)}"
        default, meaning = written(field.default), str(field.description)
        yield prefix + name, default, extra["unit"], allowed, extra["origin"], meaning


def written(value: object, *, paths: bool = False) -> str:
    """As it would be typed. Of `paths`, only the last name."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return np.format_float_positional(value, trim="-")
    if isinstance(value, list | tuple):
        return ",".join(written(item, paths=paths) for item in value)
    return Path(str(value)).name if paths else str(value)
