"""The dashboard's pictures: the two screens of a trial, and the curves so far."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from ...environment.experiments.schema import Condition, Design
from ...sim.results import Results
from ..figures.by_age import AGE, LOOKING, curve, looking_limits, looking_panel, published_means
from ..figures.style import GREY, INK, canvas, colour, wrap

PART_COLOURS = {"agent": colour(0), "patient": colour(1), "bystander": GREY, "shown": colour(2)}
MEASURES = {"words_known": "Words known", "agent_f1": "Finding the agent (F1)"}


def screens(design: Design, condition: Condition, share: float) -> Figure:
    """The target on the left. Under each screen, the share of looking that it draws."""
    figure, axes = canvas("", 2, height=1.9, width=5)
    scenes = ((condition.target, "target", share), (condition.other, "other", 1 - share))
    for screen, (name, side, looking) in zip(axes, scenes, strict=True):
        screen.set(xlim=(-0.1, 10.1), ylim=(-1.3, 5.1), aspect="equal")
        screen.set_title(f"{wrap(name.replace('_', ' '))} ({side})")
        screen.axis("off")
        edge = 2.5 if looking > 0.5 else 0.6
        screen.add_patch(Rectangle((0, 0), 10, 5, fc="white", ec=INK, linewidth=edge))
        _scene(screen, design.scenes[name])
        screen.add_patch(Rectangle((0, -1.2), 10, 0.9, color="#eeeeee", linewidth=0))
        screen.add_patch(Rectangle((0, -1.2), 10 * looking, 0.9, color="#a9cfe6", linewidth=0))
        screen.text(0.2, -0.78, f"{looking:.0%} of looking", va="center", size="small")
    return figure


def _scene(axes: Axes, cast: Mapping[str, str]) -> None:
    places = (np.arange(len(cast)) + 0.5) * 10 / len(cast)
    for x, (noun, part) in zip(places, cast.items(), strict=True):
        shade = PART_COLOURS[part]
        if part == "shown":
            axes.add_patch(Rectangle((x - 0.7, 2), 1.4, 1.4, color=shade))
        else:
            hands = 3.7 if part == "agent" else 2.4
            axes.add_patch(Circle((x, 4), 0.42, color=shade))
            axes.plot([x - 0.5, x, x, x, x + 0.5], [1.4, 2.4, 3.6, 2.4, 1.4], color=shade, lw=2.5)
            axes.plot([x - 0.8, x, x + 0.8], [hands, 3.2, hands], color=shade, lw=2.5)
        axes.text(x, 0.7, f"{noun}\n{part}", ha="center", va="center", size="x-small")
    parts = np.array(list(cast.values()))
    for agent in places[parts == "agent"]:
        for patient in places[parts == "patient"]:
            gap = np.sign(patient - agent) * 0.9
            arrow = {"arrowstyle": "->", "color": INK, "linewidth": 1.5}
            axes.annotate("", (patient - gap, 3), (agent + gap, 3), arrowprops=arrow)


def curves(results: Results, design: str, months: range) -> Figure:
    """The axis of age is the whole childhood, so that the curves grow across it."""
    measures = dict(list(results.trajectory.groupby("measure")))
    shown = [name for name in MEASURES if name in measures]
    trials = results.trials[results.trials["design"] == design]
    figure, axes = canvas(results.speech, len(shown) + bool(len(trials)), height=2.9, width=11)
    for panel, name in zip(axes[::-1], shown[::-1], strict=False):
        curve(panel, measures[name], "value", 0, "")
        panel.set(title=MEASURES[name], ylim=(0, 1 if name == "agent_f1" else None))
    if len(trials):
        found = published_means(results).query("design == @design")
        looking_panel(axes[0], dict(list(trials.groupby("condition", sort=False))), found)
        axes[0].set(title=LOOKING, ylim=looking_limits(trials["expected"], found["mean"]))
    for panel in axes:
        panel.set(xlabel=AGE, xlim=(months[0] - 0.5, months[-1] + 0.5))
    return figure
