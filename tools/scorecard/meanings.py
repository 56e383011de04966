"""The child's word learner: nouns, verbs, calibration, its coupling with BabySRL, and the lab."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from childsim.agents.memory import NONE, NOUN, VERB
from childsim.analysis.outcomes.statistics import paired
from childsim.analysis.words.window import naive_bayes, windows
from childsim.environment.annotation.norms import cdi_words
from childsim.environment.annotation.truth import Key
from childsim.sim.preparation.setup import Setup
from childsim.sim.storage.results import Results

from ..cohorts import DENSE, cohort, grown, looks, setup_on
from ..common import Figure

CHILDREN = 12
PREDICTED = "predicted, real"
TEN = {"meanings.seed_lexicon": "english-ten"}


def figures() -> Iterator[Figure]:
    yield from _categories()
    usual = cohort(DENSE, ["novel-noun"], scored=True, children=CHILDREN)
    yield from _novel_noun(looks(usual)["novel-noun"])
    for cut, measures in (
        ("roles_fill_slots", ("nouns", "verbs")),
        ("animacy_teaches_roles", ("agent_f1",)),
    ):
        without = cohort(DENSE, [], {f"meanings.{cut}": False}, scored=True, children=CHILDREN)
        for measure in measures:
            yield from _gain(
                f"{cut}, gain in {measure}", *(_final(r)[measure] for r in (usual, without))
            )
    for source in (DENSE, "English pool"):
        final = _final(cohort(source, [], TEN, scored=True, children=CHILDREN // 3)).mean()
        name = f"Ten nouns given, {source}: animacy"
        yield Figure(name, final["animacy_accuracy"], 0.85, basis=PREDICTED)


def _categories() -> Iterator[Figure]:
    setup = setup_on(DENSE, scored=True, children=CHILDREN)
    assert (truth := setup.truth)
    keys = {NOUN: truth.nouns, VERB: truth.verbs}
    baselines = {kind: _window(setup, key, kind) for kind, key in keys.items()}
    cdi, rows = cdi_words(setup.inputs.heard, "WS")["stem"], []
    for child in grown(setup):
        (known, kinds), (concepts, probabilities) = child.vocabulary(), child.meanings()
        for kind, key in keys.items():
            words = {
                "child": child.number,
                "kind": kind,
                "cdi": pd.Series(child.words)[key.words].isin(cdi).to_numpy(),
                "right": key.is_right(concepts),
                "window": baselines[kind],
                "class": key.category_of[key.first_senses],
                "probability": probabilities[key.words],
            }
            rows.append(pd.DataFrame(words)[(known & (kinds == kind))[key.words]])
    table = pd.concat(rows)
    nouns, verbs = (table[table["kind"] == kind] for kind in keys)
    for name, own, target, how in (
        ("CDI nouns", nouns[nouns["cdi"]], 0.72, PREDICTED),
        ("Other nouns", nouns[~nouns["cdi"]], 0.644, "fitted, real"),
        ("Verbs", verbs, 0.532, "fitted, real"),
    ):
        shares = own.groupby("child")[["right", "window"]].mean()
        yield Figure(f"{name} in the right category", shares["right"].mean(), target, basis=how)
        yield Figure("  the largest category", own["class"].value_counts(normalize=True).max())
        yield Figure("  window baseline, with the same seeds", shares["window"].mean())
        yield from _gain("  child less window", shares["right"], shares["window"])
        for middle in (0.4, 0.6, 0.8):
            share = own.loc[(own["probability"] - middle).abs() <= 0.1, "right"].mean()
            bounds = (0.7, 0.9) if middle == 0.8 else (None, None)
            yield Figure(f"  right, of those held at about {middle}", share, *bounds, how)


def _window(setup: Setup, key: Key, kind: int) -> NDArray[np.bool_]:
    """Whether the baseline is right, for each word of the key. It reads the whole input."""
    givens = setup.inputs.givens(setup.config.meanings.odd_fillers)
    (offsets, forms), entries = givens.heard.utterances, givens.entries
    counts = windows(offsets, givens.forms["entry"][forms], forms)
    labels = np.where(entries["is_pronoun"], NONE, key.category_of[entries["concept"]])
    seeds = np.flatnonzero((labels != NONE) & (entries["is_seed_noun"] == (kind == NOUN)))
    guesses = naive_bayes(counts, seeds, labels[seeds], key.words, key.right.shape[1] - 1)
    return key.right[np.arange(len(guesses)), guesses]


def _novel_noun(look: pd.Series) -> Iterator[Figure]:
    by_phrase = look.unstack("condition")
    neutral = by_phrase.filter(like="neutral")
    lead = by_phrase["crying"] - neutral.max(axis=1)
    name = "“The dax is crying”, lead over any neutral phrase"
    yield Figure(f"{name} at 12 months", lead[12], at_most=0.02, basis=PREDICTED)
    yield Figure(f"{name} at 24 months", lead[24], 0.05, basis="fitted, real")
    spread = (neutral.max(axis=1) - neutral.min(axis=1)).max()
    yield Figure("Largest gap between neutral phrases", spread, at_most=0.03, basis=PREDICTED)


def _final(results: Results) -> pd.DataFrame:
    final = results.trajectory.query("month == 36").pivot_table("value", "child", "measure")
    return final.assign(
        nouns=final["meanings_right"] / final["meanings_scored"],
        verbs=final["verbs_right"] / final["verbs_scored"],
    )


def _gain(name: str, first: pd.Series, second: pd.Series) -> Iterator[Figure]:
    test = paired(first.to_numpy(), second.to_numpy())
    yield Figure(f"{name} (to {test.high:.4f} at most)", float(test.difference), basis=PREDICTED)
    yield Figure("    its 95% interval over children, from", float(test.low), 0.0)
