"""The finding of a run or a session: what the children do, on what speech, and what was fitted."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ...environment.experiments import Design
from ...sim.configuration.config import FIRST_MONTH, Config
from ...sim.configuration.idle import idle_notes, why_idle
from ...sim.preparation.setup import Setup
from ...sim.storage.results import Results
from ..display.wording import (
    MEASURES,
    cells_of,
    chose_designs,
    count_children,
    listed,
    main_designs,
    spells,
    when,
)
from ..outcomes import recovery
from ..outcomes.looking import ARTEFACTS, NO_PREDICTION, sat_built_in
from .precision import gives_vocabulary

MOST_TOLD, MOST_AGES = 3, 3
SHIFTED = "any shift in age is a prediction"
# These choose who is tested, when and how. They change no child's learning.
OF_THE_TEST = ("seed", "children", "months", "ages", "probe", "designs", "lab.", "looking.")


def headline(results: Results, setup: Setup) -> str:
    ages = results.tables.get("recovery", pd.DataFrame())
    told = [*_behaviour(results, setup), *(_recovery(ages) if len(ages) else ())]
    if results.kind == "session" and not told:
        return "No design fits this speech, so the children sat none. Give one with --design."
    raised = f"This comes from {count_children(results)} raised on {setup.inputs.source}."
    knowledge = _knowledge(results, setup) if results.kind == "run" else ""
    origin = " ".join([raised, _fitted(setup), *idle_notes(setup.config)])
    return "\n".join(filter(None, [" ".join(told), knowledge, origin]))


def basis(results: Results) -> str:
    """For a figure: what a reader must not take for a prediction, and what is one."""
    account = results.config.get("recovery", {}).get("account", "")
    how = recovery.origin(results.config.get("learner", "").lower(), account)
    if SHIFTED in results.finding:
        return f"the default age of recovery is fitted, and {SHIFTED}"
    return f"the age of recovery is {how}" if how else "the link to looking is fitted"


def _behaviour(results: Results, setup: Setup) -> Iterator[str]:
    if results.conditions.empty:
        return
    design, cells = main_designs(results)[0], cells_of(results)
    conditions = results.conditions[results.conditions["design"] == design]
    conditions = _in_words(conditions, next(d for d in setup.inputs.designs if d.name == design))
    if design == recovery.DESIGN and sat_built_in(results, design):
        conditions = conditions[conditions["condition"] == recovery.CONDITION]
    for condition in conditions.head(MOST_TOLD).itertuples():
        own = cells[(cells["design"] == design) & (cells["condition"] == condition.condition)]
        yield _task(condition)
        runs = list(spells(own))
        if len(own) > MOST_AGES:
            runs = [run for run in runs[:-1] if run[0] not in (NO_PREDICTION, "at chance")] + runs[
                -1:
            ]
        yield from (_spell(verdict, rows, condition) for verdict, rows in runs[-MOST_AGES:])
    if chose_designs(results):
        last = cells[cells["month"] == cells["month"].max()]
        told = (last["design"] == design) & last["condition"].isin(
            conditions["condition"][:MOST_TOLD]
        )
        if empty := (last.loc[~told, "artefact"] != "").sum():
            yield f"Of the other conditions, {empty} of {(~told).sum()} end with no prediction."


def _in_words(conditions: pd.DataFrame, design: Design) -> pd.DataFrame:
    """With the label and the scenes quoted. The first item stands as an example for blanks."""
    first = next(iter(design.by_item().values()))
    several = len(design.items) > 1

    def such(kind: str, written: str, filled: str) -> str:
        return f"{kind} such as " * (several and written != filled)

    rows = {
        written.name: (
            such("sentences", label, example) + example,
            *(
                such("scenes", scene, seen) + f"“{seen}”"
                for scene, seen in zip(design.choices(written), first.choices(filled), strict=True)
            ),
        )
        for written, filled, label, example in zip(
            design.conditions, first.conditions, design.labels(), first.labels(), strict=True
        )
    }
    label, target, other = zip(*(rows[name] for name in conditions["condition"]), strict=True)
    return conditions.assign(label=label, target=target, other=other)


def _task(condition: Any) -> str:
    scenes = (condition.target, condition.other)
    if condition.adult in ("target", "other"):
        chosen, refused = scenes[:: 1 if condition.adult == "target" else -1]
        return f"Hearing {condition.label}, an adult chooses {chosen} over {refused}."
    either = " An adult has no preference." * (condition.adult == "none")
    choice = f"choose between {condition.target} and {condition.other}"
    return f"The children hear {condition.label} and {choice}.{either}"


def _spell(verdict: str, cells: pd.DataFrame, condition: Any) -> str:
    time, shares = when(cells["month"]), cells["expected"]
    time = time[0].upper() + time[1:]
    if verdict == NO_PREDICTION:
        return f"{time} the model makes no prediction: {ARTEFACTS[cells['artefact'].iloc[-1]]}."
    if verdict == "at chance":
        return f"{time} the children are at chance."
    scene, shares = (
        (condition.target, shares) if shares.mean() > 0.5 else (condition.other, 1 - shares)
    )
    amount = f"up to {shares.max():.0%}"
    if len(cells) <= MOST_AGES:
        amount = listed(f"{share:.0%}" for share in shares)
    given = f"{amount} of their {MEASURES[condition.response]} to {scene}"
    if verdict in ("right", "wrong"):
        return f"{time} the children are {verdict}: they give {given}."
    unlearned = ", but no more than a child who has heard no speech" * (verdict == "unlearned")
    return f"{time} the children give {given}{unlearned}."


def _recovery(ages: pd.DataFrame) -> Iterator[str]:
    told = (
        f"{(~ages['censored']).sum()} of {len(ages)} have recovered from the error, by reading it "
        f"and the transitive rightly for {recovery.MONTHS_RUNNING} months running"
    )
    middle = recovery.quantile(ages, 0.5)
    yield f"{told}." if np.isnan(middle) else f"{told}; half had begun to by {middle:.0f} months."
    if relapsed := ages["relapsed"].sum():
        yield f"Of those, {relapsed} had relapsed by the last month."


def _knowledge(results: Results, setup: Setup) -> str:
    last = results.summary.iloc[-1]
    told = [f"knows {last['words_known']:,.0f} words"] if gives_vocabulary(setup) else []
    if "agent_f1" in last:
        told.append(
            f"finds who acts with an F1 of {last['agent_f1']:.2f}, scored on "
            f"{setup.inputs.gold_source.split()[0]} sentences (a rule that is given the word "
            f"classes scores {results.baselines['value'].iloc[0]:.2f})"
        )
    known = f"At {last['month']:.0f} months the median child {', and '.join(told)}." * bool(told)
    withheld = "The corpus is too small to give a vocabulary." * (not gives_vocabulary(setup))
    return f"{known} {withheld}".strip()


def _fitted(setup: Setup) -> str:
    config, defaults = setup.config, Config().settings()
    how = recovery.origin(config.learner, config.recovery.account)
    link = "How understanding moves the eyes was fitted to real children's results"
    if how == "imposed":
        return f"{link}, and the age of recovery is imposed."
    if not how:
        return f"{link}."
    changed = [
        key
        for key, value in config.settings().items()
        if value != defaults[key] and not key.startswith(OF_THE_TEST) and not why_idle(key, config)
    ]
    changed += ["months"] * (setup.months[0] != FIRST_MONTH)
    fitted = (
        "The pace of word learning, the age of recovery from the conjoined-subject error and how "
        "understanding moves the eyes were fitted to real children's results"
    )
    if not changed:
        return f"{fitted}."
    return (
        f"{fitted}. That was for the default child: with {listed(changed, 4)} changed, {SHIFTED}."
    )
