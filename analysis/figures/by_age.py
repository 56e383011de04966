"""Curves by age with bands across children, and real children's means beside them."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ...sim.results import Results
from ..looking import sat_built_in
from ..recovery import CONDITION, DESIGN, origin
from ..statistics import one_sample
from .style import (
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

AGE, LOOKING = "Age (months)", "Share of looking to the target"
BAND = "Bands run from the 10th to the 90th percentile of the children."
FITTED = "The link from belief to looking was fitted to published means, so agreement is no test."
BELOW_RIGHT: dict[str, Any] = {"ha": "right", "va": "top", "color": GREY, "size": "small"}
MOST_CONDITIONS, MOST_PANELS = 10, 12
SUBJECTS = {
    "transitive": "“The boy is gorping the girl”",
    CONDITION: "“The boy and the girl are gorping”",
}


def curve(
    axes: Axes, rows: pd.DataFrame, value: str, index: int, label: str, *, mean: bool = False
) -> Line2D:
    """The median child by month, or the mean, in a band that holds eight children in ten."""
    months = rows.groupby("month")[value]
    spread = months.quantile(np.array([0.1, 0.5, 0.9])).unstack()
    middle = months.mean() if mean else spread[0.5]
    return banded(axes, spread.index, spread[0.1], middle, spread[0.9], index, label)


def banded(axes: Axes, x: Any, low: Any, middle: Any, high: Any, index: int, label: str) -> Line2D:
    x, low, middle, high = (np.asarray(values, float) for values in (x, low, middle, high))
    if len(x) == 1:
        axes.vlines(x, low, high, color=colour(index), alpha=0.25, linewidth=6)
        axes.set_xlim(x[0] - 1, x[0] + 1)
    else:
        axes.fill_between(x, low, high, color=colour(index), alpha=0.16, linewidth=0)
    whole_ticks(axes.xaxis)
    dash, dot = dashes(index), "." if len(x) < 4 else ""
    return axes.plot(x, middle, color=colour(index), linestyle=dash, marker=dot, label=label)[0]


def legend(axes: Axes, lines: list[Any], **options: Any) -> None:
    """Labels are passed by hand, since matplotlib would drop a user's that opens with _."""
    options = {"fontsize": "small", "labelspacing": 0.25, **options}
    axes.legend(lines, [line.get_label() for line in lines], **options)


def looking_limits(*shares: pd.Series) -> tuple[float, float]:
    """Centred on chance, and never so narrow that noise looks like an effect."""
    reach = np.nanmax([0.2, *((share - 0.5).abs().max() for share in shares)]) + 0.02
    return 0.5 - reach, 0.5 + reach


def published_means(results: Results) -> pd.DataFrame:
    """The findings that have a mean, each with its 95% interval where the paper gives an SD."""
    rows = results.published.dropna(subset="mean")
    interval = one_sample(rows["mean"].astype(float), rows["sd"].astype(float), rows["n"])
    return rows.assign(low=interval.low, high=interval.high)


def recovery_plot(results: Results) -> Iterator[Plot]:
    trials = results.trials[results.trials["design"] == DESIGN]
    if not sat_built_in(results, DESIGN) or not set(SUBJECTS) <= set(trials["condition"]):
        return
    figure, (axes,) = canvas(results.speech, height=4.2)
    found = _within_ages(published_means(results), trials)
    own = found[found["design"] == DESIGN]
    others = found[found["design"].isin(found.loc[found["condition"] == "conjoined", "design"])]
    handles: list[Artist] = []
    for index, (condition, sentence) in enumerate(SUBJECTS.items()):
        rows = trials[trials["condition"] == condition]
        handles.append(curve(axes, rows, "expected", index, f"Model: {sentence}", mean=True))
        _children(axes, others[others["condition"] == condition.split("-")[0]], index, open_=True)
        rows = own[own["condition"] == condition]
        ages = rows["age_months"] + 0.12 * (2 * index - 1)
        axes.vlines(ages, rows["low"], rows["high"], color=colour(index), linewidth=0.8)
        _children(axes, rows.assign(age_months=ages), index, size=7)
    for rows, label, fill in (
        (own, "Real children: Gertner & Fisher (2012), 95% CI", INK),
        (others, "Real children: other studies of such sentences", "white"),
    ):
        if len(rows):
            handles.append(Line2D([], [], color=INK, marker="o", mfc=fill, ls="", label=label))
    handles.insert(2, Patch(color="#dddddd", label="Model: 10th to 90th percentile of children"))
    chance_line(axes)
    axes.annotate("chance", (1, 0.495), xycoords=axes.get_yaxis_transform(), **BELOW_RIGHT)
    limits = looking_limits(trials["expected"], own["low"], own["high"], others["mean"])
    whole_ticks(axes.xaxis, 12)
    axes.set(xlabel=AGE, ylabel="Share of looking to the causal scene", ylim=limits)
    legend(axes, handles, loc="lower left")
    children = count_children(results)
    axes.set_title(f"The conjoined-subject error in {children}; {basis(results.config)}")
    yield Plot(
        "recovery",
        "Looking to the scene in which the boy acts on the girl, against one in which both act "
        "side by side. An adult looks to it for the transitive only, so a conjoined subject above "
        f"chance (dotted) is the error. Lines are means of {children}, before trial noise. {BAND} "
        f"Symbols take the colour of their sentence type. {FITTED}",
        figure,
    )


