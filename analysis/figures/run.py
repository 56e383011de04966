"""The figures of `childsim run`: what the children know, month by month."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ...sim.storage.results import Results
from ..cohorts.headlines import basis
from ..display.wording import count_children
from ..outcomes.recovery import CRITERION
from ..outcomes.vocabulary import correlations
from .by_age import AGE, BAND, banded, curve, legend, looking_plots, recovery_plot
from .style import GREY, INK, Plot, chance_line, colour, whole_ticks
from .tiles import Tile, key, tiles

# For each panel: its title, its unit, and the label of each measure in it.
LEARNING = [
    (
        "Words known",
        "Words",
        {"words_known": "all", "nouns_known": "nouns", "verbs_known": "verbs"},
    ),
    ("Telling nouns and verbs", "F1", {"noun_f1": "nouns", "verb_f1": "verbs"}),
    ("Finding the agent", "Agent F1", {"agent_f1": "the children"}),
    ("Animacy of known nouns", "Share right", {"animacy_accuracy": ""}),
    (
        "Meanings of nouns",
        "Nouns",
        {
            "meanings_scored": "known, with a true meaning",
            "meanings_right": "in the right category",
        },
    ),
    (
        "Meanings of verbs",
        "Verbs",
        {"verbs_scored": "known, with a true meaning", "verbs_right": "in the right class"},
    ),
]
OF_MEANINGS = {"animacy_accuracy", "meanings_right", "verbs_right"}
CUES = {
    "Order of the nouns, where no verb is found": ("first of 2", "second of 2", "only noun"),
    "Side of the verb": ("before the verb", "after the verb"),
    "Two nouns before the verb": ("nearer of 2 before the verb", "farther of 2 before the verb"),
    "The word before the noun": (
        "after “and”, before the verb",
        "after “with”, after the verb",
        "after “to”, after the verb",
        "after “the”, after the verb",
    ),
}
MOST_CUES = 8


def figures(results: Results, design: str = "") -> Iterator[Plot]:
    yield from recovery_plot(results)
    yield from looking_plots(results, design)
    yield from learning_plot(results)
    yield from cue_plot(results)
    yield from _vocabulary(results)
    yield from _recovery_ages(results)


def learning_plot(results: Results) -> Iterator[Plot]:
    measures = dict(list(results.trajectory.groupby("measure")))
    panels = [panel for panel in LEARNING if set(panel[2]) & set(measures)]
    probed = "synthetic" if any("synthetic sentences" in n for n in results.notes) else "real"
    is_circular = results.speech == "synthetic" and bool(OF_MEANINGS & set(measures))
    titles = [
        title
        + f", in {probed} sentences" * ("agent_f1" in labels)
        + " (circular on this speech)" * bool(is_circular and OF_MEANINGS & set(labels))
        for title, _, labels in panels
    ]
    figure, axes = tiles(results.speech, [Tile(title, height=1.4) for title in titles])
    baselines = results.tables.get("baselines", pd.DataFrame())
    for panel, (_, unit, labels) in zip(axes, panels, strict=True):
        drawn, is_share = _curves(panel, measures, "value", labels), unit.endswith(("F1", "right"))
        drawn += [
            panel.axhline(
                float(row["value"]), color=GREY, ls="--", lw=1, label=f"baseline: {row['baseline']}"
            )
            for _, row in baselines.iterrows()
            if row["measure"] in labels
        ]
        if len(drawn) > 1:
            legend(panel, drawn, loc="lower right" if is_share else "upper left")
        panel.set(
            xlabel=AGE, ylabel=unit, ylim=(0, 1.02 if is_share else 1.25 * panel.get_ylim()[1])
        )
    yield Plot(
        "learning",
        f"Learning curves: the median of {count_children(results)}. {BAND}"
        + " Meanings and animacy are scored only where the truth is known."
        * ("meanings_right" in measures)
        + " Here they are circular: the built-in caregiver draws on the world that marks them."
        * is_circular
        + f" Agent F1 is scored on {probed} sentences that the children never hear."
        * ("agent_f1" in measures)
        + " Its baseline is given the tags and the verb." * bool(len(baselines)),
        figure,
    )


def cue_plot(results: Results) -> Iterator[Plot]:
    names = results.cues["cue"].unique().tolist()
    panels = {title: [name for name in own if name in names] for title, own in CUES.items()}
    panels = {title: own for title, own in panels.items() if own} or {"Cues": names[:MOST_CUES]}
    if not names:
        return
    rows = results.cues[results.cues["cue"].isin([name for own in panels.values() for name in own])]
    cues = dict(list(rows.groupby("cue")))
    figure, axes = tiles(results.speech, [Tile(*panel, 1.3) for panel in panels.items()])
    for panel, own in zip(axes, panels.values(), strict=True):
        key(panel, _curves(panel, cues, "weight", {name: name for name in own}), own)
        chance_line(panel, 0)
        panel.set(xlabel=AGE, ylabel="Weight for agent")
    yield Plot(
        "cues",
        "What the main cues say of a noun's role, for the median child. Above 0 (dotted) a cue "
        f"speaks for an agent, and below it against. {BAND} Further cues are in cues.csv.",
        figure,
    )


def _curves(
    axes: Axes, groups: Mapping[Any, pd.DataFrame], value: str, labels: Mapping[str, str]
) -> list[Line2D]:
    return [
        curve(axes, groups[name], value, index, label)
        for index, (name, label) in enumerate(labels.items())
        if name in groups
    ]


def _vocabulary(results: Results) -> Iterator[Plot]:
    if "comprehension" not in results.tables:
        return
    panels = [Tile("Comprehension (fitted)", (), 2.2), Tile("Order of words", [""] * 4, 2.2)]
    figure, (size, order) = tiles(results.speech, panels)
    lines = []
    for index, (prefix, label) in enumerate((("", "model"), ("children_", "real children"))):
        rows = results.comprehension.dropna(subset=f"{prefix}p50")
        if len(rows):
            percentiles = (rows[f"{prefix}p{percentile}"] for percentile in (10, 50, 90))
            low, middle, high = percentiles
            lines.append(banded(size, rows["month"], low, middle, high, index, label))
    legend(size, lines, loc="lower right")
    size.set(xlabel=AGE, ylabel="CDI words known", ylim=(0, None))
    _order_of_words(order, results.acquisition)
    yield Plot(
        "vocabulary",
        "Vocabulary against the MacArthur-Bates CDI norms (Wordbank). First: words understood, of "
        f"the Words & Gestures form; lines are medians. {BAND} Second: the median month in which "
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
    key(axes, dots, [str(dot.get_label()) for dot in dots])
    whole_ticks(axes.yaxis)
    axes.set(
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
    title = f"When each child recovers:\n{basis(results)}"
    figure, (axes,) = tiles(results.speech, [Tile(title)])
    months = results.trajectory["month"]
    counts = ages.loc[~ages["censored"], "month"].value_counts()
    axes.bar(counts.index, counts, 0.85, color=colour(0))
    if waiting := int(ages["censored"].sum()):
        bar = axes.bar(months.max() + 2, waiting, 0.85, color="white", ec=INK, hatch="///")
        axes.bar_label(bar, ["not yet"])
    axes.set(xlabel="Age of recovery (months)", ylabel="Children")
    axes.set_xlim(months.min() - 1, months.max() + 5)
    axes.margins(y=0.15)
    whole_ticks(axes.xaxis)
    whole_ticks(axes.yaxis)
    yield Plot(
        "recovery-ages",
        f"Each child's age of recovery: {_criterion(results)}. {waiting:,} of {len(ages):,} had "
        "not recovered when the run ended.",
        figure,
    )


def _criterion(results: Results) -> str:
    """Stored ages are drawn as they were counted."""
    if "months running" in results.finding:
        return CRITERION
    return "the month from which it read both test sentences rightly until the run ended"
