"""The figures of `childsim run`: what the children know, month by month."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...sim.results import Results
from ..recovery import CRITERION
from ..vocabulary import correlations
from .by_age import (
    AGE,
    BAND,
    banded,
    basis,
    count_children,
    curve,
    legend,
    looking_plots,
    recovery_plot,
)
from .style import GREY, INK, Plot, canvas, chance_line, colour, whole_ticks

# For each panel: its title, its unit, and the label of each measure in it.
LEARNING = [
    (
        "Words known",
        "Words",
        {"words_known": "all", "nouns_known": "nouns", "verbs_known": "verbs"},
    ),
    (
        "Meanings",
        "Words",
        {"meanings_scored": "known, with a true meaning", "meanings_right": "meaning right"},
    ),
    ("Animacy of known nouns", "Share right", {"animacy_accuracy": ""}),
    ("Finding the agent", "Agent F1", {"agent_f1": ""}),
]
CUES = {
    "Order of the nouns": ("first of 2", "second of 2", "only noun"),
    "Side of the verb": ("before the verb", "after the verb"),
}
MOST_CUES = 8


def figures(results: Results) -> Iterator[Plot]:
    yield from recovery_plot(results)
    yield from learning_plot(results)
    yield from looking_plots(results)
    yield from cue_plot(results)
    yield from _vocabulary(results)
    yield from _recovery_ages(results)


def learning_plot(results: Results) -> Iterator[Plot]:
    measures = dict(list(results.trajectory.groupby("measure")))
    panels = [panel for panel in LEARNING if set(panel[2]) & set(measures)]
    columns = 2 if len(panels) == 4 else 3
    probed = "synthetic" if any("synthetic sentences" in n for n in results.notes) else "real"
    figure, axes = canvas(results.speech, len(panels), columns=columns, height=2.5, sharex=True)
    for panel, (title, unit, labels) in zip(axes, panels, strict=True):
        _curves(panel, measures, "value", labels)
        title += f", in {probed} sentences" * ("agent_f1" in labels)
        panel.set(title=title, ylabel=unit, ylim=(0, None if unit == "Words" else 1.02))
    for panel in axes[-columns:]:
        panel.set_xlabel(AGE)
    yield Plot(
        "learning",
        f"Learning curves: the median of {count_children(results)}. {BAND}"
        + " Meanings and animacy are scored only where the truth is known."
        * ("meanings_right" in measures)
        + f" Agent F1 is scored on {probed} sentences that the children never hear."
        * ("agent_f1" in measures),
        figure,
    )


def cue_plot(results: Results) -> Iterator[Plot]:
    cues = dict(list(results.cues.groupby("cue", sort=False)))
    panels = {title: names for title, names in CUES.items() if set(names) <= set(cues)}
    if not cues:
        return
    panels = panels or {"Cues": tuple(cues)[:MOST_CUES]}
    figure, axes = canvas(results.speech, len(panels), height=2.8, sharey=True)
    for panel, (title, names) in zip(axes, panels.items(), strict=True):
        _curves(panel, cues, "weight", {name: name for name in names}, loc="lower right")
        chance_line(panel, 0)
        panel.set(title=title, xlabel=AGE)
    low, high = axes[0].get_ylim()
    axes[0].set(ylabel="Weight (above 0: agent)", ylim=(low - 0.2 * (high - low), high))
    yield Plot(
        "cues",
        "What the main cues say of a noun's role, for the median child. At 0 (dotted) a cue says "
        f"nothing. {BAND} Further cues are in cues.csv.",
        figure,
    )


def _curves(
    axes: Axes,
    groups: Mapping[str, pd.DataFrame],
    value: str,
    labels: Mapping[str, str],
    loc: str = "best",
) -> None:
    lines = [
        curve(axes, groups[name], value, index, label)
        for index, (name, label) in enumerate(labels.items())
        if name in groups
    ]
    if len(labels) > 1:
        legend(axes, lines, loc=loc)


def _vocabulary(results: Results) -> Iterator[Plot]:
    if "comprehension" not in results.tables:
        return
    figure, (size, order) = canvas(results.speech, 2, height=3.7)
    lines = []
    for index, (prefix, label) in enumerate((("", "model"), ("children_", "real children"))):
        rows = results.comprehension.dropna(subset=f"{prefix}p50")
        if len(rows):
            percentiles = (rows[f"{prefix}p{percentile}"] for percentile in (10, 50, 90))
            low, middle, high = percentiles
            lines.append(banded(size, rows["month"], low, middle, high, index, label))
    legend(size, lines, loc="lower right")
    size.set(title="Comprehension (fitted)", xlabel=AGE, ylabel="CDI words known", ylim=(0, None))
    _order_of_words(order, results.acquisition)
    yield Plot(
        "vocabulary",
        "Vocabulary against the MacArthur-Bates CDI norms (Wordbank). Left: words understood, of "
        f"the Words & Gestures form; lines are medians. {BAND} Right: the median month in which "
        "each word of the Words & Sentences form is learned, against the age at which half of "
        "real children say it. A word never learned stands in the month after the last. "
        "The baselines are regressions on log frequency, fitted and held out on the same words. "
        "The norms for “mommy” and “daddy” are extrapolated, to about 0 months.",
        figure,
    )


def _order_of_words(axes: Axes, words: pd.DataFrame) -> None:
    dots = []
    for held_out, label, shade in ((False, "used in fitting", GREY), (True, "held out", colour(0))):
        rows = words.loc[words["held_out"] == held_out, ["aoa_produces", "month_learned"]]
        norm, month = rows.dropna().to_numpy(float).T
        if len(norm) > 2 and np.ptp(month) and np.ptp(norm):
            label += f", r = {np.corrcoef(norm, month)[0, 1]:.2f}"
        face = shade if held_out else "none"
        dots += axes.plot(norm, month, "o", ms=2.5, mew=0.5, color=shade, mfc=face, label=label)
    for name, r in _baselines(words).items():
        dots += axes.plot([], [], " ", label=f"baseline: {name}, r = {r:.2f}")
    below = {"loc": "upper left", "bbox_to_anchor": (-0.1, -0.2)}
    legend(axes, dots, handletextpad=0, markerscale=1.5, **below)
    whole_ticks(axes.yaxis)
    axes.set(
        title="Order of words",
        xlabel="Real children say it (months)",
        ylabel="The model knows it (months)",
    )


def _baselines(words: pd.DataFrame) -> dict[str, float]:
    """On the held-out words, if there are enough to correlate."""
    if min(words["held_out"].sum(), (~words["held_out"]).sum()) <= 2:
        return {}
    with np.errstate(divide="ignore", invalid="ignore"):
        found = correlations(words)
    return {name: r for name, r in found.items() if name != "model" and np.isfinite(r)}


def _recovery_ages(results: Results) -> Iterator[Plot]:
    ages = results.tables.get("recovery", ())
    if not len(ages):
        return
    figure, (axes,) = canvas(results.speech, height=2.5)
    months, is_child = results.trajectory["month"], results.config.get("learner") == "child"
    counts = ages.loc[~ages["censored"], "month"].value_counts()
    axes.bar(counts.index, counts, 0.85, color=colour(0))
    if waiting := int(ages["censored"].sum()):
        bar = axes.bar(months.max() + 2, waiting, 0.85, color="white", ec=INK, hatch="///")
        axes.bar_label(bar, ["not yet"])
    axes.set(xlabel="Age of recovery (months)", ylabel="Children")
    axes.set_xlim(months.min() - 1, months.max() + 3)
    axes.margins(y=0.15)
    whole_ticks(axes.xaxis, 12)
    whole_ticks(axes.yaxis)
    yield Plot(
        "recovery-ages",
        f"Each child's age of recovery: {_criterion(results)}. {waiting:,} of {len(ages):,} had "
        "not recovered when the run ended."
        + f" Note that {basis(results.config)}, not predicted."
        * (waiting < len(ages) and is_child),
        figure,
    )


def _criterion(results: Results) -> str:
    """Stored ages are drawn as they were counted."""
    if "months running" in results.finding:
        return CRITERION
    return "the month from which it read both test sentences rightly until the run ended"
