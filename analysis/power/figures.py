"""Power against sample size."""

from ...sim.results import Results
from ..figures.style import GREY, Plot, canvas, chance_line, colour, whole_ticks, wrap
from .command import PUBLISHED_D
from .simulation import USUAL_AIM

MOST_PANELS = 12


def power_figure(results: Results) -> Plot:
    comparisons = list(results.power.groupby(["condition", "versus", "test"], sort=False))
    shown = comparisons[:MOST_PANELS]
    height = 2.4 if len(shown) > 3 else 3.2
    figure, panels = canvas(results.speech, len(shown), height=height, sharey=True)
    for place, (axes, ((condition, versus, _), rows)) in enumerate(zip(panels, shown, strict=True)):
        n = rows["n"]
        axes.vlines(n, rows["low"], rows["high"], colour(0), linewidth=1)
        axes.plot(n, rows["power"], "o-", color=colour(0), ms=4, label="At the model's effect")
        published = f"At d = {PUBLISHED_D}"
        axes.plot(n, rows["power_at_published_d"], "s--", color=colour(1), ms=3, label=published)
        axes.plot(n, rows["false_positive"], ".-", color=GREY, linewidth=1, label="With no effect")
        chance_line(axes, USUAL_AIM)
        axes.set_title(f"{wrap(condition)}\n{wrap(f'vs {versus}')}")
        axes.set(xlabel="Children in each condition", ylabel="Power" * (place % 3 == 0))
        axes.set_ylim(0, 1.03)
        whole_ticks(axes.xaxis, 5)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    caption = (
        "The share of experiments that reach p < .05, with its 95% interval. "
        f"The dotted line is a power of {USUAL_AIM}."
    )
    if len(shown) < len(comparisons):
        caption += f" These are the first {len(shown)} of {len(comparisons)} comparisons."
    return Plot("power", caption, figure)
