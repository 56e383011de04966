"""The figures of `childsim session`: each cell's mean, and gaze over time."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ...sim.storage.results import Results
from ..display.wording import cells_of
from ..outcomes.looking import CELL, CONDITION
from .by_age import FITTED, looking_plots, published_means
from .conditions import adult_mark, groups, heading, left_out, share, sheets
from .run import learning_plot
from .style import GREY, INK, Plot, chance_line, colour
from .tiles import Tile, key, lines, tiles
from .timecourse import time_course_plots

MOST_AGES = 5
ROW = 0.16  # inches, for a line of a label and for an age
SYMBOLS: dict[str, dict[str, Any]] = {
    "simulated mean and 95% interval": {"marker": "o", "color": colour(0), "ms": 4.5},
    "expected, before trial noise": {"marker": "|", "color": INK, "ms": 9, "mew": 1.3},
    "a child who has heard no speech": {"marker": "x", "color": GREY, "ms": 4.5, "mew": 1},
    "real children": {"marker": "D", "color": colour(1), "mfc": "white", "ms": 4, "mew": 1},
}
MEAN, EXPECTED, UNTAUGHT, REAL = SYMBOLS
VERDICTS = {"target": "prefer →", "other": "prefer ←"}


def figures(results: Results, design: str = "") -> Iterator[Plot]:
    many_ages = results.trials["month"].nunique() > MOST_AGES
    yield from (looking_plots if many_ages else _means)(results, design)
    yield from time_course_plots(results, design)
    yield from learning_plot(results)


def _means(results: Results, design: str) -> Iterator[Plot]:
    cells = results.summary[[*CELL, "n", "mean", "low", "high"]].merge(
        cells_of(results)[[*CELL, "expected", "untaught", "verdict"]]
    )
    findings, panels = published_means(results), groups(results, design)
    findings = findings[findings["month"].isin(cells["month"])]
    for name, shown in sheets("means", panels):
        drawn = pd.concat(shown)[CONDITION]
        has_real = bool(len(findings.merge(drawn)))
        symbols = [
            MEAN,
            EXPECTED,
            *[UNTAUGHT] * ("untaught" in results.summary),
            *[REAL] * has_real,
        ]
        ages = cells["month"].nunique()
        figure, axes = tiles(
            results.speech,
            [_tile(group, ages, symbols * (not n)) for n, group in enumerate(shown)],
        )
        for panel, group in zip(axes, shown, strict=True):
            _mean_panel(panel, group, cells, findings)
        key(axes[0], [Line2D([], [], ls="", **SYMBOLS[label]) for label in symbols], symbols)
        yield Plot(
            name,
            f"The mean in each condition (n = {_sizes(cells.merge(drawn))} simulated children), "
            "with its 95% interval over children. The dotted line is chance, and an arrow points "
            "to the scene that an adult would choose. A verdict is of `expected` (the upright "
            "bar). The dots add trial noise, so they can fall on the other side of chance."
            + f" Real children's means are at the same age, one for each experiment. {FITTED}"
            * has_real
            + left_out(results, "means", panels),
            figure,
        )


def _label(condition: Any) -> str:
    return lines(condition.label + adult_mark(condition, "→←"), 56)


def _tile(group: pd.DataFrame, ages: int, symbols: list[str]) -> Tile:
    first = next(group.itertuples())
    rows = sum(_label(condition).count("\n") + 1.4 + ages for condition in group.itertuples())
    title = f"{heading(first)}\n→ {first.target}\n← {first.other}"
    return Tile(title, symbols, ROW * rows, 0.16)


def _mean_panel(
    axes: Axes, group: pd.DataFrame, cells: pd.DataFrame, findings: pd.DataFrame
) -> None:
    row, across = 0.0, axes.get_yaxis_transform()
    text: dict[str, Any] = {"transform": across, "size": "small", "va": "center"}
    for condition in group.itertuples():
        own, found = (
            table[
                (table["design"] == condition.design) & (table["condition"] == condition.condition)
            ]
            for table in (cells, findings)
        )
        label = _label(condition)
        height = label.count("\n") + 1
        axes.text(0, row + 0.2 + height / 2, label, **text, bbox={"fc": "white", "lw": 0, "pad": 1})
        rows = {month: row + height + 0.8 + n for n, month in enumerate(own["month"])}
        places, real_places = own["month"].map(rows), found["month"].map(rows) + 0.25
        axes.axhspan(places.min() - 0.5, places.max() + 0.5, color="#f4f4f4", lw=0, zorder=0)
        axes.hlines(places, own["low"].clip(0, 1), own["high"].clip(0, 1), color=colour(0), lw=1.5)
        for column, symbol in (("untaught", UNTAUGHT), ("mean", MEAN), ("expected", EXPECTED)):
            axes.plot(own[column], places, ls="", **SYMBOLS[symbol])
        axes.plot(found["mean"], real_places, ls="", **SYMBOLS[REAL])
        for place, month, verdict in zip(places, own["month"], own["verdict"], strict=True):
            axes.text(0.005, place, f"{month} mo", color=GREY, **text)
            axes.text(
                0.995, place, VERDICTS.get(verdict, verdict), ha="right", weight="bold", **text
            )
        row += height + 0.4 + len(own)
    chance_line(axes, upright=True)
    axes.set(xlim=(-0.05, 1.35), ylim=(row, 0), yticks=[], xticks=[0, 0.25, 0.5, 0.75, 1])
    axes.set_xlabel(f"{share(condition)} to the scene marked →")
    axes.spines["left"].set_visible(False)
    axes.spines["bottom"].set_bounds(0, 1)


def _sizes(cells: pd.DataFrame) -> str:
    return " to ".join(f"{n:,}" for n in sorted({cells["n"].min(), cells["n"].max()}))