def looking_plots(results: Results) -> Iterator[Plot]:
    """A panel for each design, on as many figures as that takes."""
    panels = [
        (design, dict(conditions[first : first + MOST_CONDITIONS]))
        for design, rows in results.trials.groupby("design", sort=False)
        for conditions in [list(rows.groupby("condition", sort=False))]
        for first in range(0, len(conditions), MOST_CONDITIONS)
    ]
    found = _within_ages(published_means(results), results.trials)
    for sheet, first in enumerate(range(0, len(panels), MOST_PANELS), 1):
        shown = panels[first : first + MOST_PANELS]
        height = 2.3 if len(shown) > 3 else 3.4
        figure, axes = canvas(results.speech, len(shown), height=height, sharex=True, sharey=True)
        low, high = looking_limits(results.trials["expected"], found["mean"])
        for panel, (design, conditions) in zip(axes, shown, strict=True):
            looking_panel(panel, conditions, found[found["design"] == design])
            panel.set_title(wrap(design, 84 // min(len(shown), 3)))
        axes[0].set_ylim(low - 0.35 * (high - low), high)  # room for the legends
        axes[0].set_yticks([share / 10 for share in range(11) if low <= share / 10 <= high])
        figure.supxlabel(AGE, size="medium")
        figure.supylabel(LOOKING, size="medium")
        yield Plot(
            "looking" if sheet == 1 else f"looking-{sheet}",
            f"Looking by age in each design. Lines are means of {count_children(results)}, before "
            f"trial noise, and the dotted line is chance. {BAND}"
            + f" Symbols are real children's published means. {FITTED}"
            * bool(len(found)),
            figure,
        )


def looking_panel(
    axes: Axes, conditions: Mapping[Any, pd.DataFrame], findings: pd.DataFrame
) -> None:
    lines = []
    for index, (condition, rows) in enumerate(conditions.items()):
        lines.append(curve(axes, rows, "expected", index, wrap(condition, 40), mean=True))
        _children(axes, findings[findings["condition"] == condition], index)
    chance_line(axes)
    size = "small" if len(lines) < 5 else "xx-small"
    legend(axes, lines, loc="lower left", fontsize=size, borderaxespad=0, labelspacing=0.1)


def count_children(results: Results) -> str:
    children = results.trajectory["child"].nunique()
    return "one simulated child" if children == 1 else f"{children:,} simulated children"


def _children(
    axes: Axes, rows: pd.DataFrame, index: int, *, size: float = 4.5, open_: bool = False
) -> None:
    if len(rows):
        face, edge = ("white", colour(index)) if open_ else (colour(index), INK)
        ages, means = rows["age_months"].to_numpy(), rows["mean"].to_numpy()
        axes.plot(ages, means, marker(index), ms=size, mfc=face, mec=edge, mew=0.7, zorder=4)


def _within_ages(findings: pd.DataFrame, trials: pd.DataFrame) -> pd.DataFrame:
    return findings[findings["month"].between(trials["month"].min(), trials["month"].max())]


def basis(config: Mapping[str, Any]) -> str:
    """What a reader must not take for a prediction."""
    how = origin(config.get("learner", "").lower(), config.get("recovery", {}).get("account", ""))
    return f"the age of recovery is {how}" if how else "the link to looking is fitted"
