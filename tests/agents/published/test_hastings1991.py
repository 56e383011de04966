from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.agents.meanings.parameters import STRICT, MeaningParameters
from childsim.agents.published.grammar import Grammar
from childsim.agents.published.hastings1991 import SentenceLearner
from childsim.environment.world.files import load_world

FACTORY, CHILD = load_world("assembly-line"), load_world("child")
BOTH = pytest.mark.parametrize("settings", [STRICT, {}], ids=["strict", "default"])


def hypotheses(text, word="flarge", kind="verb", world=FACTORY, **settings):
    parses = [Grammar(world).parse(sentence) for sentence in text.split(". ")]
    return SentenceLearner(parses, world, MeaningParameters(**settings)).hypotheses(word, kind)


def means(text, *, world=FACTORY, **options):
    return [world.hierarchy.names[h.concept] for h in hypotheses(text, world=world, **options)]


@BOTH
def test_the_papers_worked_examples(settings):
    assert means("Secure the flarge", kind="noun", **settings) == ["auto-part"]
    assert means("Flarge the nut", **settings) == ["fasten"]
    assert means("Flarge the nut. Flarge the door", **settings) == ["install", "position"]
    assert means("Flarge the door handle", **settings)[:2] == ["install", "position"]


@BOTH
def test_secure_remains_only_where_an_instrument_is_given(settings):
    assert "secure" in means("Flarge the nut. Flarge the door with 2 clips", **settings)
    assert "secure" not in means("Flarge the door handle", **settings)
    assert "secure" not in means("Flarge the door with a clip. Flarge the door", **settings)


@BOTH
def test_a_noun_stays_as_general_as_its_slots_allow(settings):
    assert means("Get the flarge", kind="noun", **settings) == ["factory-object"]
    assert means("Get the flarge. Uncoil the flarge", kind="noun", **settings) == ["wiring"]
    assert means("The flarge is crying", kind="noun", world=CHILD, **settings) == ["animate"]


def test_one_odd_sentence_destroys_a_meaning_only_under_elimination():
    text = "Flarge the harness. Flarge the cable. Flarge the hrns. Flarge the ticket"
    assert means(text) == ["uncoil"]
    assert "uncoil" not in means(text, odd_fillers=0)


NOUNS = st.sampled_from(["nut", "door", "cable", "ticket", "driver", "tape", "carton"])


@given(st.lists(NOUNS, min_size=1, max_size=5))
def test_strict_elimination_is_the_limit_of_graded_evidence(nouns):
    text = ". ".join(f"Flarge the {noun}" for noun in nouns)
    strict = hypotheses(text, **STRICT)
    assert means(text, **STRICT | {"odd_fillers": 1e-12}) == means(text, **STRICT)
    hierarchy = FACTORY.hierarchy
    wanted = hierarchy.constraints[[h.concept for h in strict], hierarchy.slots.index("object")]
    assert all(hierarchy.is_a(FACTORY.nouns[noun][0], c) for noun in nouns for c in wanted)


def test_several_senses_of_a_verb():
    text = "Flarge the tape. Flarge the label. Flarge the grease. Flarge the primer"
    assert set(means(text)) == {"apply-tape", "place-tape", "refill", "apply-fluid"}
    assert {h.sense for h in hypotheses(text, several_senses=False)} == {1}
    assert "get" in means(text, several_senses=False)


def test_one_general_sense_wins_where_the_fillers_are_scattered():
    text = "Flarge the tape. Flarge the door. Flarge the kit. Flarge the ticket. Flarge the gun"
    assert {h.sense for h in hypotheses(text)} == {1}


def test_several_senses_of_a_noun():
    text = "Eat the dax. Cook the dax. The dax is crying. The dax is barking. The dax is running"
    dax = {"word": "dax", "kind": "noun", "world": CHILD}
    assert means(text, **dax) == ["animals", "food"]
    assert len(means(text, several_senses=False, **dax)) == 1


def test_sentential_objects():
    text = "Flarge to load paper to printers"
    assert means(text) == ["allow"]
    assert means(text, sentential_objects=False) == []


def test_several_unknown_words():
    text, blick = "Flarge the nut. Flarge the blick", {"word": "blick", "kind": "noun"}
    assert means(text, **blick) == ["nut"]
    assert means(text, several_unknowns=False, **blick) == []


def test_caution_after_a_single_example():
    text = "Flarge the bracket with 2 clips"
    assert "load" in means(text)
    assert "load" not in means(text, caution=False)


def test_frames():
    text = "Flarge to the bench. Flarge to the rack"
    assert means(text, tolerance=1) == ["step", "walk"]
    assert "return" in means(text, tolerance=1, frames=False)


def test_mutual_exclusivity():
    verbs = {verb: senses for verb, senses in FACTORY.verbs.items() if verb != "position"}
    world = replace(FACTORY, verbs=verbs)
    text = "Flarge the door. Flarge the panel"
    assert means(text, world=world) == ["position"]
    assert means(text, world=world, mutual_exclusivity=False) == ["install", "position"]


def test_mutual_exclusivity_does_not_depend_on_which_known_verbs_the_input_uses():
    assert means("Install the hinge. Flarge the nut. Flarge the door") == ["install", "position"]


def test_a_new_subconcept_where_no_node_is_tight_enough():
    text = "Flarge the apple. Flarge the banana. Flarge the grapes"
    assert hypotheses(text, world=CHILD)[0].narrowed == (
        ("object", CHILD.hierarchy.numbers["fruit"]),
    )
    assert not hypotheses(text, world=CHILD, new_subconcepts=False)[0].narrowed
    assert not hypotheses("Flarge the nut. Flarge the nut. Flarge the nut")[0].narrowed
