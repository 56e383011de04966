"""How far the corpus of a single run pins down each of its figures."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from ...sim.preparation.halves import ENOUGH_FOR_VOCABULARY, Sample
from ...sim.preparation.setup import FEW_UTTERANCES, Setup
from ...sim.storage.results import Results
from ...sim.twins import HALVES, MEASURED, Tables, on_halves
from ..outcomes.sampling import Halves, widened
from ..outcomes.scoring import CAPPED, LOOKING, Scoring, is_vocabulary
from ..outcomes.statistics import summarise

SPLITS_IN_A_RUN = 4
SAID = {
    "words_known": "words known by {:,.0f}",
    "agent_f1": "agent F1 by {:.3f}",
}
SMALL_VOCABULARY = (
    f"Under {ENOUGH_FOR_VOCABULARY:,} utterances, a corpus holds too few different words: counts "
    "of words and meanings known then measure its size, and are not given as findings."
)


def gives_vocabulary(setup: Setup) -> bool:
    recordings = setup.inputs.recordings
    return not recordings or recordings.sample.gives_vocabulary


def raised_on_halves(setup: Setup, workers: int | None = None) -> Tables:
    return on_halves(setup, _splits(setup), workers=workers)


def with_precision(results: Results, setup: Setup, twins: Tables) -> Results:
    """`twins` were raised on halves. Built-in speech is no sample, and is left as it is."""
    if not (recordings := setup.inputs.recordings):
        return results
    config, sample, splits = setup.config, recordings.sample, _splits(setup)
    scoring = Scoring(setup.inputs.designs, monthly=not config.ages)
    whole = scoring(results.trajectory, results.trials).final
    halved = scoring(*(twins[HALVES + name] for name in MEASURED)).final if twins else None
    halves = Halves.of(sample, whole, halved)
    table = summarise(whole, ["outcome", "month"], "value")
    margin = table["outcome"].map(halves.margin())
    table = widened(table, margin, "mean").assign(
        corpus_margin=margin,
        doubling_gain=table["outcome"].map(halves.gains.mean(axis=1)),
        too_small=table["outcome"].map(is_vocabulary) & (not sample.gives_vocabulary),
    )
    warnings = [SMALL_VOCABULARY] * (not sample.gives_vocabulary and not config.ages)
    routine = [_method(splits)] * bool(twins)
    return replace(
        results.with_tables(precision=table),
        finding=f"{results.finding}\n{' '.join(_finding(table, sample, splits))}".strip(),
        notes=(*warnings, *results.notes, *routine),
        routine=(*results.routine, *routine),
    )


def _splits(setup: Setup) -> int:
    return setup.config.input.splits_or(min(SPLITS_IN_A_RUN, setup.config.children))


def _finding(table: pd.DataFrame, sample: Sample, splits: int) -> Iterator[str]:
    if sample.utterances < FEW_UTTERANCES:
        yield f"With {sample.utterances:,} utterances, none of this is a finding about children."
    elif splits and sample.transcripts < 2:
        yield "One transcript cannot show how far another would move these figures."
    margins = table[~table["too_small"]].set_index("outcome")["corpus_margin"].dropna()
    said = [text.format(margins[name]) for name, text in SAID.items() if name in margins]
    if (
        CAPPED in margins
        and table.set_index("outcome")["mean"][["recovered", "relapsed"]].sum() >= 0.5
    ):
        months = f"{margins[CAPPED]:.1f} months" if margins[CAPPED] else "under a month"
        said.append(f"the age of recovery by {months}")
    if len(looks := margins[margins.index.str.startswith(LOOKING)]):
        said.append(f"looking by up to {looks.max():.3f}")
    if said:
        yield (
            f"Another {sample.transcripts:,} transcripts of the same kind could move "
            f"{', '.join(said)}, either way (95%)."
        )


def _method(splits: int) -> str:
    return (
        "precision.csv says how far the corpus pins down each figure, from children raised on "
        f"both halves of {splits} random split{'s' * (splits > 1)} of its transcripts. More "
        "children do not narrow that margin. More input.splits measure it better."
    )
