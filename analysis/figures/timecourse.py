"""Gaze over the time of a trial, with the words as they come."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...sim.storage.results import Results
from ..display.wording import cells_of, chose_designs, verdict_in_words
from ..outcomes.looking import CONDITION
from .by_age import BAND, banded, looking_limits
from .conditions import ON_A_SHEET, adult_mark, groups, heading, left_out, name_ends, share, sheets
from .style import INK, Plot, chance_line, wrap
from .tiles import Tile, key, lines, tiles

MOST_AGES = 4
WORD_ROOM = 1 / 32  # of the axis: a word that comes sooner after the last is marked, not written


def time_course_plots(results: Results, design: str = "") -> Iterator[Plot]:
    if "timecourse" not in results.tables:
        return
    chosen, everything = bool(design or chose_designs(results)), results.timecourse
    watched = [g[g["response"] == "looking"] for g in groups(results, design)]
    panels = [
        group.iloc[[row]]
        for number, group in enumerate(watched)
        for row in range(len(group))[: None if chosen else 1 if number else 2]
    ][: None if chosen else ON_A_SHEET]
    months = everything["month"].unique()
    months = np.unique(months[np.linspace(0, len(months) - 1, MOST_AGES).round().astype(int)])
    rows_of = everything.groupby(CONDITION).indices
    panels = [panel for panel in panels if tuple(panel.iloc[0][CONDITION]) in rows_of]
    for name, shown in sheets("timecourse", panels):
        conditions = [next(panel.itertuples()) for panel in shown]
        keys = [_ages(results, panel, months) for panel in shown]
        titles = [f"{heading(c)}\n{c.label}{adult_mark(c)}" for c in conditions]
        figure, axes = tiles(
            results.speech, [Tile(*own, 2.0) for own in zip(titles, keys, strict=True)]
        )
        for panel, condition, own, labels in zip(axes, conditions, shown, keys, strict=True):
            rows = everything.iloc[rows_of[condition.design, condition.condition]]
            key(panel, _curves(panel, rows, months), labels)
            _words(panel, results.onsets.merge(own[CONDITION]), condition)
        yield Plot(
            name,
            "Gaze as the sentence unfolds. Lines are means over children and items, before trial "
            f"noise, and the dotted line is chance. {BAND} Each word stands at its onset, for the "
            "first item. The shaded window is the one that the means are taken in."
            + left_out(results, "timecourse", panels),
            figure,
        )


def _ages(results: Results, panel: pd.DataFrame, months: Any) -> list[str]:
    cells, condition = cells_of(results).merge(panel[CONDITION]), next(panel.itertuples())
    return [
        lines(f"{c.month} months: {verdict_in_words(str(c.verdict), str(c.artefact), condition)}")
        for c in cells[cells["month"].isin(months)].itertuples()
    ]


def _curves(axes: Axes, rows: pd.DataFrame, months: Any) -> list[Any]:
    drawn, reached = [], []
    for index, month in enumerate(months):
        shares = rows[rows["month"] == month].pivot(
            index="time_ms", columns="child", values="expected"
        )
        low, high = np.quantile(shares, [0.1, 0.9], axis=1)
        drawn.append(banded(axes, shares.index, low, shares.mean(axis=1), high, index, ""))
        reached += [pd.Series(low), pd.Series(high)]
    low, high = looking_limits(*reached)
    axes.set_ylim(low - 0.25 * (high - low), high + 0.1 * (high - low))
    axes.set_yticks([tick for tick in axes.get_yticks() if max(low, 0) <= tick <= min(high, 1)])
    axes.margins(x=0.03)
    chance_line(axes)
    return drawn


def _words(axes: Axes, onsets: pd.DataFrame, condition: Any) -> None:
    first = onsets[onsets["item"] == onsets["item"].iloc[0]]
    (start, end), upright, written = axes.get_xlim(), axes.get_xaxis_transform(), -np.inf
    axes.axvspan(condition.window_start_ms, condition.window_end_ms, color="#f2f2f2", zorder=0)
    axes.vlines(first["onset_ms"], 0.14, 0.165, transform=upright, color=INK, linewidth=0.7)
    for word, onset in zip(first["word"], first["onset_ms"], strict=True):
        if start <= onset <= end and onset - written >= WORD_ROOM * (end - start):
            place: dict[str, Any] = {"rotation": 90, "ha": "center", "transform": upright}
            axes.text(onset, 0.18, wrap(word, 16), size="small", va="bottom", **place)
            written = onset
    name_ends(axes, condition)
    origin = "the critical word" if condition.critical else "the first word"
    zero = f" from {origin}" * bool(condition.critical or not first["onset_ms"].iloc[0])
    axes.set(xlim=(start, end), xlabel=f"Time{zero} (ms)", ylabel=share(condition))
