"""`childsim run` and `childsim session`: raise a cohort, and say how it grew."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..corpora.word_classes import ENGLISH
from ..environment.experiments.designs import STORY
from ..errors import ChildsimError
from ..sim.cohort import Progress, records
from ..sim.config import Config, configure
from ..sim.inputs import read_inputs
from ..sim.measures import protocol
from ..sim.measures.lab import Sitting
from ..sim.measures.record import tabulate
from ..sim.measures.tracking import Tracker
from ..sim.results import Results
from ..sim.setting import Setting
from . import looking, recovery
from .headlines import headline
from .mastery import answers, mastery_ages, mastery_summary
from .notes import with_notes
from .precision import raised_on_halves, with_precision
from .training import usual_ages, with_twins
from .vocabulary import acquisition, comprehension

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
    setting = Setting(config, inputs)
    if gaze_samples and not setting.config.ages:
        raise ChildsimError("Gaze samples come from a session. Give its ages.")
    tracker = Tracker(setting.lab, samples=gaze_samples) if setting.config.ages else None
    _check_size(setting)
    raised = records(setting, workers=workers, progress=progress)
    halves = raised_on_halves(setting, workers)  # before the tables take up their memory
    results = tabulate(raised, setting)
    sittings = [sitting for record in raised for sitting in record.sittings] if tracker else []
    del raised
    if tracker:
        results = results.with_tables(**tracker.tables(sittings))
        results = replace(results, notes=(*results.notes, *tracker.notes()))
    results = with_precision(describe(results, setting, sittings), setting, halves)
    return with_twins(results, setting, workers, progress)


def session(config: Config | str | Path | None = None, **options: Any) -> Results:
    """As `run`, but the children sit the designs only at `ages`: 21 and 25 months by default.

    With a `training` file, their untouched twins sit them too.
    """
    running = {n: options.pop(n) for n in ("workers", "progress", "gaze_samples") if n in options}
    config = configure(config, **options)
    return run(config, ages=config.ages or usual_ages(config.training) or (21, 25), **running)


def _check_size(setting: Setting) -> None:
    children, months = setting.config.children, len(setting.test_months)
    if children * months * (trials := len(setting.stimuli.trials)) > MOST_TRIALS:
        raise ChildsimError(
            f"{children:,} children in {trials:,} trials at {months} ages is over the limit of "
            f"{MOST_TRIALS:,} trials. Choose designs with --design, or ages in a session, or use "
            "`childsim sweep`, which writes as it goes."
        )


def describe(results: Results, setting: Setting, sittings: Sequence[Sitting] = ()) -> Results:
    """Add the summaries, the comparisons with children, the notes and the finding."""
    results = results.with_tables(
        conditions=protocol.conditions(setting.stimuli),
        published=looking.published(results.trials, setting.inputs.designs),
    )
    if setting.agent_probe:
        probe = setting.agent_probe[0]
        rule = ("agent_f1", "last noun before the verb", probe.f1(probe.last_before_verb))
        columns = ["measure", "baseline", "value"]
        results = results.with_tables(baselines=pd.DataFrame([rule], columns=columns))
    tables = (
        _of_session(results, setting, sittings)
        if setting.config.ages
        else _of_run(results, setting)
    )
    results = with_notes(results.with_tables(**tables), setting)
    return replace(results, finding=headline(results, setting))


def _of_session(
    results: Results, setting: Setting, sittings: Sequence[Sitting]
) -> dict[str, pd.DataFrame]:
    trials, conditions = results.trials, results.conditions
    between = sittings and setting.config.lab.assignment == "between"
    everyone = setting.lab.trials(sittings, everyone=True) if between else None
    cells = looking.cell_means(trials, conditions)
    tables = {
        "summary": looking.beside_children(cells, results.published),
        "contrasts": looking.contrasts(trials, everyone),
        "onsets": protocol.onsets(setting.stimuli),
    }
    if "item" in trials:
        by = [*looking.CONDITION, "item", "month"]
        tables["by_item"] = looking.cell_means(trials[trials["item"] != ""], conditions, by)
    return tables


def _of_run(results: Results, setting: Setting) -> dict[str, pd.DataFrame]:
    measured = recovery.measures_recovery(setting.inputs.designs)
    tables = {
        "summary": _summary(results.trajectory, setting.months),
        "verdicts": looking.verdicts(results.trials, results.conditions),
        "recovery": recovery.recovery_ages(results.trials if measured else results.trials.head(0)),
    }
    tables["mastery"] = mastery_ages(results.trials, answers(setting.inputs.designs))
    tables["mastery_ages"] = mastery_summary(tables["mastery"])
    if setting.config.learner == "child" and setting.inputs.language == ENGLISH:
        tables["comprehension"] = comprehension(results.words, setting)
        tables["acquisition"] = acquisition(results.words, setting)
    return tables


def _summary(trajectory: pd.DataFrame, months: range) -> pd.DataFrame:
    """The median child at a few months."""
    step = -(-(len(months) - 1) // (SUMMARY_ROWS - 1)) or 1
    shown = trajectory[trajectory["month"].isin([*months[::step], months[-1]])]
    medians = shown.pivot_table("value", "month", "measure", "median", sort=False)
    return medians.rename_axis(columns=None).reset_index()
