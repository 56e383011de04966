"""How a parameter is declared: once, with its unit, range, meaning and origin."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Origin = Literal["paper", "assumed", "fitted"]


class ParameterGroup(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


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
