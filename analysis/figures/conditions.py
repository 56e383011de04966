"""What the figures of trials share: which conditions stand together, and what each is called."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import pandas as pd
from matplotlib.axes import Axes

from ...sim.storage.results import Results
from ..display.wording import MEASURES, chose_designs, conditions_of, main_designs
from .style import GREY
from .tiles import lines

Panel = TypeVar("Panel")
MOST_TOGETHER, ON_A_SHEET, MOST_SHEETS = 4, 6, 4
END: dict[str, Any] = {"color": GREY, "size": "small", "style": "italic", "zorder": 5}


def groups(results: Results, design: str = "") -> list[pd.DataFrame]:
    """Conditions that show the same two scenes. Of a design that nobody chose, the first group."""
    conditions, found = conditions_of(results), []
    for name in [design] if design else main_designs(results):
        own = conditions[conditions["design"] == name]
        alike = [
            rows.iloc[first : first + MOST_TOGETHER]
            for _, rows in own.groupby(["target", "other"], sort=False)
            for first in range(0, len(rows), MOST_TOGETHER)
        ]
        found += alike if design or chose_designs(results) else alike[:1]
    return found


def sheets(name: str, panels: Sequence[Panel]) -> Iterator[tuple[str, Sequence[Panel]]]:
    for sheet, first in enumerate(range(0, len(panels), ON_A_SHEET)[:MOST_SHEETS], 1):
        yield name + f"-{sheet}" * (sheet > 1), panels[first : first + ON_A_SHEET]


def left_out(results: Results, name: str, shown: Sequence[pd.DataFrame]) -> str:
    """For a caption: how to see the conditions that no sheet holds."""
    more = len(conditions_of(results)) - sum(map(len, shown[: ON_A_SHEET * MOST_SHEETS]))
    how = f'childsim.plot(FOLDER, "{name}:DESIGN") draws any design'
    return f" {more} more conditions are not drawn here; {how}." * (more > 0)


def heading(condition: Any) -> str:
    return (
        f"{condition.topic.capitalize()} ({condition.design})"
        if condition.topic
        else str(condition.design)
    )


def share(condition: Any) -> str:
    return f"Share of {MEASURES[condition.response]}"


def adult_mark(condition: Any, arrows: str = "↑↓") -> str:
    marks = {"target": arrows[0], "other": arrows[1], "none": "either"}
    return f" (adult:\N{NO-BREAK SPACE}{marks[condition.adult]})" if condition.adult else ""


def name_ends(axes: Axes, condition: Any) -> None:
    """Which scene lies above chance, and which below."""
    for height, align, text in (
        (0.995, "top", f"↑ {condition.target}"),
        (0.015, "bottom", f"↓ {condition.other}"),
    ):
        axes.text(0.015, height, lines(text, 48, 2), transform=axes.transAxes, va=align, **END)
