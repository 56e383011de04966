"""What training did: each child against its untouched twin, at the time and later."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from ...corpora.text.sentences import words_of
from ...environment.experiments import Training, load_training
from ...environment.heard import pieces
from ...sim.cohort import Progress
from ...sim.preparation.setup import Setup
from ...sim.storage.results import Results
from ...sim.twins import MEASURED, UNTOUCHED, untouched
from ..outcomes.looking import NEGLIGIBLE
from ..outcomes.scoring import LOOKING, Scoring, in_words
from ..outcomes.statistics import summarise

FOLLOW_UP = 3  # months
MOST_SAID = 3
NOTE = (
    "training.csv sets each child against its untouched twin, who heard the same everyday speech. "
    "Looking is before trial noise, and the intervals are over children. Nothing is fitted to "
    "training studies, and a sentence in training teaches no more than one heard at home."
)


def usual_ages(file: str) -> tuple[int, ...]:
    """When training ends, and a little later."""
    training = load_training(file)
    return (training.last_month, training.last_month + FOLLOW_UP) if training else ()


def training_effects(trained: pd.DataFrame, twins: pd.DataFrame, first_month: int) -> pd.DataFrame:
    """From the two series of outcomes, in the months of tests from the first of training on."""
    paired = trained.merge(twins.rename(columns={"value": "untouched"}))
    tested = paired.loc[paired["outcome"].str.startswith(LOOKING), "month"]
    paired = paired[
        (paired["month"] >= first_month) & (paired["month"].isin(tested) | tested.empty)
    ]
    by = ["outcome", "month"]
    paired = paired.assign(change=paired["value"] - paired["untouched"])
    means = paired.groupby(by, sort=False).agg(
        trained=("value", "mean"), untouched=("untouched", "mean")
    )
    effects = summarise(paired, by, "change").rename(columns={"mean": "difference"})
    table = effects.join(means, on=by)
    table = table.iloc[pd.factorize(table["outcome"])[0].argsort(kind="stable")]
    columns = [*by, "n", "trained", "untouched", "difference", "sd", "low", "high"]
    return table[columns].reset_index(drop=True)


def with_twins(
    results: Results, setup: Setup, workers: int | None, progress: Progress | None
) -> Results:
    if not (training := setup.training):
        return results
    twins = untouched(setup, workers=workers, progress=progress)
    scoring = Scoring((), monthly=False)
    effects = training_effects(
        scoring(results.trajectory, results.trials).series,
        scoring(*(twins[UNTOUCHED + name] for name in MEASURED)).series,
        training.first_month,
    )
    said = f"The children {training}. {' '.join(training_finding(effects))}"
    return replace(
        results.with_tables(training=effects, untouched_trials=twins[f"{UNTOUCHED}trials"]),
        finding=f"{said}\n{results.finding}",
        notes=(*_withheld(training, setup), *results.notes, NOTE),
        routine=(*results.routine, NOTE),
    )


def training_finding(effects: pd.DataFrame) -> Iterator[str]:
    """Of the condition in which looking moved most."""
    looks = effects[effects["outcome"].str.startswith(LOOKING)]
    if looks.empty:
        return
    most = looks.loc[looks["difference"].abs().idxmax()]
    if abs(most["difference"]) < NEGLIGIBLE / 2:
        yield f"Beside their untouched twins, no looking moved by as much as {NEGLIGIBLE / 2}."
        return
    rows = looks[looks["outcome"] == most["outcome"]]
    if len(rows) > MOST_SAID:
        rows = rows[rows["month"].isin([most["month"], *rows["month"].iloc[[0, -1]]])]
    changes = [
        f"{row.difference:+.3f}"
        + f" ({row.low:+.3f} to {row.high:+.3f})" * pd.notna(row.low)
        + f" at {row.month} months"
        for row in rows.itertuples()
    ]
    yield (
        f"Beside their untouched twins, {in_words(most['outcome'])} moved most: by "
        f"{', and '.join(changes)}."
    )


def _withheld(training: Training, setup: Setup) -> Iterator[str]:
    """A design's `novel` hides a word of the input from the lab, and with it what was taught."""
    stems = setup.inputs.heard.stems
    taught = {
        stems.trunk(form)
        for phase in training.phases
        for line in phase.sentences
        for word in words_of(line)
        for form in pieces(word)
    }
    hidden = {
        form.form
        for form in setup.stimuli.forms
        if form.novel
        and stems.stem(form.form) in setup.inputs.heard.numbers
        and stems.trunk(form.form) in taught
    }
    if hidden:
        yield (
            f"What training taught of {', '.join(sorted(hidden))} cannot show in the tests: the "
            "input holds the word, so a design that lists it as novel hides what is known of it."
        )
