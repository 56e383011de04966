"""The figures of `childsim fit`: predictions against findings, and the error beside baselines."""

from collections.abc import Iterator

from ...sim.results import Results
from ..figures.by_age import legend, looking_limits
from ..figures.style import GREY, INK, Plot, bars, canvas, chance_line, colour, marker

PANELS = {"predicted": "Each study predicted from the others", "fitted": "Fitted to all studies"}


def figures(results: Results) -> Iterator[Plot]:
    yield _predictions(results)
    errors = results.errors
    figure, (axes,) = canvas(results.speech, height=1.2 + 0.32 * len(errors))
    bars(axes, errors["account"], errors["error"], errors["account"].str.startswith("model"))
    axes.set_xlabel("Weighted error (share of looking)")
    yield Plot(
        "errors",
        "Root mean square error over the findings, weighted by their numbers of children. No model "
        "can be expected to beat sampling error alone.",
        figure,
    )


def _predictions(results: Results) -> Plot:
    table = results.predictions
    shown = [column for column in PANELS if table[column].notna().any()]
    figure, axes = canvas(results.speech, len(shown), height=3.9, sharex=True, sharey=True)
    low, high = (table["mean"] + sign * table["standard_error"] for sign in (-1, 1))
    limits = looking_limits(low, high, *(table[column] for column in shown))
    for panel, column in zip(axes, shown, strict=True):
        panel.plot(limits, limits, color=INK, linewidth=0.8)
        panel.vlines(table[column], low, high, color=GREY, linewidth=0.5)
        dots = []
        for index, label in enumerate(("within 2 SE", "missed")):
            rows = table[table["missed"] == bool(index)]
            x, y, said = rows[column], rows["mean"], f"{label} ({len(rows)})"
            dots += panel.plot(x, y, marker(index), color=colour(index), ms=4, label=said)
        chance_line(panel)
        chance_line(panel, upright=True)
        panel.set(title=PANELS[column], xlabel="Model's share of looking", xlim=limits, ylim=limits)
        if panel is axes[0]:
            legend(panel, dots, loc="upper left")
            panel.set_ylabel("Children's share of looking")
    return Plot(
        "predictions",
        "Each finding, with its standard error, against the model. A perfect model would lie on "
        "the diagonal; dotted lines are chance. A miss is judged in the first panel.",
        figure,
    )
