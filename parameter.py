"""How a parameter is declared: once, with its unit, range, meaning and origin."""

import tomllib
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

Origin = Literal["paper", "assumed", "fitted"]
DATA = Path(__file__).parent / "environment" / "data"
FITTED = tomllib.loads((DATA / "fitted.toml").read_text("utf-8"))["set"]


class ParameterGroup(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _as_declared(cls, value: Any, info: ValidationInfo) -> Any:
        """A choice may be typed in any case, and a numbered one as text."""
        declared = choices(cls.model_fields[str(info.field_name)].annotation)
        by_text = {str(choice).lower(): choice for choice in declared}
        return by_text.get(value.strip().lower(), value) if isinstance(value, str) else value


def choices(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for inner in get_args(annotation) for choice in choices(inner)]


def parameter(
    default: Any,
    meaning: str,
    *,
    unit: str = "",
    origin: Origin = "assumed",
    low: float | None = None,
    high: float | None = None,
) -> Any:
    return Field(
        default,
        description=meaning,
        ge=low,
        le=high,
        json_schema_extra={"unit": unit, "origin": origin},
    )


def fitted(key: str, meaning: str, *, unit: str = "", low: float, high: float) -> Any:
    """A parameter whose default is what `childsim fit --defaults` found."""
    return parameter(FITTED[key], meaning, unit=unit, origin="fitted", low=low, high=high)


def bounds(group: type[BaseModel], name: str) -> tuple[float, float]:
    limits = group.model_fields[name].metadata
    low = max((limit.ge for limit in limits if hasattr(limit, "ge")), default=-float("inf"))
    high = min((limit.le for limit in limits if hasattr(limit, "le")), default=float("inf"))
    return low, high
