"""What every figure shares: the style, the colours, and the word on what speech it came from."""

import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any, NamedTuple

import matplotlib
import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from ..outcomes.statistics import CHANCE

# Seaborn's colour-blind palette, reordered so that the first few differ most.
COLOURS = [sns.color_palette("colorblind").as_hex()[i] for i in (0, 3, 2, 4, 1, 9, 5, 7)]
MARKERS = "osD^vPX*"
DASHES: list[Any] = ["-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1))]
INK, GREY = "#222222", "#767676"
WIDTH, DPI = 7.2, 200  # inches: two columns of a journal

STYLE: dict[Any, Any] = {
    **sns.axes_style("ticks"),
    **sns.plotting_context("paper", font_scale=0.95),
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.formatter.useoffset": False,
    "font.sans-serif": ["DejaVu Sans", "Arial", "sans-serif"],
    "legend.frameon": False,
    "lines.linewidth": 1.5,
    "savefig.dpi": DPI,
    "svg.fonttype": "none",
    "svg.hashsalt": "childsim",
    "text.parse_math": False,
    "text.usetex": False,
}


class Plot(NamedTuple):
    name: str  # also the name of its files
    caption: str
    figure: Figure


@contextmanager
def style() -> Iterator[None]:
    """Make figures inside this. It leaves the user's own matplotlib settings as they were."""
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        # The SVG keeps words as text, so a script that the font lacks is still right there.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


class StyledFigure(Figure):
    """Keeps its style wherever it is saved, and shows itself in a notebook without pyplot."""

    # Parts that can be stacked on a narrow page: left, top, width and height, in inches.
    tiles: Sequence[tuple[float, float, float, float]] = ()

    def savefig(self, *args: Any, **options: Any) -> None:
        with style():
            super().savefig(*args, **options)

    def _repr_png_(self) -> bytes:
        picture = BytesIO()
        self.savefig(picture, format="png", dpi=DPI * 0.6)
        return picture.getvalue()


def canvas(
    speech: str,
    panels: int = 1,
    *,
    columns: int = 3,
    height: float = 3.0,
    width: float = WIDTH,
    **subplots: Any,
) -> tuple[Figure, list[Axes]]:
    """A figure of `panels` axes, each row `height` inches tall, that says what `speech` it is."""
    columns = min(columns, panels)
    rows = -(-panels // columns)
    figure = StyledFigure((width, rows * height), layout="constrained")
    axes = list(np.ravel(figure.subplots(rows, columns, squeeze=False, **subplots)))
    for spare in range(panels, len(axes)):
        axes[spare].remove()
        axes[spare - columns].xaxis.set_tick_params(labelbottom=True)
    if speech:
        said = f"Simulated, on {speech} speech"
        figure.suptitle(said, x=0.995, ha="right", color=GREY, size="small")
    return figure, axes[:panels]


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def dashes(index: int) -> Any:
    return DASHES[index % len(DASHES)]


def marker(index: int) -> str:
    return MARKERS[index % len(MARKERS)]


def chance_line(axes: Axes, level: float = CHANCE, *, upright: bool = False) -> None:
    draw = axes.axvline if upright else axes.axhline
    draw(level, color=GREY, linestyle=":", linewidth=1, zorder=1)


def whole_ticks(axis: Axis, most: int = 6) -> None:
    axis.set_major_locator(MaxNLocator(most, integer=True, min_n_ticks=1, steps=[1, 2, 3, 5, 10]))


def plain_ticks(axis: Axis) -> None:
    """A log axis needs this: its usual labels are mathtext, which is switched off."""
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_locator(NullLocator())


def wrap(text: object, width: int = 28) -> str:
    return textwrap.fill(str(text), width, max_lines=3, placeholder="…")


def bars(axes: Axes, names: Any, values: Any, stressed: Any, form: str = "{:.3f}") -> None:
    """Level bars from the top down, each with its value. The stressed ones are in colour."""
    shades = [COLOURS[0] if own else "#b5b5b5" for own in stressed]
    axes.bar_label(axes.barh(range(len(names)), values, 0.65, color=shades), fmt=form, padding=3)
    axes.set_yticks(range(len(names)), [wrap(name, 46) for name in names])
    axes.tick_params(axis="y", length=0)
    axes.margins(x=0.12)
    axes.invert_yaxis()
