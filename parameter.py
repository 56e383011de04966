"""How a parameter is declared: once, with its unit, range, meaning and origin."""

import re
import tomllib
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from .errors import ChildsimError

Origin = Literal["paper", "assumed", "fitted"]
DATA = Path(__file__).parent / "environment" / "data"
FITTED = tomllib.loads((DATA / "fitted.toml").read_text("utf-8"))["set"]
DOTTED_THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}\.\d{3}")


class MaybeThousands(float):
    """A number written as 100.000, which in much of the world is a hundred thousand."""


def toml_float(written: str) -> float:
    """No program writes a final 0, so a saved 85.125 is never in doubt."""
    doubtful = DOTTED_THOUSANDS.fullmatch(written) and written.endswith("0")
    return MaybeThousands(written) if doubtful else float(written)


def check_thousands(value: object, name: str, highest: float) -> None:
    """Refuse 100.000 for a quantity that can reach a thousand."""
    written = f"{value:.3f}" if isinstance(value, MaybeThousands) else value
    if isinstance(written, str) and DOTTED_THOUSANDS.fullmatch(written.strip()) and highest >= 1000:
        raise ChildsimError(
            f"{name} = {written} can be read in two ways. "
            f"Write {written.replace('.', '')} or {float(written):.4g}."
        )


class ParameterGroup(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _as_declared(cls, value: Any, info: ValidationInfo) -> Any:
        """A choice may be typed in any case, and a numbered one as text."""
        name = str(info.field_name)
        if (highest := bounds(cls, name)[1]) < float("inf"):
            check_thousands(value, name, highest)
        declared = choices(cls.model_fields[name].annotation)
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
