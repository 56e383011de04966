import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from childsim import ChildsimError
from childsim.agents.roles.cues import CUES

WORDS = "the a boy girl ball she him it and with by to is are was gorp gorping gorped eat".split()  # noqa: SIM905


def roles(child, sentence):
    return child.read(sentence).roles.set_index("noun")


def test_the_noun_pattern_gives_way_to_the_verb(aged):
    early, late = (roles(aged(age), "The boy and the girl are gorping") for age in (21, 36))
    assert early["role"].tolist() == ["agent", "patient"]
    assert late["role"].tolist() == ["agent", "agent"]


def test_a_marker_comes_to_show_that_its_noun_is_no_patient(aged):
    marked, bare = (
        roles(aged(36), f"The boy is gorping {marker} the girl").loc["girl"]
        for marker in ("with", "")
    )
    assert marked["neither"] > bare["neither"] + 0.2
    assert bare["role"] == "patient"


def test_an_inanimate_noun_is_less_readily_the_agent(aged):
    ball, dog = (roles(aged(36), f"The {n} is gorping the boy").iloc[0] for n in ("ball", "dog"))
    assert ball["belief"] < dog["belief"] - 0.1


def test_with_every_cue_cut_no_noun_is_a_likelier_agent(aged):
    child = aged(36).cut(*(cue.name for cue in CUES))
    assert roles(child, "She is gorping the ball")["belief"].tolist() == pytest.approx([0.5, 0.5])
    with pytest.raises(ChildsimError, match="noun_pattern"):
        child.cut("noun_patern")


@settings(max_examples=25)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8))
def test_in_any_string_of_words_a_nouns_roles_are_probabilities(aged, words):
    shares = roles(aged(36), " ".join(["you", *words]))[["belief", "patient", "neither"]]
    assert len(shares) and (shares >= -1e-6).all(axis=None)
    assert shares.sum(axis=1).tolist() == pytest.approx([1] * len(shares), abs=1e-3)


def test_at_three_both_conjoined_nouns_are_likelier_agents_than_not(aged):
    assert (aged(36).read("The boy and the girl are gorping").roles["belief"] > 0.5).all()
