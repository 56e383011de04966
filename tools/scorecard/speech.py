"""The built-in speech, held against real child-directed speech."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from childsim.analysis.speech.statistics import (
    final_words,
    fully_tagged,
    lemma_counts,
    noun_positions,
    per_utterance,
    speech_statistics,
)
from childsim.corpora.corpus import Corpus, WordClass
from childsim.corpora.loading import load
from childsim.sim.cohort import raise_cohort
from childsim.sim.configuration.config import Config, configure
from childsim.sim.measures.probe import is_heard
from childsim.sim.preparation.inputs import Inputs, read_inputs
from childsim.sim.preparation.setup import Setup

from ..common import Figure, dense_pool, english_pool, sarah
from ..constructions import BY_PHRASE, constructions, marked_places
from ..speech_rates import animacy, ends_in_ing

FITTED = "fitted, synthetic speech"
TOLERANCE = 0.15
DENSE_TOLERANCE = 0.25  # of a construction's rate
ANIMACY_TOLERANCE = 0.1  # a difference of shares
COMMONEST_FORMS = 100
RANKS = (10, 50, 100, 250)
CHILDREN = 4

# In the order of `speech_statistics`, for Brown's corpus and for childes-db.
REAL = (
    (4.4, 4.1),
    (0.48, 0.48),
    (0.06, 0.07),
    (0.30, 0.32),
    (0.38, 0.35),
    (0.26, 0.26),
    (0.51, 0.52),
    (0.72, 0.72),
)


def figures() -> Iterator[Figure]:
    configs = [
        configure(corpus=corpus, probe=[str(sarah())], children=CHILDREN, ages=[36])
        for corpus in ([], [str(path) for path in english_pool()])
    ]
    built_in, pool = (read_inputs(config) for config in configs)
    own, pooled = (speech_statistics(m.speech.corpus) for m in (built_in, pool))
    for name, real in zip(own, REAL, strict=True):
        yield _beside_pool(name, own[name], pooled[name], real)
    own, pooled = (_learned_from(fully_tagged(m.speech.corpus)) for m in (built_in, pool))
    for name in own:
        yield _beside_pool(name, own[name], pooled[name], ())
    dense = fully_tagged(load([dense_pool()]).corpus)
    yield from _beside_dense(built_in.speech.corpus, dense)
    yield from _common_forms(built_in.speech.corpus, pool.speech.corpus, dense)

    assert built_in.gold
    heard = [is_heard(built_in.gold.sentences, own.speech.corpus) for own in (built_in, pool)]
    by_either = tuple(np.flatnonzero(np.logical_or(*heard)).tolist())
    synthetic, real_f1 = (
        _agent_f1(config, replace(inputs, unscored=by_either))
        for config, inputs in zip(configs, (built_in, pool), strict=True)
    )
    yield Figure("agent F1 on Sarah, raised on the pool", real_f1, basis="predicted, real speech")
    yield Figure(
        "agent F1 on Sarah, raised on built-in speech",
        synthetic,
        real_f1 - 0.05,
        real_f1 + 0.05,
        "predicted, synthetic speech",
    )


def _beside_pool(name: str, value: float, pool: float, others: tuple[float, ...]) -> Figure:
    """The value must be near every real one."""
    low, high = (1 - TOLERANCE) * max([pool, *others]), (1 + TOLERANCE) * min([pool, *others])
    return Figure(f"{name} (English pool: {pool:.3g})", value, low, high, FITTED)


def _beside_dense(own: Corpus, dense: Corpus) -> Iterator[Figure]:
    real = constructions(dense)
    for name, tokens in constructions(own).items():
        value, rate = 1e4 * tokens.mean(), 1e4 * real[name].mean()
        limits = rate * (1 - DENSE_TOLERANCE), rate * (1 + DENSE_TOLERANCE)
        yield Figure(f"{name}, in 10,000 words (dense pool: {rate:.3g})", value, *limits, FITTED)
    own_shares, shares = _animate_by_place(own), _animate_by_place(dense)
    for place, share in shares.items():
        name = f"animate: {place} (dense pool: {share:.2f})"
        if place == BY_PHRASE:
            yield Figure(name, own_shares[place], basis="synthetic speech; too rare for a target")
        else:
            limits = share - ANIMACY_TOLERANCE, share + ANIMACY_TOLERANCE
            yield Figure(name, own_shares[place], *limits, FITTED)


def _animate_by_place(corpus: Corpus) -> dict[str, float]:
    """In utterances with one verb."""
    verbs = per_utterance(corpus, corpus.classes == WordClass.VERB)
    corpus = corpus.take(np.flatnonzero(verbs == 1))
    animate, places = animacy(corpus) > 0, noun_positions(corpus) | marked_places(corpus)
    return {place: animate[there].mean() for place, there in places.items() if there.any()}


def _common_forms(own: Corpus, pool: Corpus, dense: Corpus) -> Iterator[Figure]:
    """The built-in speech should be no further from the dense pool than other real speech is."""
    real = _form_rates(dense).nlargest(COMMONEST_FORMS)
    distance, of_pool = (
        float((_form_rates(corpus).reindex(real.index, fill_value=0) - real).abs().sum())
        / real.sum()
        for corpus in (own, pool)
    )
    name = f"{COMMONEST_FORMS} commonest forms: gap to the dense pool (English pool: {of_pool:.2f})"
    yield Figure(name, distance, at_most=of_pool, basis=FITTED)


def _form_rates(corpus: Corpus) -> pd.Series:
    """Contractions are split at the apostrophe."""
    counts: Counter[str] = Counter()
    for word, count in zip(corpus.vocabulary, np.bincount(corpus.words), strict=False):
        for form in re.split("(?=')", word.lower()):
            counts[form] += count
    return pd.Series(counts) / counts.total()


def _learned_from(corpus: Corpus) -> dict[str, float]:
    rates = {}
    for kind in (WordClass.VERB, WordClass.NOUN):
        tokens, name = corpus.classes == kind, kind.name.lower()
        counts = list(lemma_counts(corpus, tokens).values())
        for rank in RANKS:
            rates[f"{name} of rank {rank}, in 1,000 utterances"] = (
                1000 * counts[rank - 1] / len(corpus)
            )
        rates[f"{name}s that end an utterance"] = np.mean(final_words(corpus)[tokens])
    rates["verbs in -ing"] = np.mean(ends_in_ing(corpus)[corpus.classes == WordClass.VERB])
    animate = animacy(corpus) > 0
    for position, there in noun_positions(corpus).items():
        rates[f"animate: {position}"] = np.mean(animate[there])
    return rates


def _agent_f1(config: Config, inputs: Inputs) -> float:
    curves = raise_cohort(Setup(config, inputs)).trajectory
    scores = curves[(curves["measure"] == "agent_f1") & (curves["month"] == curves["month"].max())]
    return float(scores["value"].median())
