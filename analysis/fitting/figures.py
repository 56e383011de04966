"""The figures of `childsim fit`: predictions against findings, and the error beside baselines."""

from collections.abc import Iterator

from ...sim.storage.results import Results
from ..figures.by_age import legend, looking_limits
from ..figures.style import GREY, INK, Plot, bars, canvas, chance_line, colour, marker, wrap

PANELS = {"predicted": "Each study predicted from the others", "fitted": "Fitted to all studies"}
BY_TOPIC = {
    "model": "Model",
    "adult": "The adult's answer",
    "half": "One half",
    "sampling": "Sampling error",
}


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
    if "topics" in results.tables:
        yield _topics(results)


def _topics(results: Results) -> Plot:
    table = results.topics.dropna(axis="columns", how="all")
    figure, (axes,) = canvas(results.speech, height=1.4 + 0.28 * len(table))
    places, shown = range(len(table)), [name for name in BY_TOPIC if name in table]
    dots = []
    for index, name in enumerate(shown):
        filled = colour(index) if name == "model" else "none"
        dots += axes.plot(
            table[name],
            places,
            marker(index),
            color=colour(index),
            mfc=filled,
            label=BY_TOPIC[name],
        )
    names = [f"{wrap(row.topic, 40)} ({row.findings})" for row in table.itertuples()]
    axes.set_yticks(places, names)
    axes.grid(axis="y", color="#e5e5e5")
    axes.set(xlabel="Weighted error (share of looking)", xlim=(0, None))
    axes.invert_yaxis()
    figure.legend(handles=dots, loc="outside lower center", ncols=len(dots))
    return Plot(
        "topics",
        "The error in each topic, with its number of findings. Where there are several studies, "
        "each is predicted from the others.",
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
