"""The lab for a learner that gives only agents, with one whose beliefs are known."""

import pytest

import childsim

SCENES = {
    "causal": {"boy": "agent", "girl": "patient"},
    "reversed": {"boy": "patient", "girl": "agent"},
    "both": {"boy": "agent", "girl": "agent"},
    "alone": {"boy": "agent"},
    "muppets": {"big bird": "agent", "cookie monster": "patient"},
    "muppets_both": {"big bird": "agent", "cookie monster": "agent"},
}
FIRST_NOUN = """
class FirstNoun:
    def hear(self, sentence):
        pass

    def agent_beliefs(self, sentence, verb):
        return [0.9 if noun == sentence.nouns[0] else 0.2 for noun in sentence.nouns]
"""


def contrast(target, other):
    one, two = ((0.03 + first) * (0.03 + second) for first, second in (target, other))
    return (one - two) / (one + two)


ORDER, CAUSAL = contrast((0.9, 0.8), (0.1, 0.2)), contrast((0.9, 0.8), (0.9, 0.2))


@pytest.fixture(scope="module")
def child(tmp_path_factory):
    file = tmp_path_factory.mktemp("learner") / "first_noun.py"
    file.write_text(FIRST_NOUN)
    return childsim.raise_child(8, learner=str(file), settings={"input.utterances_per_month": 10})


@pytest.mark.parametrize(
    ("sentence", "target", "other", "role_fit", "unmentioned"),
    [
        ("The boy is gorping the girl", "causal", "reversed", ORDER, 0),
        ("THE BOY’S GORPING THE GIRL!", "causal", "reversed", ORDER, 0),
        ("Look! The boy is gorping the girl.", "causal", "both", CAUSAL, 0),
        ("The girl and the boy are gorping", "causal", "both", contrast((0.1, 0.2), (0.9, 0.2)), 0),
        ("Big Bird is gorping Cookie Monster", "muppets", "muppets_both", CAUSAL, 0),
        ("Who's gorping the girl?", "causal", "reversed", ORDER, 0),
        ("He's gorping", "causal", "alone", 0, 1),
        ("Watch this!", "causal", "alone", 0, 0),
    ],
)
def test_worked_examples(child, trial, sentence, target, other, role_fit, unmentioned):
    found = trial(child, sentence, SCENES[target], SCENES[other])
    assert (found["role_fit"], found["unmentioned"]) == pytest.approx(
        (role_fit, unmentioned), abs=1e-3
    )
