"""Choosing speakers, children and ages within a corpus, as users type the choice."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from ..corpora.metadata.selection import Selection
from ..parameter import ParameterGroup, parameter
from ..validation import validate

OLDEST = 240


def items(value: Any) -> Any:
    """A list, one item, or items typed as "21,25" or "8:36"."""
    if isinstance(value, str):
        return [item.strip() for item in re.split(r"[,:;]", value) if item.strip()]
    return [value] if isinstance(value, int | float) else value


def _paths(value: Any) -> Any:
    """Only commas separate them, since a path may hold a colon."""
    return [path for path in value.split(",") if path.strip()] if isinstance(value, str) else value


def _two_ends(value: Any) -> Any:
    months = items(re.sub(r"(?<=\d)\s*[-–]\s*", ":", value) if isinstance(value, str) else value)
    if not isinstance(months, list | tuple) or len(months) not in (0, 2):
        raise ValueError(f"A range of months is two ages, such as 8:36, not {value}")
    return months


def _in_order(months: tuple[int, ...]) -> tuple[int, ...]:
    if months and months[0] > months[1]:
        raise ValueError(f"The months {months[0]}:{months[1]} end before they start")
    return months


Month = Annotated[int, Field(ge=0, le=OLDEST)]
Span = Annotated[tuple[Month, ...], BeforeValidator(_two_ends), AfterValidator(_in_order)]
Names = Annotated[tuple[str, ...], BeforeValidator(items)]
Paths = Annotated[tuple[str, ...], BeforeValidator(_paths)]


class SelectParameters(ParameterGroup):
    speakers: Names = parameter((), "Keep only these speakers of a corpus, by code or role")
    children: Names = parameter((), "Keep only speech to these children of a corpus")
    ages: Span = parameter((), "Keep only speech from this range of ages", unit="months")
    exclude: Paths = parameter((), "Leave out the files or folders of a corpus with these names")

    def selection(self) -> Selection:
        ages = (self.ages[0], self.ages[1]) if self.ages else None
        return Selection(self.speakers, self.children, ages, self.exclude)


def select(
    speakers: list[str] | None,
    children: list[str] | None,
    ages: str | None,
    exclude: list[str] | None = None,
) -> Selection:
    typed = {"speakers": ",".join(speakers or []), "children": ",".join(children or [])}
    return validate(
        SelectParameters, typed | {"ages": ages or (), "exclude": exclude or ()}
    ).selection()
