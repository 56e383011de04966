"""Power against sample size."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from ...sim.storage.results import Results
from ..figures.style import GREY, Plot, canvas, chance_line, colour, marker, whole_ticks, wrap
from .comparisons import INTERACTION
from .finding import PUBLISHED_D, named
from .simulation import USUAL_AIM

MOST_PANELS, MOST_PROCEDURES = 12, 6
COMPARISON = ["condition", "versus", "test", "month", "versus_month"]


def power_figure(results: Results) -> Plot:
    age = results.config["ages"][0]
    usual = {"month": age, "versus_month": age, "trials": 0, "items": 0, "why_no_power": ""}
    # Results of the first release have one age and one procedure, and no columns for them.
    table = results.power.assign(**{k: v for k, v in usual.items() if k not in results.power})
    comparisons = [rows for _, rows in table.groupby(COMPARISON, sort=False)]
    shown = sorted(comparisons, key=lambda rows: rows["test"].iloc[0] != INTERACTION)[:MOST_PANELS]
    height = 2.5 if len(shown) > 3 else 3.2
    figure, panels = canvas(results.speech, len(shown), height=height, sharey=True)
    entries: dict[object, Any] = {}
    for place, (axes, rows) in enumerate(zip(panels, shown, strict=True)):
        _draw(axes, rows)
        axes.set_title(wrap(named(rows.iloc[0]).replace("'", ""), 32), size="small")
        axes.set(xlabel="Children in each condition", ylabel="Power" * (place % 3 == 0))
        axes.set_ylim(0, 1.03)
        whole_ticks(axes.xaxis, 5)
        entries |= {line.get_label(): line for line in axes.get_legend_handles_labels()[0]}
    figure.legend(handles=[*entries.values()], loc="outside lower center", ncols=3)
    caption = (
        "The share of experiments that reach p < .05, with its 95% interval. "
        f"The dotted line is a power of {USUAL_AIM}."
    )
    if len(shown) < len(comparisons):
        caption += f" These are {len(shown)} of {len(comparisons)} comparisons."
    return Plot("power", caption, figure)


def _draw(axes: Axes, rows: pd.DataFrame) -> None:
    procedures = [plan for _, plan in rows.groupby(["items", "trials"])][-MOST_PROCEDURES:]
    last, published = procedures[-1], f"At d = {PUBLISHED_D}"
    axes.plot(last["n"], last["power_at_published_d"], "s--", c=colour(1), ms=3, label=published)
    chance_line(axes, USUAL_AIM)
    if why := last["why_no_power"].iloc[0]:
        said = wrap(f"No prediction: {why}", 32)
        axes.text(0.5, 0.93, said, transform=axes.transAxes, ha="center", va="top", size="x-small")
        return
    axes.plot(last["n"], last["false_positive"], ".-", c=GREY, linewidth=1, label="With no effect")
    for number, plan in enumerate(procedures):
        shade, first = colour(number + bool(number)), plan.iloc[0]
        label = f"Items × trials: {first['items']} × {first['trials']}"
        label = label if len(procedures) > 1 else "At the model's effect"
        axes.vlines(plan["n"], plan["low"], plan["high"], shade, linewidth=1)
        axes.plot(plan["n"], plan["power"], marker=marker(number), c=shade, ms=4, label=label)
