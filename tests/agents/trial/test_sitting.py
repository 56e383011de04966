import numpy as np
import pytest

from childsim.agents.learner import Interpretation, TaggedLearner
from childsim.agents.published.propositions import propositions
from childsim.agents.trial.looking import Contrast, LookingParameters, expected_looking
from childsim.agents.trial.sitting import sit
from childsim.environment.experiments.designs import Design
from childsim.environment.experiments.stimuli import Stimuli

SCENES = {
    "causal": {"boy": "agent", "girl": "patient"},
    "reversed": {"boy": "patient", "girl": "agent"},
    "both": {"boy": "agent", "girl": "agent"},
    "alone": {"boy": "agent"},
    "watched": {"boy": "agent", "girl": "bystander"},
    "muppets": {"big bird": "agent", "cookie monster": "patient"},
    "muppets_both": {"big bird": "agent", "cookie monster": "agent"},
    "apple": {"apple": "shown"},
    "shoe": {"shoe": "shown"},
}


class FirstNounLearner(TaggedLearner):
    """Believes .9 that the first argument is the agent, and .2 of any other."""

    joins = False

    def hear(self, utterances):
        raise AssertionError("a trial must not teach")

    def interpret(self, sentences, classes, verbs):
        spans = sentences.offsets[:-1], sentences.offsets[1:], verbs
        read = propositions(*spans, sentences.lexemes, classes, joins_nouns=self.joins)
        return Interpretation(*read[:3], np.where(read.arguments == 0, 0.8, -0.6))


@pytest.fixture
def contrast(built_in):
    def run(sentence, target, other, dialogue=(), joins=False):
        condition = {"name": "c", "sentence": sentence, "target": target, "other": other}
        conditions = [condition | {"dialogue": dialogue}]
        design = Design(name="d", scenes=SCENES, conditions=conditions)
        learner = FirstNounLearner(built_in.inventory)
        learner.joins = joins
        found = sit(learner, Stimuli([design], built_in.inventory, built_in.world))
        return found.role_fit[0], found.unmentioned[0]

    return run


@pytest.mark.parametrize(
    ("sentence", "target", "other", "role_fit", "unmentioned"),
    [
        ("The boy is gorping the girl", "causal", "reversed", 0.9 * 0.8 - 0.1 * 0.2, 0),
        ("THE BOY’S GORPING THE GIRL!", "causal", "reversed", 0.9 * 0.8 - 0.1 * 0.2, 0),
        ("Look! The boy is gorping the girl.", "causal", "both", 0.9 * 0.8 - 0.9 * 0.2, 0),
        ("The girl and the boy are gorping", "causal", "both", 0.1 * 0.2 - 0.9 * 0.2, 0),
        ("Big Bird is gorping Cookie Monster", "muppets", "muppets_both", 0.54, 0),
        ("He is gorping the girl", "causal", "reversed", 0.7, 0),
        ("Who's gorping the girl?", "causal", "reversed", 0.7, 0),
        ("He's gorping him", "causal", "reversed", 0, 0),
        ("He's gorping him", "causal", "alone", 0.72, 0),
        ("He's gorping him", "causal", "watched", 0.72, 0),
        ("He's gorping", "causal", "alone", 0, 1),
        ("He's gorping", "watched", "alone", 0, 0),
        ("They are gorping", "causal", "both", 0, 1),
        ("They're gorping", "causal", "both", 0, 1),
        ("Hey baby! The boy is gorping the girl. Do you see gorping?", "causal", "both", 0.54, 0),
        ("Look at the girl! The boy is gorping the girl.", "causal", "both", 0.54, 0),
        ("Look at this, the boy is gorping the girl, do you see?", "causal", "both", 0.54, 0),
        ("He's pushing him", "causal", "alone", 0.72, 0),
        ("Watch this!", "causal", "alone", 0, 0),
        ("Where's the apple?", "apple", "shoe", 1, 0),
    ],
)
def test_worked_examples(contrast, sentence, target, other, role_fit, unmentioned):
    assert contrast(sentence, target, other) == pytest.approx((role_fit, unmentioned))


def test_joined_nouns_must_share_a_role(contrast):
    fit, _ = contrast("The boy and the girl are gorping", "causal", "both", joins=True)
    assert fit == pytest.approx(-0.9)


def test_a_dialogue_about_the_novel_verb_carries_into_the_trial(contrast):
    trial = ("Find blicking!", "causal", "alone")
    assert contrast(*trial) == (0, 0)
    assert contrast(*trial, ["The girl blicked the baby"]) == pytest.approx((0.72, 0))
    assert contrast(*trial, ["The girl blicked"]) == (0, 1)
    assert contrast(*trial, ["The girl mooped the baby"]) == (0, 0)


def test_a_tie_is_exactly_chance_and_the_rule_is_symmetric():
    fits = np.array([0, 0.3, -0.3])
    look = expected_looking(Contrast(fits, 0 * fits, 0 * fits), 1.3, LookingParameters())
    assert look[0] == 0.5 < look[1] == pytest.approx(1 - look[2])
