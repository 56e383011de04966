import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.agents.published import features as cues
from childsim.agents.published.perceptron import cue_weights, new_babysrl, settled
from childsim.agents.published.propositions import agents, propositions, train
from childsim.agents.roles.parameters import RoleParameters
from childsim.environment.annotation.inventory import Inventory


def read(corpus, verb):
    speech = Inventory(corpus).speech
    spans = speech.offsets[:-1], speech.offsets[1:], np.array([verb], np.int32)
    return propositions(*spans, speech.lexemes, speech.classes)


def taught(corpus, verb, hints, times=1, competing=True, weights=(), **parameters):
    srl = new_babysrl(20, RoleParameters(**parameters), competing=competing)
    for weight, value in dict(weights).items():
        srl.weights[weight] = value
    hints = np.array(hints, np.int8)
    train(srl, read(corpus, verb), hints, np.arange(2), np.zeros(times, np.int64))
    return srl


def test_a_run_of_nouns_collapses_to_its_last(tagged):
    found = read(tagged("mr/n smith/n took/v the/d toy/n on/i the/d floor/n"), 2)
    assert found.tokens.tolist() == [1, 4, 7]


def test_a_wh_word_is_no_candidate(tagged):
    assert read(tagged("what/w did/x you/p see/v"), 3).tokens.tolist() == [2]


def test_the_cues_of_the_papers_example(tagged):
    you, it = read(tagged("did/x you/p see/v it/p"), 2).cues
    assert you[cues.NOUN_PATTERN] == cues.noun_pattern(0, 2)
    assert it[cues.NOUN_PATTERN] == cues.noun_pattern(1, 2)
    assert you[cues.VERB_POSITION] == cues.verb_position(False)
    assert it[cues.VERB_POSITION] == cues.verb_position(True)
    assert you[cues.VERB_WORD] == it[cues.VERB_WORD] != you[cues.NOUN_WORD]


def test_without_a_verb_only_the_word_and_the_pattern_are_cues(tagged):
    found = read(tagged("you/p see/v it/p"), cues.NO_VERB)
    assert np.flatnonzero(found.cues[0]).tolist() == [cues.NOUN_WORD, cues.NOUN_PATTERN]


@pytest.mark.parametrize(
    ("feedback", "labels"), [(1, [1, 1, 0]), (2, [1, 1, -1]), (3, [-1, 1, -1]), ("gold", [1, 1, 0])]
)
def test_the_labels_of_each_feedback(tagged, feedback, labels):
    head_start = {cues.noun_pattern(1, 3): 0.5}
    sentence = tagged("you/p give/v me/p the/d dax/n")
    srl = taught(sentence, 1, [1, 1, 0], feedback=feedback, weights=head_start)
    moved = [srl.weights[cues.noun_pattern(noun, 3)] for noun in range(3)] - np.array([0, 0.5, 0])
    assert moved == pytest.approx(0.1 * np.array(labels))


def test_with_no_agent_an_unknown_noun_gets_no_label(tagged):
    srl = taught(tagged("it/p hit/v the/d dax/n"), 1, [-1, 0], feedback=2)
    assert cue_weights(srl)["second of 2"] == 0


def test_the_perceptron_stops_at_its_margin_and_answers_with_its_average(tagged):
    srl = taught(tagged("you/p run/v"), 1, [1], times=9)
    # Four cues move by .1 each time, so the score passes the margin of 1 at the third.
    history = [0, 0.1, 0.2] + [0.3] * 7
    assert cue_weights(srl)["only noun"] == pytest.approx(0.3)
    assert cue_weights(settled(srl))["only noun"] == pytest.approx(np.mean(history))


def test_a_staged_pattern_weight_approaches_the_mean_label(tagged):
    srl = taught(tagged("you/p eat/v it/p"), 1, [1, -1], 1000, False)
    weights = cue_weights(srl)
    assert weights["first of 2"] == pytest.approx(1 - 0.999**1000) == -weights["second of 2"]


def test_a_word_can_veto_but_never_promote(tagged):
    sentence = tagged("it/p hit/v you/p")
    expecting = {cues.verb_position(False): 1.0, cues.verb_position(True): 0.1}
    srl = taught(sentence, 1, [-1, 1], 20, False, weights=expecting)
    it, you = srl.weights[read(sentence, 1).cues[:, cues.NOUN_WORD]]
    assert it < 0 == you


@given(st.lists(st.sampled_from([-1.0, -0.5, 0.0, 0.5, 1.0]), max_size=5), st.booleans())
def test_there_is_at_most_one_agent_and_it_scores_highest(scores, tie_to_first):
    scores = np.array(scores)
    chosen = agents(np.array([0, len(scores)]), scores, tie_to_first=tie_to_first)
    best = np.flatnonzero((scores > 0) & (scores == scores.max(initial=0))).tolist()
    assert np.flatnonzero(chosen).tolist() == (best[:1] if tie_to_first or len(best) == 1 else [])
