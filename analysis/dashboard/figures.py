"""The dashboard's curves, each beside the previous run's."""

from base64 import b64encode
from io import BytesIO
from threading import Lock
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...sim.storage.results import Results
from ..cohorts.headlines import basis
from ..display.wording import MEASURES
from ..figures.by_age import AGE, curve, legend, looking_limits, published_means
from ..figures.style import GREY, INK, canvas, chance_line, style, wrap
from ..outcomes.looking import NEGLIGIBLE
from ..outcomes.recovery import DESIGN

KNOWLEDGE = {"words_known": "Words known", "agent_f1": "Finding who acts (F1)"}
RIGHT, WRONG = "#17692f", "#b3261e"
SCREEN_DPI = 220
BELOW: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.4, -0.17), "ncols": 2}
_drawing = Lock()  # Matplotlib's style is global, and each page has its own thread


class Chart(NamedTuple):
    source: str
    box: tuple[float, ...]  # of its first axes: left, bottom, width and height, as shares
    ages: tuple[float, float]
    has_children: bool = False

    def marker(self, month: int) -> str:
        """The style of a line at this month, which the browser can move without a new picture."""
        left, bottom, width, height = self.box
        left += width * (month - self.ages[0]) / (self.ages[1] - self.ages[0])
        return f"left: {left:.2%}; bottom: {bottom:.2%}; height: {height:.2%}"


def looking(results: Results, previous: Results | None, condition: Any) -> Chart:
    """Up is toward the adult's choice, where there is one, so that growing up reads as rising."""
    flipped = condition.adult == "other"

    def own(table: pd.DataFrame, share: str) -> pd.DataFrame:
        rows = table[
            (table["design"] == condition.design) & (table["condition"] == condition.condition)
        ]
        return rows.assign(share=1 - rows[share] if flipped else rows[share])

    def children(run: Results) -> pd.DataFrame:
        return (
            own(run.trials, "expected").groupby(["child", "month"], as_index=False)["share"].mean()
        )

    with _drawing, style():
        figure, (axes,) = canvas(results.speech, height=3.6, width=3.0)
        now, months = children(results), results.trajectory["month"]
        before = children(previous) if previous else now[:0]
        lines = _both(axes, now, before, "share", mean=True)
        found = own(published_means(results), "mean")
        found = found[found["month"].between(months.min(), months.max())]
        if len(found):
            ages, means = found["age_months"].to_numpy(), found["share"].to_numpy()
            lines += axes.plot(ages, means, "o", color=INK, ms=4, label="Real children")
        untaught = own(results.trials, "untaught").groupby("month")["share"].mean()
        if (untaught - 0.5).abs().max() >= NEGLIGIBLE:
            lines += axes.plot(untaught, color=INK, linestyle="-.", lw=0.8, label="With no speech")
        chance_line(axes)
        low, high = looking_limits(now["share"], before["share"], found["share"])
        scene = f"“{wrap(condition.target, 34)}”"
        if condition.adult in ("target", "other"):
            scene = "the adult's choice"
            for name, shade, span, up in (("right", RIGHT, high, 1), ("wrong", WRONG, low, 0)):
                axes.axhspan(0.5, span, color=shade, alpha=0.06, linewidth=0)
                axes.text(
                    0.03,
                    0.03 + 0.89 * up,
                    name,
                    color=shade,
                    weight="bold",
                    transform=axes.transAxes,
                )
        axes.set(ylim=(low, high), ylabel=f"Share of {MEASURES[condition.response]} to {scene}")
        axes.yaxis.set_major_formatter("{x:.0%}")
        fitted = basis(results) if condition.design == DESIGN else "the link to looking is fitted"
        axes.set_title(wrap(fitted.capitalize(), 40), size="small")
        if lines:
            legend(axes, lines, **BELOW)
        return _chart(figure, [axes], results, previous)._replace(has_children=bool(len(found)))


def knowledge(results: Results, previous: Results | None) -> Chart:
    now, before = (
        dict(list(run.trajectory.groupby("measure"))) if run else {} for run in (results, previous)
    )
    shown = [name for name in KNOWLEDGE if name in now]
    with _drawing, style():
        figure, axes = canvas(results.speech, len(shown), height=2.0, width=8.5)
        for panel, name in zip(axes, shown, strict=True):
            lines = _both(panel, now[name], before.get(name, now[name][:0]), "value")
            if name == "agent_f1":
                rule = results.baselines.iloc[0]
                label = f"A rule: the {rule['baseline']}, given tags"
                lines.append(panel.axhline(rule["value"], color=INK, ls=":", lw=1, label=label))
            panel.set(title=KNOWLEDGE[name], ylim=(0, 1 if name == "agent_f1" else None))
            legend(panel, lines, loc="lower right")
        return _chart(figure, axes, results, previous)


def _both(
    axes: Axes, now: pd.DataFrame, before: pd.DataFrame, value: str, *, mean: bool = False
) -> list[Any]:
    lines = [curve(axes, now, value, 0, "Simulated children", mean=mean)] if len(now) else []
    if len(before):
        middle = before.groupby("month")[value].agg("mean" if mean else "median")
        lines += axes.plot(middle, color=GREY, linestyle="--", label="Previous run")
    return lines


def _chart(figure: Figure, axes: list[Axes], *runs: Results | None) -> Chart:
    months = pd.concat([run.trajectory["month"] for run in runs if run])
    ages, picture = (months.min() - 0.5, months.max() + 0.5), BytesIO()
    for panel in axes:
        panel.set(xlabel=AGE, xlim=ages)
    figure.savefig(picture, format="png", dpi=SCREEN_DPI)
    source = f"data:image/png;base64,{b64encode(picture.getvalue()).decode()}"
    return Chart(source, axes[0].get_position().bounds, ages)
