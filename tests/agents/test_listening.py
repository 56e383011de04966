from collections import Counter
from copy import deepcopy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from childsim.agents.listening import listen
from childsim.agents.meanings.neighbours import PROFILED
from childsim.agents.memory import LONGEST, MOST_SUMMED, NOUN, SHORT, SUMS
from childsim.agents.mind.givens import Controls
from childsim.agents.skimming import HELD, new_skimmed
from childsim.environment.heard import Utterances

lengths = st.sampled_from([1, 2, 5, SHORT, SHORT + 1, LONGEST, LONGEST + 1, HELD + 9])


@pytest.fixture(scope="module")
def learner(aged):
    return aged(36)._raised.child.learner


def listened(learner, speech, utterances, analysed):
    copy = deepcopy(learner)
    skimmed, chance = new_skimmed(copy.mind.forms, copy.mind.entries), np.ones(1, np.uint64)
    parts = (copy.mind, copy.tallies, skimmed, speech, Controls(), utterances, analysed, chance)
    return copy, skimmed, listen(*parts)


@settings(max_examples=25)
@given(st.lists(lengths, min_size=1, max_size=6), st.integers(1, 300), st.floats(0, 1))
def test_every_word_is_counted_whatever_share_is_analysed(learner, lengths, dose, share):
    rng, offsets = np.random.default_rng(dose), np.cumsum([0, *lengths])
    speech = Utterances(offsets, rng.integers(200, size=offsets[-1], dtype=np.int32))
    utterances = rng.integers(len(lengths), size=dose)
    _, skimmed, _ = listened(learner, speech, utterances, max(round(share * dose), 1))
    times = np.repeat(np.bincount(utterances, minlength=len(lengths)), lengths)
    assert (skimmed["hearings"][:200] == np.bincount(speech.forms, times, 200)).all()


def test_skimmed_nouns_note_their_neighbours_as_often_as_analysed_ones(learner):
    speech = learner.givens.heard.utterances
    utterances = np.random.default_rng(0).integers(len(speech.offsets) - 1, size=60_000)
    some, every = (
        Counter(listened(learner, speech, utterances, analysed)[2].used.tolist())
        for analysed in (12_000, 60_000)
    )
    nouns = [used for used, _ in every.most_common() if used // PROFILED == NOUN][:40]
    ratios = np.array([some[noun] / every[noun] for noun in nouns])
    assert ratios.mean() == pytest.approx(1, abs=0.05) and ratios.min() > 0.5
    assert some[NOUN * PROFILED + learner.word_rows["you"]] == 0


def newborn(setup, first, share):
    chosen = {"lexicon.analysed_first": first, "lexicon.analysed_share": share}
    return setup(chosen).new_learner(0)


def test_the_first_utterances_are_all_analysed(setup):
    speech, weights = np.random.default_rng(0).integers(50_000, size=10_000), []
    for first, share in ((0, 1), (10_000, 0.1), (9_000, 0.1)):
        (child := newborn(setup, first, share)).hear(speech, 0.5)
        weights.append(child.cue_weights())
    assert weights[0] == weights[1] != weights[2]


@pytest.mark.parametrize("share", [0.1, 1])
def test_an_everyday_hearing_weighs_as_much_as_a_typed_one(setup, share):
    child = newborn(setup, 0, share)
    child.hear(np.random.default_rng(0).integers(50_000, size=40_000), 0.5)
    child.hear_words([["you", "go"]] * 10_000, 0.5)
    you = child.mind.entries[child.word_rows["you"]]
    assert you["analysed"] == pytest.approx(you["hearings"], rel=0.05)


def test_the_sums_of_a_word_heard_millions_of_times_keep_growing_in_proportion(learner):
    child = deepcopy(learner)
    entries, you = child.mind.entries, child.word_rows["you"]
    for name in SUMS:
        entries[name][you] *= 2**25 / learner.mind.entries["analysed"][you]
    before = entries["as_last"][you] / entries["analysed"][you]
    for _ in range(2):
        child.hear_words([["see", "you"]] * 50_000, 1.0)
    entry = child.mind.entries[you]
    assert entry["analysed"] == pytest.approx(MOST_SUMMED)
    expected = (before * MOST_SUMMED + 50_000) / (MOST_SUMMED + 50_000)
    assert entry["as_last"] / entry["analysed"] == pytest.approx(expected, abs=0.003)
