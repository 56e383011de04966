"""One trial as a drawing that plays itself: the sentence, the screens and the children's gaze."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader
from numpy.typing import NDArray

from ...agents.trial import gaze
from ...corpora.text.sentences import words_of
from ...environment.experiments.schema import Scene
from ...environment.experiments.scripts import Script
from ...environment.world import NO_CONCEPT
from ..display.wording import MEASURES, adult_choice, cells_of, verdict_in_words
from ..figures.style import GREY, colour
from ..outcomes.looking import NO_PREDICTION
from .cohort import Cohort

TEMPLATES = Environment(loader=PackageLoader(__package__), autoescape=True)
COLOURS = {"agent": colour(0), "patient": colour(1), "bystander": GREY}
STEP_MS, REST_MS = 100, 800
SCREEN_WIDTH, STAGE_WIDTH = 380, 800  # in the drawing's own units


def verdict(cohort: Cohort, condition: Any, month: int) -> tuple[str, str]:
    """Its kind, and the sentences that say it. `condition` is a row of the table `conditions`."""
    if (cell := _cell(cohort, condition, month)) is None:
        return "", "No child of this cohort sits this condition."
    told = verdict_in_words(cell.verdict, cell.artefact, condition)
    if cell.verdict in ("right", "wrong"):
        scene = condition.target if cell.expected > 0.5 else condition.other
        told = f"the children are {told}: they prefer “{scene}”"
    elif cell.verdict == "at chance":
        told = f"the children are {told}"
    else:
        told = f"{'there is' if cell.verdict == NO_PREDICTION else 'the children show'} {told}"
    return cell.verdict, f"At {month} months {told}.\n{adult_choice(condition)}"


def drawing(cohort: Cohort, condition: Any, month: int) -> str:
    """A condition with items is drawn with its first. Its shares are the mean of them all."""
    trials, key = cohort.setup.stimuli.trials, (condition.design, condition.condition)
    items = [n for n, t in enumerate(trials) if (t.design.name, t.condition.name) == key]
    if (cell := _cell(cohort, condition, month)) is None:
        return ""
    trial = trials[items[0]]
    design = trial.design.by_item()[trial.item]
    own = next(c for c in design.conditions if c.name == condition.condition)
    start = min(trial.script.test[0][0].onset, trial.script.window[0]) - REST_MS
    end = max(trial.script.test[-1][-1].onset, trial.script.window[1]) + REST_MS
    times = np.arange(start, end, STEP_MS)
    sides = zip(
        ("target", "other"),
        design.sides(own),
        design.choices(own),
        (own.target, own.other),
        _inanimate(cohort, items[0]),
        (cell.expected, 1 - cell.expected),
        strict=True,
    )
    looks = condition.response == "looking"
    return TEMPLATES.get_template("trial.html").render(
        seconds=(end - start) / 1000,
        lines=list(_lines(trial.script, start, end)),
        screens=[
            {
                "title": title,
                "cast": list(_cast(scene, name if own.scene else "", things)),
                "share": share,
                "adult": condition.adult == side,
            }
            for side, scene, title, name, things, share in sides
        ],
        measure=MEASURES[condition.response],
        children=list(_children(cohort, items[0], month, times)) if looks else [],
        cohort=cohort.config.children,
        items=len(items),
        heard_first=" ".join(own.heard_first),
    )


def _cell(cohort: Cohort, condition: Any, month: int) -> Any:
    cells = cells_of(cohort.results)
    own = (cells["design"] == condition.design) & (cells["condition"] == condition.condition)
    return next(cells[own & (cells["month"] == month)].itertuples(), None)


def _lines(script: Script, start: float, end: float) -> Iterator[dict[str, Any]]:
    """Times are shares of the trial. Each sentence stays until the next begins."""
    onsets = [[(word.onset - start) / (end - start) for word in line] for line in script.test]
    turns = [0.0, *(line[0] for line in onsets[1:]), 1.0]
    for number, line in enumerate(script.test):
        words = [word.spelled for word in line]
        words[0] = words[0].capitalize()
        yield {
            "words": list(zip(words, onsets[number], strict=True)),
            "size": min(36, 1.8 * STAGE_WIDTH / len(" ".join(words))),
            "begins": turns[number],
            "ends": turns[number + 1],
        }


def _inanimate(cohort: Cohort, trial: int) -> NDArray[np.bool_]:
    """For each side and participant."""
    concepts = cohort.setup.stimuli.table["concepts"][trial]
    return (concepts != NO_CONCEPT) & (cohort.setup.inputs.world.hierarchy.animacy[concepts] < 0)


def _cast(scene: Scene, asked: str, things: NDArray[np.bool_]) -> Iterator[dict[str, Any]]:
    """Where the choice is between the participants of one scene, the others are faint."""
    places = (np.arange(len(scene.cast)) + 0.5) * SCREEN_WIDTH / len(scene.cast)
    acted_on = places[np.array(scene.parts()) == "patient"].tolist()
    for seat, (noun, participant) in enumerate(scene.cast.items()):
        part = participant.part
        yield {
            "x": places[seat],
            "noun": noun,
            "part": part,
            "colour": COLOURS.get(part, colour(2)),
            "is_thing": part in ("shown", "instrument") or participant.new or things[seat],
            "acts_on": acted_on if part == "agent" else [],
            "faint": bool(asked) and words_of(noun) != words_of(asked),
        }


def _children(
    cohort: Cohort, trial: int, month: int, times: NDArray[np.float64]
) -> Iterator[dict[str, Any]]:
    """Each watched child's first simulated trial, with the target on the left."""
    gazes = cohort.gazes(trial, month)
    for seat, (child, looking) in enumerate(gazes.items()):
        key, aside = cohort.setup.lab.noise_key(child, month), seat - (len(gazes) - 1) / 2
        sides = np.where(gaze.samples(looking, key, trial, times)[0], -1, 1)
        yield {
            "x": STAGE_WIDTH / 2 + 56 * aside,
            "pupils": _values(3 * sides),
            "spot": _values((STAGE_WIDTH + sides * (STAGE_WIDTH - SCREEN_WIDTH)) / 2 + 26 * aside),
        }


def _values(numbers: Iterable[float]) -> str:
    return ";".join(f"{number:.0f}" for number in numbers)
