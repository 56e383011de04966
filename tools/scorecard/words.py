"""`childsim words`: the reconstruction of Hastings et al. (1991), and hidden words."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import pandas as pd

from childsim.analysis.outcomes.statistics import paired
from childsim.analysis.replications.hastings1991 import replicate
from childsim.analysis.words.hidden import LEARNERS, hidden_nouns, hidden_verbs
from childsim.corpora.corpus import Corpus
from childsim.corpora.loading import load
from childsim.environment.world.files import World, load_world

from ..common import Figure, dense_pool, english_pool

RECONSTRUCTED = "fitted, synthetic speech"
PREDICTED = "predicted, real speech"
DRAWS = 3


def figures() -> Iterator[Figure]:
    yield from reconstruction()
    corpus, world = load(english_pool()).corpus, load_world("child")
    yield from nouns(corpus, world)
    yield from verbs(corpus, world)
    table = hidden_nouns(load([dense_pool()]).corpus, world, ["default"])
    for name in ("default", "window"):
        yield Figure(
            f"Hidden CDI nouns, dense pool: {name}",
            table[name].mean(),
            0.811 if name == "default" else None,
            basis=PREDICTED,
        )
    yield from _gain(table, "default", 0.0)


def reconstruction() -> Iterator[Figure]:
    results = replicate()
    for row in results.summary.itertuples():
        for measure in ("learned", "rank_one", "set_size"):
            name = f"Reconstruction, {row.learner}: {measure}"
            yield Figure(name, getattr(row, measure), basis=RECONSTRUCTED)
    kinds = results.failures.groupby("failure")
    failed = (~kinds["strict_learns"].any()).sum()
    yield Figure("Kinds of failure of the strict learner", failed, 3, basis=RECONSTRUCTED)
    yield Figure("Kinds mended", kinds["default_learns"].all().sum(), 3, basis=RECONSTRUCTED)


def nouns(corpus: Corpus, world: World) -> Iterator[Figure]:
    table = _over_draws(corpus, world, LEARNERS)
    yield Figure("Hidden CDI nouns", len(table))
    yield Figure("  the largest category", table["category"].value_counts(normalize=True).max())
    for name in table.columns.drop(["word", "category"]):
        target = 0.773 if name == "default" else None
        yield Figure(f"  right category: {name}", table[name].mean(), target, basis=PREDICTED)
    yield from _gain(table, "default", 0.0)

    listed = set(table["word"])
    only_cdi = replace(world, nouns={n: c for n, c in world.nouns.items() if n in listed})
    table = _over_draws(corpus, only_cdi, ["default"])
    for name in ("default", "window"):
        yield Figure(f"  only those nouns known: {name}", table[name].mean(), basis=PREDICTED)
    yield from _gain(table, "default", None)


def _over_draws(corpus: Corpus, world: World, learners: Iterable[str]) -> pd.DataFrame:
    """Each noun's share of right answers over several divisions into fifths."""
    tables = [hidden_nouns(corpus, world, learners, draw) for draw in range(DRAWS)]
    return pd.concat(tables).groupby(["word", "category"], as_index=False).mean()


def _gain(table: pd.DataFrame, learner: str, least: float | None) -> Iterator[Figure]:
    test = paired(table[learner].to_numpy(float), table["window"].to_numpy(float))
    yield Figure(f"  {learner} less window", float(test.difference), basis=PREDICTED)
    yield Figure("    its 95% interval, from", float(test.low), least)
    yield Figure("    to", float(test.high))


def verbs(corpus: Corpus, world: World) -> Iterator[Figure]:
    table = hidden_verbs(corpus, world)
    shares = table["class"].value_counts(normalize=True)
    yield Figure("Hidden verbs", len(table))
    yield Figure("  chance: a guess in proportion to the classes", (shares**2).sum())
    yield Figure("  chance: always the largest class", shares.max())
    for name in ("default", "strict"):
        yield Figure(
            f"  right class of action: {name}",
            table[name].mean(),
            0.489 if name == "default" else None,
            basis=PREDICTED,
        )
