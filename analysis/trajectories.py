"""`childsim run`: raise a cohort, and say how it grew."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..corpora.word_classes import ENGLISH
from ..sim.cohort import Progress, raise_cohort
from ..sim.config import Config, configure
from ..sim.results import Results
from ..sim.setting import Setting
from . import recovery
from .looking import design_notes, published, session_results
from .vocabulary import acquisition, comprehension

SUMMARY_ROWS = 8


def run(
    config: Config | str | Path | None = None,
    *,
    settings: Mapping[str, Any] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Results:
    """Options are `corpus`, `probe`, `children`, `months`, `ages`, `designs`, `learner` and `seed`.

    `settings` holds any other parameter by its dotted key. With `ages`, this is a session.
    """
    setting = Setting(configure(config, settings, **options))
    return describe(raise_cohort(setting, workers=workers, progress=progress), setting)


def session(config: Config | str | Path | None = None, **options: Any) -> Results:
    """As `run`, but the children sit the designs only at `ages`: 21 and 25 months by default."""
    config = configure(config, options.pop("settings", None), ages=options.pop("ages", None))
    return run(config, ages=config.ages or (21, 25), **options)


def describe(results: Results, setting: Setting) -> Results:
    """Add the summaries, the comparisons with children, and the finding."""
    results = replace(results, notes=(*results.notes, *design_notes(results.design_words)))
    results = results.with_tables(published=published(results.trials, setting.inputs.designs))
    if setting.config.ages:
        return session_results(results, _origin(setting.config))
    measured = recovery.measures_recovery(setting.inputs.designs)
    ages = recovery.recovery_ages(results.trials if measured else results.trials.head(0))
    results = results.with_tables(
        summary=_summary(results.trajectory, setting.months), recovery=ages
    )
    if setting.config.learner == "child" and setting.inputs.language == ENGLISH:
        results = results.with_tables(
            comprehension=comprehension(results.words, setting),
            acquisition=acquisition(results.words, setting),
        )
    return replace(results, finding=" ".join(_finding(results, setting)))


def _summary(trajectory: pd.DataFrame, months: range) -> pd.DataFrame:
    """The median child at a few months."""
    step = -(-(len(months) - 1) // (SUMMARY_ROWS - 1)) or 1
    shown = trajectory[trajectory["month"].isin([*months[::step], months[-1]])]
    medians = shown.pivot_table("value", "month", "measure", "median", sort=False)
    return medians.rename_axis(columns=None).reset_index()


def _finding(results: Results, setting: Setting) -> Iterator[str]:
    last, ages, config = results.summary.iloc[-1], results.recovery, setting.config
    yield (
        f"At {last['month']:.0f} months, the median of {config.children:,} children raised on "
        f"{results.speech} speech knows {last['words_known']:,.0f} words"
        + (
            f" and finds agents with an F1 of {last['agent_f1']:.2f}, "
            f"scored on {setting.inputs.gold_source.split()[0]} sentences."
            if "agent_f1" in last
            else "."
        )
    )
    if not len(ages):
        yield (
            "No age of recovery is given: it needs each child to sit all of the built-in "
            f"{recovery.DESIGN}, unedited."
        )
        return
    ending = recovery.readings(results.trials).query(f"month == {setting.months[-1]}")
    yield (
        f"In that month {ending['conjoined'].sum()} of {len(ending)} read a conjoined subject as "
        f"two agents, and {(ending['conjoined'] & ending['transitive']).sum()} of those also read "
        "the transitive as causal."
    )
    told = (
        f"{(~ages['censored']).sum()} of {len(ages)} have recovered, by reading both so for "
        f"{recovery.MONTHS_RUNNING} months running"
    )
    if np.isnan(middle := recovery.quantile(ages, 0.5)) or not _origin(config):
        yield f"{told}."
    else:
        yield f"{told}; half of all had begun to by {middle:.0f} months."
        yield f"The default age is {_origin(config)}; only a shift from it is a prediction."


def _origin(config: Config) -> str:
    return recovery.origin(config.learner, config.recovery.account)
