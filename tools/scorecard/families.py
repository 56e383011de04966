"""Whether a comparison of corpora can be believed, and whether a sample stands for its pool."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from childsim import configure
from childsim.analysis.outcomes.recovery import CONDITION, DESIGN
from childsim.analysis.outcomes.scoring import CAPPED, LOOKING, Scoring
from childsim.analysis.outcomes.statistics import summarise
from childsim.analysis.studies.effects import Effects
from childsim.corpora.corpus import offsets_of
from childsim.corpora.speech import Speech
from childsim.sim.cohort import raise_cohort
from childsim.sim.measures.probe import is_heard
from childsim.sim.preparation.inputs import Inputs, read_inputs
from childsim.sim.preparation.setup import Setup
from childsim.sim.sweeps.plan import plan
from childsim.sim.sweeps.study import read_study
from childsim.sim.twins import on_halves

from ..common import Figure, corpora, dense_pool, sarah

BASIS = "predicted, on real speech"
SPLITS, PLANTED = 20, 4
SIZES, SAMPLES, CHILDREN, AGES = (5_000, 20_000, 100_000), 4, 4, (21, 25, 36)
CONJOINED = f"{LOOKING}{DESIGN}/{CONDITION}"
STUDY = f'designs = ["{DESIGN}"]\nprobe = ["given"]\n[vary]\ncorpus = ["0", "1"]'
# Twenty comparisons need a small dose and few splits. A planted difference has the defaults.
QUICK = "children = 6\ninput = { utterances_per_month = 20000, dose_spread = 0, splits = 5 }"


def figures() -> Iterator[Figure]:
    family = _inputs(corpora() / "chat" / "Anne")
    yield from _splits(family)
    yield from _planted(family)
    yield from _samples()


def _splits(inputs: Inputs) -> Iterator[Figure]:
    rows = pd.concat(
        _compared(inputs, _halves(inputs, seed), seed, QUICK) for seed in range(SPLITS)
    )
    for outcome, own in rows.dropna(subset="difference_low").groupby("outcome", sort=False):
        if outcome in (CAPPED, "agent_f1") or outcome.startswith(LOOKING):
            name = outcome.replace(f"{DESIGN}/", "")
            excluded = _excludes_zero(own).mean()
            yield Figure(f"Splits that differ: {name}", excluded, at_most=0.1, basis=BASIS)
            yield Figure("  by intervals over children alone", own["naive"].mean())
            beyond = own["difference"].abs() > own["difference_margin"]
            yield Figure("  by the transcripts' margin alone", beyond.mean())


def _planted(inputs: Inputs) -> Iterator[Figure]:
    """Only the second account makes recovery wait on "and"."""
    for account in ("verb_finding", "conjunction"):
        found, settings = [], f'children = 16\nrecovery.account = "{account}"'
        for seed in range(PLANTED):
            one, other = _halves(inputs, seed)
            rows = _compared(inputs, (one, _without(other, "and")), seed, settings)
            found.append(rows[rows["outcome"] == CONJOINED])
        rows, name = (
            pd.concat(found),
            f"Splits in which the loss of 'and' is found, under {account}",
        )
        yield Figure(name, _excludes_zero(rows).mean(), at_least=0.75, basis=BASIS)
        yield Figure("  its mean effect on the conjoined sentence", rows["difference"].mean())


def _samples() -> Iterator[Figure]:
    inputs, rng = _inputs(dense_pool()), np.random.default_rng(1)
    pool, whole = inputs.speech, _headlines(inputs)
    lengths = np.bincount(pool.transcript_of)
    for size in SIZES:
        drawn = []
        for _ in range(SAMPLES):
            order = rng.permutation(len(lengths))
            chosen = order[: np.abs(lengths[order].cumsum() - size).argmin() + 1]
            drawn.append(_headlines(replace(inputs, corpus=_of(pool, chosen))))
        gaps = pd.concat(drawn, axis=1).mean(axis=1) - whole
        looks = gaps[gaps.index.str.startswith(LOOKING)]
        for name, gap, limit in (
            ("age of recovery, months", gaps[CAPPED], 1),
            ("looking, largest gap at 21, 25 or 36 months", looks[looks.abs().idxmax()], 0.02),
            ("agent F1", gaps["agent_f1"], 0.03),
        ):
            yield Figure(f"{size:,} utterances less the pool: {name}", gap, -limit, limit, BASIS)


def _inputs(corpus: Path) -> Inputs:
    """Any part of the corpus is scored on the sentences that the whole of it lacks."""
    inputs = read_inputs(configure(corpus=[corpus], probe=[sarah()], designs=[DESIGN]))
    assert inputs.gold
    heard = np.flatnonzero(is_heard(inputs.gold.sentences, inputs.speech.corpus))
    return replace(inputs, unscored=tuple(heard.tolist()))


def _of(speech: Speech, transcripts: np.ndarray) -> Speech:
    return speech.take(np.flatnonzero(np.isin(speech.transcript_of, transcripts)))


def _halves(inputs: Inputs, seed: int) -> tuple[Speech, ...]:
    order = np.random.default_rng(seed).permutation(np.unique(inputs.speech.transcript_of))
    return tuple(_of(inputs.speech, half) for half in np.array_split(order, 2))


def _without(speech: Speech, word: str) -> Speech:
    corpus = speech.corpus
    kept = np.array([own.lower() != word for own in corpus.vocabulary])[corpus.words]
    lengths = np.add.reduceat(kept, corpus.offsets[:-1])
    columns = {name: getattr(corpus, name)[kept] for name in ("words", "lemmas", "classes")}
    corpus = replace(corpus, offsets=offsets_of(lengths), **columns)
    return replace(speech, corpus=corpus).take(np.flatnonzero(lengths))


def _compared(inputs: Inputs, parts: tuple[Speech, ...], seed: int, settings: str) -> pd.DataFrame:
    """The second cell's rows of effects.csv, with no worker started and no file written."""
    own = [replace(inputs, corpus=part) for part in parts]
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "study.toml")).write_text(f"seed = {seed}\n{settings}\n{STUDY}")
        planned = plan(read_study(file), lambda config: own[int(Path(config.corpus[0]).name)])
    effects, scoring, finals = Effects(planned), Scoring(inputs.designs, monthly=True), []
    for cell, part in enumerate(own):
        setup = Setup(planned.study.config(cell), part)
        finals.append(scoring(*_raised(setup)).final)
        halved = scoring(*on_halves(setup, planned.cells[cell].splits).values()).final
        rows = effects.of(cell + 1, finals[-1], halved)
    paired = finals[0].merge(finals[1], on=["child", "outcome"]).eval("gap = value_y - value_x")
    naive = summarise(paired, ["outcome"], "gap").set_index("outcome").eval("low * high > 0")
    return rows.assign(naive=rows["outcome"].map(naive))


def _raised(setup: Setup) -> tuple[pd.DataFrame, pd.DataFrame]:
    setup.scored_months = setup.months[-1:]
    results = raise_cohort(setup)
    return results.trajectory, results.trials


def _headlines(inputs: Inputs) -> pd.Series:
    setup = Setup(configure(corpus=["given"], children=CHILDREN), inputs)
    outcomes = Scoring(inputs.designs, monthly=True)(*_raised(setup))
    series, final = outcomes.series, outcomes.final
    looks = series[series["month"].isin(AGES) & series["outcome"].str.startswith(LOOKING)]
    looks = looks.assign(outcome=looks["outcome"] + " at " + looks["month"].astype(str))
    return pd.concat([final, looks]).groupby("outcome")["value"].mean()


def _excludes_zero(rows: pd.DataFrame) -> pd.Series:
    return rows["difference_low"] * rows["difference_high"] > 0
