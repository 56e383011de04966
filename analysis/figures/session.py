"""The figures of `childsim session`: each cell's mean and interval, beside real children's."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ...sim.results import Results
from .by_age import FITTED, LOOKING, looking_plots, published_means
from .run import learning_plot
from .style import INK, Plot, canvas, chance_line, colour, marker, wrap

MOST_AGES, MOST_ROWS = 5, 26


def figures(results: Results) -> Iterator[Plot]:
    if results.trials["month"].nunique() > MOST_AGES:
        yield from looking_plots(results)
    else:
        yield from _means(results)
    yield from learning_plot(results)


def _means(results: Results) -> Iterator[Plot]:
    months = sorted(results.summary["month"].unique())
    findings = published_means(results)
    for sheet, cells in enumerate(_sheets(results.summary), 1):
        rows = _rows(cells)
        cells = cells.merge(rows)
        found = findings[findings["month"].isin(months)].merge(rows)
        height = 1.3 + (rows["row"].max() + 2) * (0.1 + 0.08 * len(months))
        figure, (axes,) = canvas(results.speech, height=height)
        handles = []
        for index, month in enumerate(months):
            place = (index + 0.5) / len(months) * 0.8 - 0.4
            model, real = (table[table["month"] == month] for table in (cells, found))
            handles.append(_dots(axes, model, place, index, f"Model, {month} months"))
            if len(real):
                label = f"Real children, {month} months"
                handles.append(_dots(axes, real, place + 0.3 / len(months), index, label, True))
        _label_rows(axes, rows)
        chance_line(axes, upright=True)
        low, high = axes.get_xlim()
        axes.set(xlabel=LOOKING, xlim=(max(min(low, 0.3), 0), min(max(high, 0.7), 1)))
        figure.legend(handles=handles, loc="outside lower center", ncols=4, fontsize="small")
        yield Plot(
            "means" if sheet == 1 else f"means-{sheet}",
            f"Mean looking in each condition (n = {_sizes(cells)} simulated children), with "
            "95% intervals over children. The dotted line is chance."
            + (
                " Open symbols are real children's published means at the same age, one for each "
                f"experiment, with intervals where an SD was reported. {FITTED}"
            )
            * bool(len(found)),
            figure,
        )


def _sheets(summary: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Evenly filled, and with no design cut in two unless it is too long for one."""
    summary = summary.iloc[np.argsort(pd.factorize(summary["design"])[0], kind="stable")]
    conditions = summary[["design", "condition"]].drop_duplicates().reset_index(drop=True)
    size = np.ceil(len(conditions) / max(np.ceil(len(conditions) / MOST_ROWS), 1))
    rows = pd.Series(conditions.index)
    designs = rows.groupby(conditions["design"])
    place = designs.transform("mean").where(designs.transform("size") <= size, rows)
    for _, sheet in conditions.groupby(place // size):
        yield summary.merge(sheet)


def _sizes(cells: pd.DataFrame) -> str:
    return " to ".join(f"{n:,}" for n in sorted({cells["n"].min(), cells["n"].max()}))


def _rows(cells: pd.DataFrame) -> pd.DataFrame:
    """A row for each condition, leaving one above each design for its name."""
    rows = cells[["design", "condition"]].drop_duplicates().reset_index(drop=True)
    return rows.assign(row=rows.index + rows.groupby("design", sort=False).ngroup() + 1)


def _dots(
    axes: Axes, rows: pd.DataFrame, offset: float, index: int, label: str, real: bool = False
) -> Line2D:
    places, shade = rows["row"] + offset, colour(index)
    axes.hlines(places, rows["low"], rows["high"], color=shade, linewidth=0.5 if real else 1.8)
    face = "white" if real else shade
    return axes.plot(
        rows["mean"], places, marker(index), ms=4.5, color=shade, mfc=face, label=label
    )[0]


def _label_rows(axes: Axes, rows: pd.DataFrame) -> None:
    headings = rows.groupby("design", sort=False)["row"].min() - 1
    names = [wrap(name, 42) for name in (*headings.index, *rows["condition"])]
    axes.set_yticks([*headings, *rows["row"]], names)
    for label in axes.get_yticklabels()[: len(headings)]:
        label.set(weight="bold", color=INK)
    for row in rows["row"]:
        axes.axhspan(row - 0.46, row + 0.46, color="#f4f4f4", linewidth=0, zorder=0)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.set_ylim(rows["row"].max() + 0.7, -0.6)
