"""Curves by age with bands across children, and real children's means beside them."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ...sim.storage.results import Results
from ..cohorts.headlines import basis
from ..display.wording import cells_of, count_children
from ..outcomes import looking
from ..outcomes.recovery import CONDITION, DESIGN
from ..outcomes.statistics import one_sample
from .conditions import adult_mark, groups, heading, left_out, name_ends, share, sheets
from .style import INK, Plot, chance_line, colour, dashes, marker, whole_ticks
from .tiles import Tile, key, lines, tiles

AGE = "Age (months)"
BAND = "Bands run from the 10th to the 90th percentile of the children."
FITTED = "The link from belief to looking was fitted to published means, so agreement is no test."
UNPREDICTED, NO_PREDICTION = "#c8c8c8", "no prediction: as a child who has heard no speech"
SUBJECTS = {
    "transitive": "“The boy is gorping the girl” (adult: ↑)",
    CONDITION: "“The boy and the girl are gorping” (adult: ↓)",
}
SCENES = SimpleNamespace(target="the boy acts on the girl", other="the two act side by side")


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


def legend(axes: Axes, handles: list[Any], **options: Any) -> None:
    """Labels are passed by hand, since matplotlib would drop a user's that opens with _."""
    options = {"fontsize": "small", "labelspacing": 0.25, **options}
    axes.legend(handles, [handle.get_label() for handle in handles], **options)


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
    if not looking.sat_built_in(results, DESIGN) or not set(SUBJECTS) <= set(trials["condition"]):
        return
    found, cells = _within_ages(published_means(results), trials), cells_of(results)
    own, cells = found[found["design"] == DESIGN], cells[cells["design"] == DESIGN]
    others = found[found["design"].isin(found.loc[found["condition"] == "conjoined", "design"])]
    further = _unpredicted_key(cells[cells["condition"].isin(SUBJECTS)])
    for rows, label, fill in (
        (own, "real children: Gertner & Fisher (2012), 95% CI", INK),
        (others, "real children: other studies of such sentences", "white"),
    ):
        if len(rows):
            further[label] = Line2D([], [], color=INK, marker="o", mfc=fill, ms=5, ls="")
    children, labels = count_children(results), [*SUBJECTS.values(), *further]
    title = f"The conjoined-subject error in {children}; {basis(results)}"
    figure, (axes,) = tiles(results.speech, [Tile(title, labels, 2.5)])
    drawn = []
    for index, condition in enumerate(SUBJECTS):
        drawn.append(_judged_curve(axes, trials, cells, condition, index))
        _children(axes, others[others["condition"] == condition.split("-")[0]], index, open_=True)
        rows = own[own["condition"] == condition]
        ages = rows["age_months"] + 0.12 * (2 * index - 1)
        axes.vlines(ages, rows["low"], rows["high"], color=colour(index), linewidth=0.8)
        _children(axes, rows.assign(age_months=ages), index, size=6)
    _mark_error(axes, cells[cells["condition"] == CONDITION])
    _frame(axes, SCENES, trials["expected"], own["low"], own["high"], others["mean"])
    axes.set_ylabel("Share of looking")
    key(axes, [*drawn, *further.values()], labels)
    yield Plot(
        "recovery",
        "Looking to the scene in which the boy acts on the girl, against one in which both act "
        "side by side. An adult looks to it for “The boy is gorping the girl” only. So for “The "
        "boy and the girl are gorping”, above chance (dotted) is wrong and below it is right. "
        f"Lines are means of {children}, before trial noise. {BAND} Symbols take the colour of "
        f"their sentence type. {FITTED}",
        figure,
    )


