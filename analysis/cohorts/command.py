"""`childsim run` and `childsim session`: raise a cohort, and say how it grew."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ...corpora.annotation.word_classes import ENGLISH
from ...environment.experiments.designs import STORY
from ...errors import ChildsimError
from ...sim.cohort import Progress, records
from ...sim.configuration.config import Config, configure
from ...sim.measures import protocol
from ...sim.measures.lab import Sitting
from ...sim.measures.record import tabulate
from ...sim.measures.tracking import Tracker
from ...sim.preparation.inputs import read_inputs
from ...sim.preparation.setup import Setup
from ...sim.storage.results import Results
from ..outcomes import looking, recovery
from ..outcomes.mastery import answers, mastery_ages, mastery_summary
from ..outcomes.vocabulary import acquisition, comprehension
from .headlines import headline
from .notes import with_notes
from .precision import raised_on_halves, with_precision
from .training import usual_ages, with_twins

SUMMARY_ROWS = 8
MOST_TRIALS = 10_000_000  # rows of a table that is held in memory


def run(
    config: Config | str | Path | None = None,
    *,
    settings: Mapping[str, Any] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    gaze_samples: bool = False,
    **options: Any,
) -> Results:
    """Options are `corpus`, `probe`, `children`, `months`, `ages`, `designs`, `learner` and `seed`.

    `settings` holds any other parameter by its dotted key. With `ages`, this is a session,
    which can also give `gaze_samples`.
    """
    config = configure(config, settings, **options)
    inputs = read_inputs(config)
    if not config.designs and not config.ages:
        inputs = inputs.changed(given_designs=[d for d in inputs.designs if d.name in STORY])
    setup = Setup(config, inputs)
    if gaze_samples and not setup.config.ages:
        raise ChildsimError("Gaze samples come from a session. Give its ages.")
    tracker = Tracker(setup.lab, samples=gaze_samples) if setup.config.ages else None
    _check_size(setup)
    raised = records(setup, workers=workers, progress=progress)
    halves = raised_on_halves(setup, workers)  # before the tables take up their memory
    results = tabulate(raised, setup)
    sittings = [sitting for record in raised for sitting in record.sittings] if tracker else []
    del raised
    if tracker:
        results = results.with_tables(**tracker.tables(sittings))
        results = replace(results, notes=(*results.notes, *tracker.notes()))
    results = with_precision(describe(results, setup, sittings), setup, halves)
    return with_twins(results, setup, workers, progress)


def session(config: Config | str | Path | None = None, **options: Any) -> Results:
    """As `run`, but the children sit the designs only at `ages`: 21 and 25 months by default.

    With a `training` file, their untouched twins sit them too.
    """
    running = {n: options.pop(n) for n in ("workers", "progress", "gaze_samples") if n in options}
    config = configure(config, **options)
    return run(config, ages=config.ages or usual_ages(config.training) or (21, 25), **running)


def _check_size(setup: Setup) -> None:
    children, months = setup.config.children, len(setup.test_months)
    if children * months * (trials := len(setup.stimuli.trials)) > MOST_TRIALS:
        raise ChildsimError(
            f"{children:,} children in {trials:,} trials at {months} ages is over the limit of "
            f"{MOST_TRIALS:,} trials. Choose designs with --design, or ages in a session, or use "
            "`childsim sweep`, which writes as it goes."
        )


def describe(results: Results, setup: Setup, sittings: Sequence[Sitting] = ()) -> Results:
    """Add the summaries, the comparisons with children, the notes and the finding."""
    results = results.with_tables(
        conditions=protocol.conditions(setup.stimuli),
        published=looking.published(results.trials, setup.inputs.designs),
    )
    if setup.agent_probe:
        probe = setup.agent_probe[0]
        rule = ("agent_f1", "last noun before the verb", probe.f1(probe.last_before_verb))
        columns = ["measure", "baseline", "value"]
        results = results.with_tables(baselines=pd.DataFrame([rule], columns=columns))
    tables = _of_session(results, setup, sittings) if setup.config.ages else _of_run(results, setup)
    results = with_notes(results.with_tables(**tables), setup)
    return replace(results, finding=headline(results, setup))


def _of_session(
    results: Results, setup: Setup, sittings: Sequence[Sitting]
) -> dict[str, pd.DataFrame]:
    trials, conditions = results.trials, results.conditions
    between = sittings and setup.config.lab.assignment == "between"
    everyone = setup.lab.trials(sittings, everyone=True) if between else None
    cells = looking.cell_means(trials, conditions)
    tables = {
        "summary": looking.beside_children(cells, results.published),
        "contrasts": looking.contrasts(trials, everyone),
        "onsets": protocol.onsets(setup.stimuli),
    }
    if "item" in trials:
        by = [*looking.CONDITION, "item", "month"]
        tables["by_item"] = looking.cell_means(trials[trials["item"] != ""], conditions, by)
    return tables


def _of_run(results: Results, setup: Setup) -> dict[str, pd.DataFrame]:
    measured = recovery.measures_recovery(setup.inputs.designs)
    tables = {
        "summary": _summary(results.trajectory, setup.months),
        "verdicts": looking.verdicts(results.trials, results.conditions),
        "recovery": recovery.recovery_ages(results.trials if measured else results.trials.head(0)),
    }
    tables["mastery"] = mastery_ages(results.trials, answers(setup.inputs.designs))
    tables["mastery_ages"] = mastery_summary(tables["mastery"])
    if setup.config.learner == "child" and setup.inputs.language == ENGLISH:
        tables["comprehension"] = comprehension(results.words, setup)
        tables["acquisition"] = acquisition(results.words, setup)
    return tables


def _summary(trajectory: pd.DataFrame, months: range) -> pd.DataFrame:
    """The median child at a few months."""
    step = -(-(len(months) - 1) // (SUMMARY_ROWS - 1)) or 1
    shown = trajectory[trajectory["month"].isin([*months[::step], months[-1]])]
    medians = shown.pivot_table("value", "month", "measure", "median", sort=False)
    return medians.rename_axis(columns=None).reset_index()
