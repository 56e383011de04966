"""Word classes and vocabulary from words alone, and what the dose of speech does."""

from collections.abc import Iterator

import numpy as np

from childsim.agents.memory import NOUN, OTHER, VERB
from childsim.analysis.outcomes.recovery import quantile, recovery_ages
from childsim.analysis.outcomes.vocabulary import acquisition, comprehension, correlations
from childsim.environment.annotation.inventory import KIND_OF_CLASS
from childsim.environment.heard import pieces
from childsim.sim.cohort import raise_cohort
from childsim.sim.measures.probe import class_f1
from childsim.sim.preparation.setup import Setup
from childsim.sim.storage.results import Results

from ..cohorts import DENSE, cohort, medians, setup_on
from ..common import Figure

CHILDREN, FEW = 100, 8
FITTED, PREDICTED = "fitted, real", "predicted, real"
HART_RISLEY = 0.6  # SD of log dose: their groups heard 616, 1,251 and 2,153 words an hour
SEEDS = {"Ornat": "spanish", "Turkay": "turkish"}


def figures() -> Iterator[Figure]:
    setup = setup_on(DENSE, scored=True, children=CHILDREN)
    usual = raise_cohort(setup)
    yield from _classes(usual, setup)
    yield from _vocabulary(usual, setup)
    yield from _dose(usual)
    for source, seeds in SEEDS.items():
        settings = {"meanings.seed_lexicon": seeds}
        setup = setup_on(source, [], settings, scored=True, children=FEW)
        final = medians(raise_cohort(setup)).loc[36]
        yield Figure(
            f"{source}: words known at 36 months", final["words_known"], 500, basis=PREDICTED
        )
        if setup.class_probe:
            for name, value in _seeds_alone(setup).items():
                yield Figure(f"{source}: {name}", final[name], basis=PREDICTED)
                yield Figure("  baseline, the seed words alone", value)


def _classes(results: Results, setup: Setup) -> Iterator[Figure]:
    curves, baseline = medians(results), _seeds_alone(setup)
    for name, target in (("noun_f1", 0.88), ("verb_f1", 0.80)):
        yield Figure(f"{name} on Sarah at 36 months", curves.loc[36, name], target, basis=PREDICTED)
        yield Figure("  baseline, the seed words alone", baseline[name])
    nouns, verbs = ((curves[name] >= 0.7).idxmax() for name in ("noun_f1", "verb_f1"))
    yield Figure("Months by which nouns reach an F1 of .7 before verbs", verbs - nouns, 1)
    yield Figure("Agent F1 on Sarah at 36 months", curves.loc[36, "agent_f1"], basis=PREDICTED)
    for name in ("words_known", "meanings_right", "agent_f1"):
        share = curves.loc[8, name] / curves.loc[36, name]
        yield Figure(f"{name}: its share after one month", share, at_most=0.5)


def _seeds_alone(setup: Setup) -> dict[str, float]:
    """Each token of a seed word has that seed's class, and no other token has any."""
    assert setup.class_probe
    sentences = setup.class_probe[0]
    seeds, stem = setup.inputs.seeds, setup.inputs.heard.stems.stem
    kinds = {stem(word): NOUN for word in seeds.nouns} | {stem(word): VERB for word in seeds.verbs}
    of_word = np.array([kinds.get(stem(pieces(word)[0]), OTHER) for word in sentences.vocabulary])
    return class_f1(sentences, of_word[sentences.words].astype(KIND_OF_CLASS.dtype))


def _vocabulary(results: Results, setup: Setup) -> Iterator[Figure]:
    known = medians(results)["words_known"]
    yield Figure("Words known at 36 months", known[36], 1_000, 5_000, FITTED)
    yield Figure("  learned in that month", known[36] - known[35], 10, basis=FITTED)
    # The quartiles of 100 children are themselves uncertain by a fifth.
    infants = setup_on(DENSE, scored=False, children=4 * CHILDREN, ages=[18])
    months = comprehension(raise_cohort(infants).words, infants).query("12 <= month <= 18")
    for name, limit in (("p25", 0.3), ("p50", 0.2), ("p75", 0.3)):
        worst = (months[name] / months[f"children_{name}"] - 1).abs().max()
        yield Figure(
            f"Largest gap to CDI comprehension, {name}", worst, at_most=limit, basis=FITTED
        )
    for name, value in correlations(acquisition(results.words, setup)).items():
        target = 0.60 if name == "model" else None
        yield Figure(f"r with age of acquisition, held-out, {name}", value, target, basis=PREDICTED)


def _dose(usual: Results) -> Iterator[Figure]:
    half = {"input.utterances_per_month": 50_000}
    halved = cohort(DENSE, settings=half, scored=True, children=CHILDREN)
    known, later = (medians(results)["words_known"] for results in (usual, halved))
    for month in (18, 24):
        delay = np.interp(known[month], later, later.index) - month
        yield Figure(f"Half the speech: months' delay in words at {month}", delay, 1, 3, FITTED)
    early, late = (quantile(recovery_ages(results.trials), 0.5) for results in (usual, halved))
    yield Figure("Half the speech: months' delay in recovery", late - early, 1, 3, PREDICTED)

    spread = {"input.dose_spread": HART_RISLEY}
    varied = cohort(DENSE, settings=spread, children=CHILDREN, ages=[24]).trajectory
    at_two = varied.query("month == 24").pivot_table("value", "child", "measure")
    r = np.corrcoef(np.log(at_two["utterances_heard"]), at_two["words_known"])[0, 1]
    yield Figure("r of log dose with words at 24 months", r, 0.15, 0.50, PREDICTED)

    silence = {"input.utterances_per_month": 0}
    deprived = cohort(DENSE, settings=silence, children=FEW, months="8:120").trajectory
    most = deprived.query("measure == 'words_known'")["value"].max()
    yield Figure("Words that a child who hears nothing ever knows", most, at_most=0)
