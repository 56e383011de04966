import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from childsim.tools.wordings import TENSES, Wording

CAUSAL, APART = {"boy": "agent", "girl": "patient"}, {"boy": "agent", "girl": "agent"}
TRANSITIVE = "The boy is gorping the girl."

# No English word, and no ending that a child could split off.
nonce_verbs = st.from_regex(r"(zl|vr|skw)[aiou](rp|mp|lk)", fullmatch=True)
actors = st.permutations(["boy", "girl", "duck", "bunny", "man", "lady", "cat", "baby"])


def looks(child, wording):
    return child.sit(wording.design("wording").model_dump())["expected"].to_numpy()


@pytest.mark.parametrize("age", [21, 36])
@settings(max_examples=15)
@given(nonce_verbs, actors)
def test_another_verb_or_other_actors_move_nothing(aged, age, verb, nouns):
    other = Wording(verb=verb, actors=(nouns[0], nouns[1]))
    assert looks(aged(age), other) == pytest.approx(looks(aged(age), Wording()), abs=0.02)


@pytest.mark.parametrize("age", [21, 36])
@settings(max_examples=25)
@given(
    st.sampled_from(list(TENSES)),
    st.tuples(*[st.sampled_from(["", "big", "little", "nice"])] * 2),
    st.sampled_from(["", "over there", "now"]),
)
def test_tense_adjectives_and_adverbs_move_little(aged, age, tense, adjectives, ending):
    other = Wording(tense=tense, adjectives=adjectives, ending=ending)
    assert looks(aged(age), other) == pytest.approx(looks(aged(age), Wording()), abs=0.06)


def test_swapping_the_scenes_mirrors_the_look(aged, trial):
    one, other = (trial(aged(21), TRANSITIVE, *s) for s in ((CAUSAL, APART), (APART, CAUSAL)))
    assert one["expected"] == pytest.approx(1 - other["expected"]) != 0.5


def test_calls_for_attention_change_nothing(aged, trial):
    plain = trial(aged(36), TRANSITIVE, CAUSAL, APART)["role_fit"]
    script = trial(aged(36), f"Look! {TRANSITIVE} Do you see?", CAUSAL, APART)["role_fit"]
    assert script == pytest.approx(plain, abs=0.03) and plain > 0.2


def test_a_word_that_it_does_not_know_is_at_chance_between_two_such_things(aged, trial):
    scenes = {"aardvark": "shown"}, {"tapir": "shown"}
    assert trial(aged(36), "Where's the aardvark?", *scenes)["expected"] == pytest.approx(0.5)


def test_a_new_word_goes_to_the_new_object_as_the_other_name_becomes_known(aged, trial):
    scenes = {"gadget": {"part": "shown", "new": True}}, {"spoon": "shown"}
    early, late = (trial(aged(age), "Where's the dax?", *scenes)["word_fit"] for age in (12, 36))
    assert 0 <= early < late and late > 0.2


def test_a_dialogue_stays_in_the_lab(aged, trial):
    child = aged(36)
    before = trial(child, "Find blicking!", CAUSAL, APART)
    trial(child, "Find blicking!", CAUSAL, APART, ["She is blicking the baby."] * 8)
    assert trial(child, "Find blicking!", CAUSAL, APART).equals(before)


def test_a_verb_is_not_taken_for_the_participant_that_shares_its_stem(aged, trial):
    scenes = [scene | {"brush": "instrument"} for scene in (CAUSAL, APART)]
    assert trial(aged(36), "The boy and the girl are brushing", *scenes)["role_fit"] < 0


def test_which_scene_is_the_target_never_reaches_the_child(aged):
    scenes = {"a": {"boy": "agent", "zorb": "instrument"}, "b": {"zorb": "agent", "boy": "patient"}}
    said = {"sentence": "The zorb is gorping the boy"}
    conditions = [said | {"name": a, "target": a, "other": b} for a, b in ("ab", "ba")]
    fits = aged(36).sit({"scenes": scenes, "conditions": conditions})["role_fit"]
    assert fits[0] == pytest.approx(-fits[1]) != 0


def test_an_unpictured_subject_draws_no_look_to_a_pictured_animal(aged, trial):
    found = trial(aged(36), "She eats the cake", {"cake": "shown"}, {"bird": "shown"})
    assert found["word_fit"] > 0.5
