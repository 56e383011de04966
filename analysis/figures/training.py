"""Trained children beside their untouched twins."""

from ...sim.storage.results import Results
from ..outcomes.scoring import LOOKING
from .style import GREY, Plot, canvas, chance_line, colour, marker, whole_ticks, wrap

MOST_PANELS, MOST_CELLS = 6, 8


def training_figure(results: Results) -> Plot:
    rows = results.training[results.training["outcome"].str.startswith(LOOKING)]
    rows = rows if len(rows) else results.training
    moved = rows["difference"].abs().groupby(rows["outcome"], sort=False).max()
    outcomes = moved.index[moved.index.isin(moved.nlargest(MOST_PANELS).index)]
    height = 2.6 if len(outcomes) > 3 else 3.0
    alike = outcomes.str.startswith(LOOKING).all()
    figure, panels = canvas(results.speech, len(outcomes), height=height, sharey=bool(alike))
    cells = list(rows["cell"].unique()[:MOST_CELLS]) if "cell" in rows else [None]
    for place, (axes, outcome) in enumerate(zip(panels, outcomes, strict=True)):
        for number, cell in enumerate(cells):
            own = rows[rows["outcome"] == outcome]
            own, shade = own[own["cell"] == cell] if cell else own, colour(number)
            x = own["month"] + 0.3 * ((number + 0.5) / len(cells) - 0.5)
            axes.vlines(x, own["low"], own["high"], shade, linewidth=1)
            label = f"Cell {cell}"
            axes.plot(x, own["difference"], marker=marker(number), ms=3.5, c=shade, label=label)
        chance_line(axes, 0)
        axes.axhspan(-0.02, 0.02, alpha=0, color=GREY)  # so that a trifle is not drawn as large
        axes.set_title("\n".join(map(wrap, outcome.removeprefix(LOOKING).split("/", 1))))
        axes.set(xlabel="Age (months)", ylabel="Trained less untouched" * (place % 3 == 0))
        whole_ticks(axes.xaxis)
    if len(cells) > 1:
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    caption = (
        "What training changed: each child's looking to the target less its untouched twin's, "
        "with the 95% interval over children."
    )
    caption += f" These {len(outcomes)} moved most." * (len(outcomes) < len(moved))
    return Plot("training", caption, figure)
