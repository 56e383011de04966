from collections import Counter
from copy import deepcopy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from childsim.agents.givens import Controls
from childsim.agents.listening import listen
from childsim.agents.meanings.neighbours import PROFILED
from childsim.agents.memory import LONGEST, NOUN, SHORT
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
    assert [some[noun] for noun in nouns] == pytest.approx([every[n] for n in nouns], rel=0.2)
    assert some[NOUN * PROFILED + learner.word_rows["you"]] == 0


@pytest.mark.parametrize(("first", "share"), [(0, 0.1), (5_000, 0.55), (10_000, 1)])
def test_the_first_utterances_are_all_analysed(setting, first, share):
    chosen = {"lexicon.analysed_first": first, "lexicon.analysed_share": 0.1}
    newborn = setting(chosen).new_learner(0)
    newborn.hear(np.random.default_rng(0).integers(50_000, size=10_000), 0.5)
    entries = newborn.mind.entries
    assert entries["analysed"].sum() / entries["hearings"].sum() == pytest.approx(share, abs=0.02)
