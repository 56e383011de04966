"""How compared corpora differ: in the children that they raise, and in their cues."""

import numpy as np
import pandas as pd

from ..figures.style import Plot, canvas, chance_line, colour, marker, wrap
from .families import RATE, RELIABILITY
from .view import StudyView, label, title

MOST_CELLS, MOST_CORPORA = 24, 8


def differences(view: StudyView, outcomes: list[str]) -> Plot:
    first, *cells = view.effects["cell"].unique()[: MOST_CELLS + 1]
    height = 1.4 + 0.3 * len(cells)
    figure, panels = canvas(view.speech, len(outcomes), height=height, sharey=True)
    for axes, outcome in zip(panels, outcomes, strict=True):
        rows, places = view.rows(outcome).set_index("cell").reindex(cells), range(len(cells))
        axes.hlines(places, rows["difference_low"], rows["difference_high"], colour(0), linewidth=1)
        axes.plot(rows["difference"], places, "o", ms=4, color=colour(0))
        chance_line(axes, 0, upright=True)
        axes.set_yticks(places, [_name(view, cell) for cell in cells])
        axes.set_title(title(outcome, 24), size="small")
        axes.set(xlabel=f"Less {_name(view, first)}", ylim=(len(cells) - 0.5, -0.5))
        axes.locator_params("x", nbins=4)
    caption = (
        "Differences from the first cell at equal size of corpus, with 95% intervals that carry "
        "the sampling of transcripts and of children."
    )
    return Plot("differences", caption, figure)


def speech_cues(view: StudyView, table: pd.DataFrame) -> Plot:
    table = table[table["cue"] != "words"]
    table = table.assign(cue=table["cue"] + " → " + table["sign_of"])
    cues, cells = list(table["cue"].unique()), table["cell"].unique()[:MOST_CORPORA]
    height = 1.3 + len(cues) * (0.2 + 0.05 * len(cells))
    figure, panels = canvas("", 2, height=height, sharey=True)
    names = {RATE: "Rate, per 100 utterances", RELIABILITY: "Reliability"}
    for axes, (measure, name) in zip(panels, names.items(), strict=True):
        for number, cell in enumerate(cells):
            rows = table[(table["cell"] == cell) & (table["measure"] == measure)]
            rows, shade = rows.set_index("cue").reindex(cues), colour(number)
            places = np.arange(len(cues)) + 0.7 * ((number + 0.5) / len(cells) - 0.5)
            axes.hlines(places, rows["low"], rows["high"], shade, linewidth=1)
            corpus = _name(view, cell)
            axes.plot(rows["value"], places, marker(number), ms=3.5, color=shade, label=corpus)
        axes.set_yticks(range(len(cues)), [wrap(cue, 46) for cue in cues])
        axes.set(xlabel=name, ylim=(len(cues) - 0.5, -0.5))
        axes.set_xlim(0, 1 if measure == RELIABILITY else None)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    caption = "Cues in each corpus's real speech, by its tags, with 95% intervals over transcripts."
    return Plot("speech-cues", caption, figure)


def _name(view: StudyView, cell: int) -> str:
    levels = view.cells.set_index("cell").loc[cell, view.keys]
    return wrap(", ".join(map(label, levels)), 22)
