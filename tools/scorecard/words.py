"""The word learner: the reconstruction of Hastings et al. (1991), and the English pool."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from childsim.analysis.replications.hastings1991 import replicate
from childsim.analysis.statistics import paired
from childsim.analysis.words.hidden import LEARNERS, hidden_nouns, hidden_verbs
from childsim.corpora.corpus import Corpus
from childsim.corpora.loading import load
from childsim.environment.annotation.inventory import NOVEL
from childsim.environment.annotation.norms import cdi_items
from childsim.environment.annotation.truth import CDI_CATEGORIES
from childsim.environment.world.files import World, load_world
from childsim.sim.cohort import raise_cohort
from childsim.sim.config import configure
from childsim.sim.setting import Setting

from ..common import Figure, english_pool, sarah

RECONSTRUCTED = "fitted, synthetic speech"
PREDICTED = "predicted, real speech"
CHILDREN, DRAWS = 8, 3
ANIMATE = ("animals", "people")
COUPLINGS = {
    "both directions": {},
    "roles fill no slots": {"meanings.roles_fill_slots": False},
    "animacy does not teach roles": {"meanings.animacy_teaches_roles": False},
}


def figures() -> Iterator[Figure]:
    yield from reconstruction()
    corpus, world = load(english_pool()).corpus, load_world("child")
    yield from nouns(corpus, world)
    yield from verbs(corpus, world)
    for name, settings in COUPLINGS.items():
        yield from ten_nouns(name, settings)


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
        target = 0.8 if name == "default" else None
        yield Figure(f"  right category: {name}", table[name].mean(), target, basis=PREDICTED)
    yield from _gain(table, "default", 0.0)
    yield from _gain(table, "within_utterance", None)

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
        yield Figure(f"  right class of action: {name}", table[name].mean(), basis=PREDICTED)


def ten_nouns(name: str, settings: Mapping[str, object]) -> Iterator[Figure]:
    config = configure(
        settings={"meanings.seed_lexicon": "english-ten", **settings},
        corpus=english_pool(),
        probe=sarah(),
        children=CHILDREN,
        designs=["novel-noun"],
    )
    setting = Setting(config)
    results = raise_cohort(setting, workers=1)
    accuracies = _cdi_animacy(results.words, setting)
    target = None if settings else 0.85
    yield Figure(f"Ten nouns given, {name}: animacy", accuracies.mean(), target, basis=PREDICTED)
    yield Figure("  the worst child", accuracies.min())
    f1 = results.trajectory.query("measure == 'agent_f1'").groupby("month")["value"].mean()
    for month in (24, 36):
        yield Figure(f"  agent F1 on Sarah at {month} months", f1[month], basis=PREDICTED)


def _cdi_animacy(words: pd.DataFrame, setting: Setting) -> pd.Series:
    """Each child's balanced accuracy over the CDI nouns that it knows. Unsure is wrong."""
    inventory, hierarchy = setting.inputs.inventory, setting.inputs.world.hierarchy
    items = cdi_items(inventory, "WS")
    items = items[items["category"].isin(CDI_CATEGORIES) & (items["lexeme"] != NOVEL)]
    signs = pd.Series(np.where(items["category"].isin(ANIMATE), 1, -1), items["lexeme"])
    signs = signs.groupby(lambda lexeme: inventory.lemmas[lexeme]).max()  # chicken is an animal
    truth = signs.drop(list(setting.inputs.seeds.nouns), errors="ignore")

    known = words[(words["class"] == "noun") & words["word"].isin(truth.index)]
    animacy = dict(zip(hierarchy.names, hierarchy.animacy, strict=True))
    really = known["word"].astype(str).map(truth)
    right = known["meaning"].astype(str).map(animacy) == really
    return right.groupby([known["child"], really]).mean().groupby("child").mean()
