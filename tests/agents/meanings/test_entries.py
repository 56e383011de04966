import pytest

ANIMAL, FOOD = {"dog": "shown"}, {"apple": "shown"}
CAUSAL, ALONE = {"woman": "agent", "girl": "patient"}, {"woman": "agent"}
NEUTRAL = ("The dax is right here.", "Find the dax!", "Look at the dax.")


def test_a_phrase_that_fits_any_noun_says_nothing_of_this_one(aged, trial):
    def look(age, phrase):
        return trial(aged(age), "Where's the dax?", ANIMAL, FOOD, [phrase])["expected"]

    neutral = [look(36, phrase) for phrase in NEUTRAL]
    assert max(neutral) - min(neutral) < 0.03
    assert look(36, "Eat the dax.") + 0.05 < min(neutral)
    assert look(36, "The dax is crying.") - 0.05 > max(neutral)
    assert look(12, "The dax is crying.") == pytest.approx(look(12, NEUTRAL[0]), abs=0.02)


def test_a_known_verb_tells_what_its_object_will_be(aged, trial):
    eats, sees = (
        trial(aged(36), f"The boy {verb} the", {"cake": "shown"}, {"ball": "shown"})["word_fit"]
        for verb in ("eats", "sees")
    )
    assert eats > 0.3 > abs(sees)


def test_a_dialogue_makes_an_entry_for_its_own_verb_alone(aged, trial):
    def fit(*dialogue):
        return trial(aged(36), "Find blicking!", CAUSAL, ALONE, dialogue * 4)["role_fit"]

    assert fit("She is blicking the baby.") > 0.2
    assert fit("She is blicking.") < -0.2
    assert fit("She is mooping the baby.") == pytest.approx(fit(), abs=0.02)


def test_an_object_that_returns_as_subject_points_to_caused_motion(aged, trial):
    both = {"duck": "agent", "frog": "patient"}
    scenes = both | {"kind": "push"}, both | {"kind": "contact"}
    returns, stays = (
        trial(aged(36), "Find sebbing!", *scenes, [f"The duck is sebbing the frog. {then}"] * 3)
        for then in ("The frog is sebbing.", "The duck is sebbing.")
    )
    assert returns["role_fit"] > 0.1 and stays["role_fit"] < -0.1


def test_a_new_verbs_objects_make_others_of_their_kind_likely(aged, trial):
    dialogue = [f"I stiped the {animal}." for animal in ("pig", "cat", "horse", "bear")]
    assert trial(aged(36), "Can you stipe the", ANIMAL, FOOD, dialogue)["word_fit"] > 0.1


def test_a_noun_heard_in_a_foods_company_is_taken_for_food(aged):
    child = aged(36).hear("Eat your dax. Do you want some more dax? You ate all the dax.", 200)
    assert "food" in child.word("dax").hypotheses.iloc[0]["path"]


@pytest.mark.parametrize(
    ("cut", "table"), [("roles_fill_slots", "words"), ("animacy_teaches_roles", "cues")]
)
def test_each_direction_of_the_coupling_can_be_cut(cohort, cut, table):
    options = {"children": 1, "ages": "24", "designs": ["naigles-1990"]}
    whole, without = (cohort({f"meanings.{cut}": on}, **options) for on in (True, False))
    assert not whole.tables[table].equals(without.tables[table])


def test_a_verb_learned_at_home_works_in_the_lab(aged, trial):
    fits = [
        trial(aged(36).hear(heard, 200), "Find blicking!", CAUSAL, ALONE)["role_fit"]
        for heard in ("She is blicking the baby.", "She is blicking.")
    ]
    assert fits[0] > 0.1 and fits[1] < -0.1
    assert abs(trial(aged(36), "Watch this!", CAUSAL, ALONE)["role_fit"]) < 0.01
