from copy import deepcopy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.errors import ChildsimError
from childsim.sim.model import ChildhoodModel

SMALL = {"designs": ["gertner-fisher-2012"], "input.utterances_per_month": 20_000}


def raised(setup, month, **settings):
    model = ChildhoodModel(setup(SMALL | settings), children=[0])
    while model.month < month:
        model.step()
    return model, next(iter(model.agents))


@pytest.fixture(scope="module")
def grown(setup):
    return raised(setup, 30)[1]


@pytest.fixture
def child(grown):
    learner = grown.learner
    grown.learner = deepcopy(learner)
    yield grown
    grown.learner = learner


def test_a_new_word_gets_an_entry_that_grows_with_hearings(child):
    before = child.utterances_heard
    assert child.learner.word("dax") is None
    child.hear("You eat the dax. Where's the dax?")
    once = child.learner.word("dax")
    child.hear(["You eat the dax", "I want a dax"], times=500)
    often = child.learner.word("daxs")
    assert (once.hearings, often.hearings, often.kind) == (2, 1002, "noun")
    assert 0 < once.known < often.known
    assert child.utterances_heard == before + 1002


def test_a_new_verb_is_noted_with_its_frames(child):
    child.hear("Can you gorp the ball? Can you blick?", times=20)
    gorp, blick = map(child.learner.word, ("gorp", "blick"))
    assert gorp.transitive > blick.transitive
    assert gorp.hypotheses and "patient" in gorp.fillers


def test_a_copy_learns_apart_from_its_original(child):
    copy, weights = deepcopy(child.learner), child.learner.cue_weights()
    copy.hear_words([["the", "ball", "is", "gorping", "you"]] * 200, 1.0)
    copy.without_cues(["verb_side"])
    assert copy.word("gorping") and child.learner.word("gorping") is None
    assert child.learner.cue_weights() == weights != copy.cue_weights()
    assert "before the verb" in weights.keys() - copy.cue_weights().keys()


def test_a_copy_grows_as_its_original_does(child):
    copy, speech = deepcopy(child.learner), np.arange(3000)
    for learner in (copy, child.learner):
        learner.hear(speech, 0.5)
    assert copy.cue_weights() == child.learner.cue_weights()


def test_the_model_goes_on_after_a_child_hears_text(setup):
    model, child = raised(setup, 30)
    child.hear("You eat the dax. She is gorping the dax.", times=20_000)
    model.results()
    model.step()
    assert {"dax", "gorp"} <= set(model.results().words["word"])


def test_a_learner_that_needs_tags_says_so(setup):
    with pytest.raises(ChildsimError, match="tag"):
        raised(setup, 8, learner="connor2009")[1].hear("The dog runs")


@pytest.mark.parametrize(
    ("text", "times"), [("?!", 1), (3, 1), ([["a"]], 1), ("a", -1), ("a", 1.5), ("a", 10**9)]
)
def test_what_cannot_be_heard_is_refused(child, text, times):
    with pytest.raises(ChildsimError):
        child.hear(text, times)


@given(st.text(max_size=40) | st.just("dog " * 200))
def test_any_text_is_heard_or_refused(grown, text):
    original, grown.learner = grown.learner, deepcopy(grown.learner)
    try:
        grown.hear(text)
        assert np.isfinite(list(grown.learner.cue_weights().values())).all()
    except ChildsimError as error:
        assert "no words" in str(error) or "no spaces" in str(error)
    finally:
        grown.learner = original
