"""Word classes and vocabulary from words alone, and what the dose of speech does."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from childsim.agents.memory import NOUN, OTHER, VERB
from childsim.analysis.explain.notebook import RaisedChild
from childsim.analysis.outcomes.recovery import quantile, recovery_ages
from childsim.analysis.outcomes.vocabulary import acquisition, comprehension, correlations
from childsim.environment.annotation.inventory import KIND_OF_CLASS
from childsim.environment.heard import pieces
from childsim.sim.cohort import raise_cohort
from childsim.sim.measures.probe import class_f1
from childsim.sim.preparation.setup import Setup
from childsim.sim.storage.results import Results
from childsim.sim.upbringing import Upbringing

from ..cohorts import DENSE, cohort, medians, setup_on
from ..common import Figure

CHILDREN, FEW = 32, 8
FITTED, PREDICTED = "fitted, real", "predicted, real"
HART_RISLEY = 0.6  # SD of log dose: their groups heard 616, 1,251 and 2,153 words an hour
LEAST_GAIN = 0.05  # of F1, over the seed words alone
SEEDS = {"Ornat": "spanish", "Turkay": "turkish"}


def figures() -> Iterator[Figure]:
    setup = setup_on(DENSE, scored=True, children=CHILDREN)
    usual = raise_cohort(setup)
    yield from _classes(usual, setup)
    yield from _vocabulary(usual, setup)
    yield from _dose(usual)
    yield from _joined(setup)
    yield from _new_verbs(setup)
    for source, seeds in SEEDS.items():
        settings = {"meanings.seed_lexicon": seeds}
        setup = setup_on(source, [], settings, scored=True, children=FEW)
        final = medians(raise_cohort(setup)).loc[36]
        yield Figure(
            f"{source}: words known at 36 months", final["words_known"], 500, basis=PREDICTED
        )
        if setup.class_probe:
            for name, value in _seeds_alone(setup).items():
                yield Figure(f"{source}: {name}", final[name], value + LEAST_GAIN, basis=FITTED)
                yield Figure("  baseline, the seed words alone", value)


def _classes(results: Results, setup: Setup) -> Iterator[Figure]:
    curves, baseline = medians(results), _seeds_alone(setup)
    for name, target in (("noun_f1", 0.89), ("verb_f1", 0.83)):
        yield Figure(f"{name} on Sarah at 36 months", curves.loc[36, name], target, basis=FITTED)
        yield Figure("  baseline, the seed words alone", baseline[name])
    nouns, verbs = ((curves[name] >= 0.7).idxmax() for name in ("noun_f1", "verb_f1"))
    yield Figure("Months by which nouns reach an F1 of .7 before verbs", verbs - nouns, 1)
    yield Figure("Agent F1 on Sarah at 36 months", curves.loc[36, "agent_f1"], basis=PREDICTED)
    for name in ("words_known", "meanings_right", "agent_f1"):
        share = curves.loc[8, name] / curves.loc[36, name]
        yield Figure(f"{name}: its share after one month", share, at_most=0.5)


def _joined(setup: Setup) -> Iterator[Figure]:
    """The same words, with every two utterances transcribed as one."""
    config, inputs = setup.config.changed({"ages": [18], "children": FEW}), setup.inputs
    assert (speech := inputs.corpus)
    pairs = speech.take(np.arange(len(speech.corpus) // 2 * 2))
    corpus = replace(pairs.corpus, offsets=pairs.corpus.offsets[::2], ages=pairs.corpus.ages[::2])
    joined = replace(pairs, corpus=corpus, transcript_of=pairs.transcript_of[::2], gold=None)
    halved = config.changed({"input.utterances_per_month": config.input.utterances_per_month // 2})
    usual, long = (
        medians(raise_cohort(Setup(*own, scored=False))).loc[18, "words_known"]
        for own in ((config, inputs), (halved, replace(inputs, corpus=joined, probe=None)))
    )
    name = "Every two utterances joined: share of the words at 18 months"
    yield Figure(name, long / usual, 0.5, basis=PREDICTED)


def _new_verbs(setup: Setup) -> Iterator[Figure]:
    raised = Upbringing(setup.config, inputs=setup.inputs)
    raised.grow_to(36)

    def as_verb(verb: str, hearings: int = 0) -> float:
        child = RaisedChild(raised.copy()).hear("The dog is gorping the cat", hearings)
        return float(child.read(f"The boy and the girl are {verb}").words["verb"].iloc[-1])

    for verb in ("spooning", "bottling", "chairing"):
        yield Figure(f"“Are {verb}” is a verb at 36 months", as_verb(verb), 0.9, basis=FITTED)
    gain = as_verb("gorping", 500) - as_verb("gorping", 20)
    yield Figure("“Gorping” as a verb, after 500 hearings less after 20", gain, 0, basis=FITTED)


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
    # The quartiles of fewer children are too uncertain.
    infants = setup_on(DENSE, scored=False, children=400, ages=[18])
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
    varied = cohort(DENSE, settings=spread, children=100, ages=[24]).trajectory
    at_two = varied.query("month == 24").pivot_table("value", "child", "measure")
    r = np.corrcoef(np.log(at_two["utterances_heard"]), at_two["words_known"])[0, 1]
    yield Figure("r of log dose with words at 24 months", r, 0.15, 0.50, PREDICTED)

    silence = {"input.utterances_per_month": 0}
    deprived = cohort(DENSE, settings=silence, children=FEW, months="8:120").trajectory
    most = deprived.query("measure == 'words_known'")["value"].max()
    yield Figure("Words that a child who hears nothing ever knows", most, at_most=0)
