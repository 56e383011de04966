"""The figures of the replication of Connor et al. (2009)."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...sim.storage.results import Results
from ..figures.by_age import legend
from ..figures.style import GREY, INK, Plot, canvas, chance_line, colour, marker, plain_ticks, wrap

FEATURES = {"words": "Words", "npattern": "+ NPattern", "vposition": "+ VPosition"}
SENTENCES = {"transitive": "“A gorps B”", "conjoined": "“A and B gorp”"}
LEARNERS = {"child": "The child", "connor2009": "The paper's learner"}
KEY = "Filled symbols are this implementation, with 95% intervals over seeds; open, the paper."


def figures(results: Results) -> Iterator[Plot]:
    yield from (draw(results) for draw in (_table1, _table2, _baselines, _forgetting))


def _table1(results: Results) -> Plot:
    figure, (axes,) = canvas(results.speech, height=3.3)
    handles = _beside_paper(axes, results.table1)
    axes.set(xlabel="Feedback: from animacy, or from a number of gold sentences", ylabel="Agent F1")
    figure.legend(handles=handles, loc="outside right center")
    return Plot("table1", f"Table 1: finding the agent in Sarah's held-out input. {KEY}", figure)


def _table2(results: Results) -> Plot:
    cells = list(results.table2.groupby(["sentence", "nouns"], sort=False))
    figure, axes = canvas(results.speech, len(cells), columns=2, height=2.4, sharey=True)
    for panel, ((sentence, nouns), rows) in zip(axes, cells, strict=True):
        handles = _beside_paper(panel, rows)
        chance_line(panel)
        panel.set(title=f"{SENTENCES[sentence]}, {nouns} nouns", xlabel="Feedback")
    figure.supylabel("Share read as agent first", size="medium")
    figure.legend(handles=handles, loc="outside right center")
    return Plot(
        "table2",
        "Table 2: how often the first noun is taken for the agent and the second for the patient. "
        f"That is right for the transitive, and the error for the conjoined subject. {KEY} The "
        "dotted line is chance.",
        figure,
    )


def _beside_paper(axes: Axes, table: pd.DataFrame) -> list:
    levels, handles = list(dict.fromkeys(table["feedback"])), []
    for index, (features, rows) in enumerate(table.groupby("features", sort=False)):
        places = rows["feedback"].map(levels.index).to_numpy(float) + 0.22 * (index - 1)
        shade, shape = colour(index), marker(index)
        axes.vlines(places, rows["low"], rows["high"], color=shade, linewidth=1.2)
        handles += axes.plot(places, rows["value"], shape, color=shade, label=FEATURES[features])
        axes.plot(places + 0.07, rows["paper"], shape, color=shade, mfc="white", zorder=1.5)
    axes.set_xticks(range(len(levels)), [level.replace("gold", "gold ") for level in levels])
    return [*handles, *axes.plot([], [], "o", color=INK, mfc="white", label="The paper")]


def _baselines(results: Results) -> Plot:
    table = results.better_cues
    figure, (axes,) = canvas(results.speech, height=1.2 + 0.3 * len(table))
    shades = [colour(0) if name.startswith("child") else GREY for name in table["learner"]]
    rows = np.arange(len(table))
    axes.hlines(rows, table["low"], table["high"], color=shades)
    axes.scatter(table["value"], rows, color=shades, zorder=3)
    axes.set_yticks(rows, [wrap(name, 46) for name in table["learner"]])
    axes.set(xlabel="Agent F1", ylim=(len(table) - 0.5, -0.5))
    return Plot(
        "baselines",
        "The child's cues (blue) against the paper's learner and simple baselines, on the same "
        "held-out sentences, with 95% bootstrap intervals over those sentences.",
        figure,
    )


def _forgetting(results: Results) -> Plot:
    learners = list(results.forgetting.groupby("learner", sort=False))
    figure, axes = canvas(results.speech, len(learners), sharey=True)
    for panel, (learner, rows) in zip(axes, learners, strict=True):
        heard, lines = rows["utterances"] / 1000, []
        for index, noun in enumerate(("boy", "girl")):
            lines += panel.plot(heard, rows[f"{noun}_is_agent"], marker=marker(index), label=noun)
        chance_line(panel)
        panel.set(title=LEARNERS[learner], xscale="log", xlabel="Utterances heard (thousands)")
        plain_ticks(panel.xaxis)
    legend(axes[0], lines)
    axes[0].set(ylabel="Belief that it is the agent", ylim=(-0.03, 1.03))
    return Plot(
        "forgetting",
        "Each noun of “The boy is gorping the girl”, as the input grows. A learner that keeps word "
        "order holds the boy above chance (dotted) and the girl below it.",
        figure,
    )
