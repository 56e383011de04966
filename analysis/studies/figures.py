"""The figures of a sweep and of a power analysis, from their small tables alone."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ...sim.storage.results import Results
from ..figures.by_age import looking_limits
from ..figures.style import (
    COLOURS,
    GREY,
    INK,
    Plot,
    canvas,
    chance_line,
    colour,
    dashes,
    marker,
    whole_ticks,
    wrap,
)
from ..outcomes.scoring import CAPPED, LOOKING
from ..power.figures import power_figure
from .family_figures import differences, speech_cues
from .finding import comparable
from .view import StudyView, label, title

MOST_KEYS, MOST_COLUMNS, MOST_NUMBERS, MOST_IN_LEGEND = 8, 4, 80, 12
MOST_SERIES = len(COLOURS)
LEAST_SHADED_RANGE = 0.25  # of an outcome's scale


def figures(results: Results) -> Iterator[Plot]:
    if results.kind == "power":
        yield power_figure(results)
        return
    if "effects" not in results.tables:
        return
    view = StudyView(results)
    if "speech_cues" in results.tables and len(results.summary) > 1:
        yield differences(view, view.outcomes)
        if len(results.speech_cues.query("cue != 'words'")):
            yield speech_cues(view, results.speech_cues)
    if len(results.tables.get("sensitivity", ())):
        yield _sensitivity(view, results.sensitivity)
    first, *others = view.keys
    if not view.sampled and len(others) <= 1 and all(view.count(k) <= MOST_SERIES for k in others):
        yield by_cell(view, view.outcomes)
    else:
        yield from (_marginal(view, key) for key in view.keys[:MOST_KEYS])
    if others:
        yield _heat_map(view, first, others[0])
    if "curves" in results.tables:
        yield _development(view, results.curves)


def by_cell(view: StudyView, outcomes: list[str], columns: int = 3) -> Plot:
    """A grid of one or two keys: every cell is a point with its interval."""
    key, *others = view.keys
    figure, panels = _panels(view, key, outcomes, columns)
    lines, entries = view.count(others[0]) if others else 1, {}
    for axes, outcome in zip(panels, outcomes, strict=True):
        rows = view.rows(outcome)
        for number, level in enumerate(view.levels(others[0]) if others else [None]):
            line = rows[rows[others[0]] == level] if others else rows
            line = line.assign(x=view.places(key, line[key])).sort_values("x")
            style: dict[str, Any] = {"color": colour(number)}
            if view.is_quantity(key):
                axes.plot(line["x"], line["mean"], linestyle=dashes(number), **style)
            else:
                line["x"] += 0.5 * ((number + 0.5) / lines - 0.5)
            axes.vlines(line["x"], line["low"], line["high"], linewidth=1, **style)
            shape = marker(number).replace("^", "h")  # the upright triangle is a lower bound
            _points(axes, line["x"], line, shape, markersize=4, **style)
            dash: Any = dashes(number) if view.is_quantity(key) else ""
            entries[label(level)] = Line2D([], [], marker=shape, ms=4, linestyle=dash, **style)
    if others:
        _legend(figure, entries, others[0])
    caption = f"Each outcome in the last month, by {key}: the mean and its 95% interval."
    return Plot("by-parameter", caption + _censoring(outcomes), figure)


def _marginal(view: StudyView, key: str) -> Plot:
    figure, panels = _panels(view, key, view.outcomes)
    for axes, outcome in zip(panels, view.outcomes, strict=True):
        rows = view.rows(outcome)
        rows = rows.assign(x=view.places(key, rows[key]))
        _points(axes, rows["x"], rows, color=colour(0), markersize=2.5, alpha=0.4, rasterized=True)
        groups = rows.groupby(view.bins(key, rows[key]))
        means = groups.agg({"x": "mean", "mean": "mean", "bound": "any"})
        if view.is_quantity(key):
            axes.plot(means["x"], means["mean"], color=INK)
        _points(axes, means["x"], means, color=INK, markersize=4)
    caption = f"Outcomes by {key}. A point is a cell, and black is the mean over all else varied."
    return Plot(f"by-{key.replace('.', '-')}", caption + _censoring(view.outcomes), figure)


def _heat_map(view: StudyView, across: str, down: str) -> Plot:
    outcomes = view.outcomes
    figure, panels = canvas(view.speech, len(outcomes), columns=2, height=2.6, sharey=True)
    for axes, outcome in zip(panels, outcomes, strict=True):
        rows = view.rows(outcome)
        cells = rows.groupby([view.bins(key, rows[key]) for key in (down, across)])
        frame = {"index": range(view.count(down)), "columns": range(view.count(across))}
        means, bounds = (
            table.unstack().reindex(**frame)
            for table in (cells["mean"].mean(), cells["bound"].any())
        )
        places = 0 if means.max(axis=None) >= 100 else 1 if means.max(axis=None) > 1 else 2
        texts = np.where(bounds.eq(True), "≥", "") + means.map(f"{{:.{places}f}}".format)
        written = means.size <= MOST_NUMBERS and means.shape[1] <= 8
        sns.heatmap(
            means.rename(index=view.names(down).get, columns=view.names(across).get),
            ax=axes,
            **_shading(view, outcome),
            annot=texts if written else False,
            annot_kws={"size": "x-small"},
            fmt="",
            cbar=not written,
        )
        axes.set(title=title(outcome), xlabel=across, ylabel=down * (panels.index(axes) % 2 == 0))
        axes.tick_params(axis="y", labelrotation=0)
        axes.tick_params(labelsize="x-small")
    caption = f"Mean outcomes by {across} and {down}"
    caption += ", over all else varied." if len(view.keys) > 2 else "."
    if any(outcome.startswith(LOOKING) for outcome in outcomes):
        caption += " Looking is red above chance and blue below."
    caption += " ≥ marks a lower bound: some children had not recovered." * (CAPPED in outcomes)
    return Plot("heat-map", caption, figure)


def _shading(view: StudyView, outcome: str) -> dict[str, Any]:
    """Never so narrow a scale that a trifle looks like an effect. Looks share one, about chance."""
    if outcome.startswith(LOOKING):
        looks = [view.rows(name)["mean"] for name in view.outcomes if name.startswith(LOOKING)]
        low, high = looking_limits(*looks)
        return {"cmap": "vlag", "vmin": low, "vmax": high}
    low, high = view.rows(outcome)["mean"].agg(["min", "max"])
    low = min(low, max(high - LEAST_SHADED_RANGE * max(high, 1), 0))
    return {"cmap": "crest", "vmin": low, "vmax": high}


def _development(view: StudyView, curves: pd.DataFrame) -> Plot:
    key, *others = view.keys
    split = others[0] if others and view.count(others[0]) <= MOST_COLUMNS else None
    columns = view.levels(split) if split else [None]
    curves = curves.merge(view.effects[["cell", "outcome"]])
    found = comparable(curves["outcome"].unique(), view.cells)
    outcomes = [name for name in ("recovered", "agent_f1", "words_known") if name in found]
    layout: dict[str, Any] = {"columns": len(columns), "sharey": "row"} if split else {}
    figure, panels = canvas(
        view.speech, len(outcomes) * len(columns), height=2.2 if split else 3.2, **layout
    )
    levels, entries = view.levels(key), {}
    ordered = view.is_quantity(key) or len(levels) > MOST_SERIES
    palette = sns.color_palette("viridis", len(levels)) if ordered else COLOURS
    for place, axes in enumerate(panels):
        outcome, column = outcomes[place // len(columns)], columns[place % len(columns)]
        rows = curves[curves["outcome"] == outcome]
        rows = rows[rows[split] == column] if split else rows
        for number, (level, shade) in enumerate(zip(levels, palette, strict=False)):
            line = rows[rows[key] == level].groupby("month")["mean"].mean()
            steps = "steps-post" if outcome == "recovered" else "default"
            look = {"color": shade, "linestyle": dashes(number), "marker": marker(number)}
            (entries[label(level)],) = axes.plot(
                line, drawstyle=steps, ms=3, markevery=max(len(line) // 5, 1), **look
            )
        axes.set(xlabel="Age (months)", ylabel=title(outcome) * (place % len(columns) == 0))
        if outcome == "recovered":
            axes.set_ylim(-0.05, 1.05)
        if split and place < len(columns):
            width = 84 // len(columns)
            name = split if len(split) <= width else split.replace(".", ".\n", 1)
            axes.set_title(f"{name}\n{wrap(label(column), width)}", size="small")
        whole_ticks(axes.xaxis)
    _legend(figure, entries, key)
    averaged = ", over all else varied" * (len(others) > bool(split))
    return Plot("development", f"The mean child month by month, for each {key}{averaged}.", figure)


def _sensitivity(view: StudyView, indices: pd.DataFrame) -> Plot:
    grid = [key for key in view.keys if key not in view.sampled]
    where = ", ".join(f"{key} = {label(indices[key].iloc[0])}" for key in grid)
    indices = indices[indices[grid].eq(indices[grid].iloc[0]).all(axis=1)]
    found = list(indices["outcome"].unique())
    outcomes = [outcome for outcome in view.outcomes if outcome in found] or found[:3]
    height, entries = 1.3 + 0.3 * len(view.sampled), {}
    figure, panels = canvas(view.speech, len(outcomes), height=height, sharey=True, sharex=True)
    for axes, outcome in zip(panels, outcomes, strict=True):
        rows = indices[indices["outcome"] == outcome]
        for number, (order, name) in enumerate({"first": "alone", "total": "in all"}.items()):
            places = np.arange(len(rows)) + 0.36 * (number - 0.5)
            entries[name] = axes.barh(places, rows[order], 0.34, color=colour(number))
            axes.hlines(places, rows[f"{order}_low"], rows[f"{order}_high"], INK, linewidth=0.8)
        axes.set_yticks(range(len(rows)), rows["parameter"])
        axes.set(title=title(outcome, 22), xlabel="Share of variance", ylim=(len(rows) - 0.5, -0.5))
        axes.axvline(0, color=GREY, linewidth=0.8)
    _legend(figure, entries, None)
    caption = "First-order and total Sobol indices, with 95% bootstrap intervals"
    return Plot("sensitivity", caption + f", at {where}" * bool(grid) + ".", figure)


def _panels(
    view: StudyView, key: str, outcomes: list[str], columns: int = 3
) -> tuple[Figure, list[Axes]]:
    height = 2.5 if len(outcomes) > columns else 3.2
    figure, panels = canvas(view.speech, len(outcomes), columns=columns, height=height)
    for axes, outcome in zip(panels, outcomes, strict=True):
        view.set_axis(axes, key)
        axes.set_title(title(outcome))
        if outcome.startswith(LOOKING):
            chance_line(axes)
    return figure, panels


def _points(axes: Axes, x: pd.Series, rows: pd.DataFrame, shape: str = "o", **style: Any) -> None:
    bound = rows["bound"]
    axes.plot(x[bound], rows["mean"][bound], "^", markerfacecolor="white", **style)
    axes.plot(x[~bound], rows["mean"][~bound], shape, **style)


def _legend(figure: Figure, entries: Mapping[str, Any], name: str | None) -> None:
    names = list(entries)[:: -(-len(entries) // MOST_IN_LEGEND)]
    columns = min(len(names), 8 if max(map(len, names)) < 10 else 3)
    handles, texts = [entries[name] for name in names], map(wrap, names)
    figure.legend(
        handles, list(texts), title=name, loc="outside lower center", ncols=columns, handlelength=3
    )


def _censoring(outcomes: list[str]) -> str:
    said = " An open triangle is a lower bound: some children had not recovered by the last month."
    return said * (CAPPED in outcomes)