def looking_plots(results: Results, design: str = "") -> Iterator[Plot]:
    """A panel for each pair of scenes."""
    panels, all_cells = groups(results, design), cells_of(results)
    findings = _within_ages(published_means(results), results.trials)
    for name, shown in sheets("looking", panels):
        cells = [all_cells.merge(group[looking.CONDITION]) for group in shown]
        keys = [_labels(*own) for own in zip(shown, cells, strict=True)]
        titles = [heading(group.iloc[0]) for group in shown]
        figure, axes = tiles(
            results.speech, [Tile(*own, 1.8) for own in zip(titles, keys, strict=True)]
        )
        has_real = False
        for panel, group, own, labels in zip(axes, shown, cells, keys, strict=True):
            trials = results.trials[results.trials["design"] == group["design"].iloc[0]]
            found, drawn = findings.merge(group[looking.CONDITION]), []
            for index, condition in enumerate(group.itertuples()):
                drawn.append(_judged_curve(panel, trials, own, str(condition.condition), index))
                _children(panel, found[found["condition"] == condition.condition], index)
            _frame(panel, condition, own["expected"], found["mean"])
            panel.set_ylabel(share(condition))
            key(panel, [*drawn, *_unpredicted_key(own).values()], labels)
            has_real |= bool(len(found))
        yield Plot(
            name,
            f"Each sentence by age. Lines are means of {count_children(results)}, before trial "
            f"noise, and the dotted line is chance. {BAND} An arrow points to the scene that an "
            "adult would choose."
            + f" Symbols are real children's published means. {FITTED}" * has_real
            + left_out(results, "looking", panels),
            figure,
        )


def _labels(group: pd.DataFrame, cells: pd.DataFrame) -> list[str]:
    never = (cells["artefact"] != "").groupby(cells["condition"]).all()
    labels = [
        lines(f"{c.label}{adult_mark(c)}" + ": no prediction" * bool(never[c.condition]))
        for c in group.itertuples()
    ]
    return [*labels, *_unpredicted_key(cells)]


def _unpredicted_key(cells: pd.DataFrame) -> dict[str, Line2D]:
    faded = Line2D([], [], color=UNPREDICTED, lw=3)
    return {NO_PREDICTION: faded} if (cells["artefact"] != "").any() else {}


def _judged_curve(
    axes: Axes, trials: pd.DataFrame, cells: pd.DataFrame, condition: str, index: int
) -> Line2D:
    """Grey in the months that predict nothing."""
    children = trials[trials["condition"] == condition].groupby(["month", "child"])["expected"]
    line = curve(axes, children.mean().reset_index(), "expected", index, "", mean=True)
    own = cells[cells["condition"] == condition]
    unpredicted = own["expected"].where(own["artefact"] != "")
    axes.plot(own["month"], unpredicted, ".-", color=UNPREDICTED, lw=3, ms=4, zorder=3)
    return line


def _mark_error(axes: Axes, cells: pd.DataFrame) -> None:
    for verdict, side in (("wrong", 1), ("right", -1)):
        if len(own := cells[cells["verdict"] == verdict]):
            middle = own.iloc[len(own) // 2]
            axes.annotate(
                verdict,
                (middle["month"], middle["expected"]),
                xytext=(-22, 22 * side),
                textcoords="offset points",
                ha="right",
                va="center",
                color=colour(1),
                weight="bold",
                arrowprops={"arrowstyle": "-", "color": colour(1), "lw": 0.7},
            )


def _frame(axes: Axes, scenes: Any, *shares: pd.Series) -> None:
    low, high = looking_limits(*shares)
    axes.set(xlabel=AGE, ylim=(low - 0.15 * (high - low), high + 0.15 * (high - low)))
    step = 1 if high - low < 0.7 else 2.5
    axes.set_yticks([tick for tick in np.arange(0, 10.1, step) / 10 if low <= tick <= high])
    chance_line(axes)
    name_ends(axes, scenes)


def _children(
    axes: Axes, rows: pd.DataFrame, index: int, *, size: float = 4.5, open_: bool = False
) -> None:
    if len(rows):
        face, edge = ("white", colour(index)) if open_ else (colour(index), INK)
        ages, means = rows["age_months"].to_numpy(), rows["mean"].to_numpy()
        axes.plot(ages, means, marker(index), ms=size, mfc=face, mec=edge, mew=0.7, zorder=4)


def _within_ages(findings: pd.DataFrame, trials: pd.DataFrame) -> pd.DataFrame:
    return findings[findings["month"].between(trials["month"].min(), trials["month"].max())]
