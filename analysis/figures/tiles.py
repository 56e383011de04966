"""Figures whose panels each stand alone, one journal column wide, so a phone can stack them."""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .style import GREY, WIDTH, StyledFigure

# In inches.
COLUMN, STRIP, MARGIN, AXIS = WIDTH / 2, 0.2, 0.08, 0.46
TITLE_LINE, KEY_LINE = 0.16, 0.145
TITLE_LETTERS, KEY_LETTERS = 50, 51


class Tile(NamedTuple):
    title: str
    key: Sequence[str] = ()  # the labels of its legend, already wrapped
    height: float = 1.6  # of the axes
    left: float = 0.62


def tiles(speech: str, panels: Sequence[Tile]) -> tuple[Figure, list[Axes]]:
    """Two to a row. Laid out by arithmetic, which is several times faster than by constraints."""
    titles = [lines(panel.title, TITLE_LETTERS, 5) for panel in panels]
    above = [TITLE_LINE * _count([title]) + 2 * MARGIN for title in titles]
    below = [p.height + AXIS + KEY_LINE * _count(p.key) + MARGIN for p in panels]
    boxes, top = [], STRIP
    for first in range(0, len(panels), 2):
        row = range(first, min(first + 2, len(panels)))
        top += max(above[n] for n in row)
        boxes += [(COLUMN * (n % 2), top - above[n], COLUMN, above[n] + below[n]) for n in row]
        top += max(below[n] for n in row)
    width = COLUMN * min(len(panels), 2)
    figure, axes = StyledFigure((width, top)), []
    for panel, title, room, (x, y, *_) in zip(panels, titles, above, boxes, strict=True):
        across, bottom = COLUMN - panel.left - 2 * MARGIN, top - y - room - panel.height
        place = ((x + panel.left) / width, bottom / top, across / width, panel.height / top)
        axes.append(figure.add_axes(place))
        axes[-1].set_title(title, x=(MARGIN - panel.left) / across, pad=5)
    said = f"Simulated, on {speech} speech"
    figure.text(MARGIN / width, 1 - MARGIN / top, said, va="top", color=GREY, size="small")
    figure.tiles = [(0, 0, COLUMN, STRIP), *boxes]
    return figure, axes


def key(axes: Axes, handles: Sequence[Any], labels: Sequence[str]) -> None:
    """A tile's legend, under its axes."""
    inches, place = axes.figure.dpi_scale_trans, axes.get_position()
    width, height = inches.inverted().transform(axes.figure.bbox.size)
    corner = (place.x0 * width // COLUMN * COLUMN + MARGIN, place.y0 * height - AXIS)
    axes.legend(
        handles,
        labels,
        loc="upper left",
        bbox_to_anchor=corner,
        bbox_transform=inches,
        fontsize="small",
        borderaxespad=0,
        borderpad=0,
        labelspacing=0.3,
        handlelength=1.9,
        handletextpad=0.5,
    )


def lines(text: str, letters: int = KEY_LETTERS, most: int = 3) -> str:
    return "\n".join(
        textwrap.fill(line, letters, max_lines=most, placeholder="…") for line in text.split("\n")
    )


def _count(texts: Sequence[str]) -> int:
    return sum(text.count("\n") + 1 for text in texts)
