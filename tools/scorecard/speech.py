"""The built-in speech, held against real child-directed speech."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from childsim.analysis.speech_statistics import (
    final_words,
    fully_tagged,
    lemma_counts,
    noun_positions,
    speech_statistics,
)
from childsim.corpora.corpus import Corpus, WordClass
from childsim.sim.cohort import raise_cohort
from childsim.sim.config import Config, configure
from childsim.sim.materials import Materials, gather
from childsim.sim.measures.probe import unheard
from childsim.sim.setting import Setting

from ..common import Figure, english_pool, sarah
from ..speech_rates import animacy, ends_in_ing

FITTED = "fitted, synthetic speech"
TOLERANCE = 0.15
RANKS = (10, 50, 100, 250)
CHILDREN = 8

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
    built_in, pool = (gather(config) for config in configs)
    own, pooled = (speech_statistics(m.speech.corpus) for m in (built_in, pool))
    for name, real in zip(own, REAL, strict=True):
        yield _beside_pool(name, own[name], pooled[name], real)
    own, pooled = (_learned_from(fully_tagged(m.speech.corpus)) for m in (built_in, pool))
    for name in own:
        yield _beside_pool(name, own[name], pooled[name], ())

    assert built_in.gold
    new_to_both = unheard(unheard(built_in.gold, built_in.inventory), pool.inventory)
    synthetic, real_f1 = (
        _agent_f1(config, replace(materials, gold=new_to_both))
        for config, materials in zip(configs, (built_in, pool), strict=True)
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


def _agent_f1(config: Config, materials: Materials) -> float:
    curves = raise_cohort(Setting(config, materials)).trajectory
    scores = curves[(curves["measure"] == "agent_f1") & (curves["month"] == curves["month"].max())]
    return float(scores["value"].median())
