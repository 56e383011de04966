import gc
import weakref
from dataclasses import replace

import mesa
import numpy as np
import pandas as pd
import pytest

from childsim import ChildhoodModel, ChildsimError, run
from childsim.environment.experiments.designs import load_designs
from childsim.sim.cohort import raise_cohort
from childsim.sim.configuration.config import Config
from childsim.sim.preparation.setup import Setup

QUICK = {
    "months": "8:13",
    "input.utterances_per_month": 30_000,
    "maturation.midpoint": 10,
    "designs": ["gertner-fisher-2012", "yuan-2012", "yuan-fisher-2009"],
}
BY_CHILD = ("trajectory", "trials", "words", "cues")


def assert_same(one, other, rows="child >= 0", tables=BY_CHILD):
    for name in tables:
        first, second = (r.tables[name].query(rows).reset_index(drop=True) for r in (one, other))
        assert len(first)
        pd.testing.assert_frame_equal(first, second, check_exact=True)


def test_a_seed_gives_identical_tables_on_any_number_of_workers(setup):
    one, two = (raise_cohort(setup(QUICK, children=3), workers=n) for n in (1, 2))
    assert_same(one, two)


def test_another_seed_gives_other_children(cohort):
    one, other = (cohort(QUICK, children=1, seed=seed) for seed in (1, 2))
    assert not one.cues.equals(other.cues)


def test_child_3_is_the_same_in_a_cohort_of_4_and_of_40(cohort):
    short = QUICK | {"months": "8:10"}
    assert_same(cohort(short, children=4), cohort(short, children=40), "child == 3")


def test_testing_a_child_does_not_change_it(setup):
    prepared = setup(QUICK, children=1)
    model = ChildhoodModel(prepared)
    model.run_model()
    untested = prepared.new_learner(0)
    for month in prepared.months:
        for block in prepared.stream.month(0, month):
            untested.hear(block, prepared.config.maturation.efficiency(month))
    tested = model.agents[0].learner
    assert tested.mind.srl.weights.any()
    assert np.array_equal(tested.mind.srl.weights, untested.mind.srl.weights)
    assert np.array_equal(tested.vocabulary(), untested.vocabulary())
    assert np.array_equal(tested.meanings(), untested.meanings(), equal_nan=True)


def test_adding_a_design_changes_no_other_row(cohort):
    alone = cohort(QUICK, children=2, designs=["yuan-2012"])
    assert_same(alone, cohort(QUICK, children=2), "design == 'yuan-2012'", ["trials"])


@pytest.fixture(scope="module")
def annotated(built_in):
    """The built-in speech as if it were a corpus, and the same with changes to it."""
    speech = built_in.labelled_speech
    probe = speech.take(np.arange(50))
    return lambda **changes: replace(built_in, corpus=replace(speech, **changes), probe=probe)


def raised(inputs, settings):
    config = Config().changed(QUICK | {"children": 1} | settings)
    designs = load_designs(config.designs)
    return raise_cohort(Setup(config, inputs.changed(given_designs=designs), scored=False))


@pytest.mark.parametrize("learner", ["child", "connor2009"])
@pytest.mark.parametrize("feedback", [2, "gold"])
def test_scrambled_gold_changes_only_a_child_taught_by_gold(built_in, annotated, learner, feedback):
    gold = built_in.labelled_speech.gold
    scrambled = replace(gold, roles=np.random.default_rng(0).permutation(gold.roles))
    settings = {"roles.feedback": feedback, "learner": learner}
    one, other = raised(annotated(), settings), raised(annotated(gold=scrambled), settings)
    assert one.cues["weight"].any()
    assert one.cues.equals(other.cues) == (feedback != "gold")


@pytest.mark.parametrize("classes", ["learned", "tags"])
def test_scrambling_every_tag_lemma_and_capital_changes_no_trial(built_in, annotated, classes):
    corpus, rng = built_in.speech.corpus, np.random.default_rng(0)
    size = len(corpus.vocabulary)
    scrambled = replace(
        corpus,
        vocabulary=(*corpus.vocabulary, *(word.swapcase() for word in corpus.vocabulary)),
        words=corpus.words + size * rng.integers(2, size=len(corpus.words), dtype=np.int32),
        lemmas=rng.permutation(corpus.lemmas),
        classes=rng.permutation(corpus.classes),
    )
    settings = {"lexicon.classes": classes}
    one, other = raised(annotated(), settings), raised(annotated(corpus=scrambled), settings)
    assert one.trials["role_fit"].abs().max() > 0.3
    assert one.trials.equals(other.trials) == (classes == "learned")


def test_it_is_an_ordinary_mesa_model(setup):
    model = ChildhoodModel(setup(QUICK, children=2))
    model.step()
    model.step()
    assert isinstance(model, mesa.Model) and model.month == 9
    doses = [2 * model.setup.stream.dose(child) for child in (0, 1)]
    assert model.agents.get("utterances_heard") == doses
    assert set(model.results().trajectory["month"]) == {8, 9}


def test_a_closed_model_frees_its_children_and_their_speech(setup):
    model = ChildhoodModel(setup(QUICK, children=1))
    alive = weakref.ref(model.agents[0].learner), weakref.ref(model.setup)
    model.close()
    gc.collect()
    assert [reference() for reference in alive] == [None, None]


def test_between_children_each_sits_one_condition_on_balanced_sides(cohort):
    trials = cohort(
        {"lab.assignment": "between"}, children=12, months="8:8"
    ).trials.drop_duplicates(["child", "design", "condition"])
    assert (trials.groupby(["child", "design"]).size() == 1).all()
    cells = trials.query("design == 'gertner-fisher-2012'").groupby(["condition", "target_side"])
    assert cells.size().tolist() == [2] * 6


def test_every_table_of_built_in_speech_says_synthetic(cohort):
    tables = cohort(QUICK, children=1).tables.values()
    assert all(set(table["speech"]) == {"synthetic"} for table in tables)


def test_a_cohort_too_large_for_memory_is_refused(cohort):
    with pytest.raises(ChildsimError, match="over the limit"):
        cohort(children=50_000)


@pytest.mark.parametrize("words", [4, 80])
def test_utterances_that_were_run_together_are_warned_of(setup, tmp_path, words):
    lines = (f"you eat the toy{line} " * (words // 4) for line in range(30))
    (file := tmp_path / "speech.txt").write_text("\n".join(lines))
    notes = " ".join(setup(corpus=[str(file)]).notes())
    assert ("utterances average 80 words" in notes) == (words == 80)


def test_a_run_with_too_many_trials_is_refused():
    with pytest.raises(ChildsimError, match=r"5,000 children .* over the limit .* --design"):
        run(designs="all", children=5_000)


def test_children_cannot_be_tested_before_they_start(setup):
    with pytest.raises(ChildsimError, match="cannot be tested at 6 months"):
        setup(ages="6")
