import random
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

from childsim import ChildhoodModel, ChildsimError, configure
from childsim.sim.cohort import raise_cohort
from childsim.sim.preparation.inputs import read_inputs
from childsim.sim.preparation.learners import check_learner
from childsim.sim.preparation.setup import Setup

EXAMPLE = Path(__file__).parents[3] / "examples" / "counting_learner.py"
SMALL = {
    "input.utterances_per_month": 2000,
    "input.dose_spread": 0,
    "months": "20:21",
    "children": 2,
}


class FirstNoun:
    def hear(self, sentence):
        pass

    def agent_beliefs(self, sentence, verb):
        return [noun == sentence.nouns[0] for noun in sentence.nouns]


class Listener(FirstNoun):
    def __init__(self, rng):
        self.rng, self.heard, self.asked = rng, [], 0

    def hear(self, sentence):
        self.heard.append(sentence)

    def agent_beliefs(self, sentence, verb):
        assert sentence.gold_agents is None
        self.asked += 1
        return [self.rng.random() for _ in sentence.nouns]


@pytest.fixture(scope="module")
def config():
    return configure(None, SMALL, learner=str(EXAMPLE), designs=["gertner-2006"])


@pytest.fixture(scope="module")
def inputs(config):
    return read_inputs(config)


@pytest.fixture
def setting_for(config, inputs, monkeypatch):
    def setting_for(learner, **settings):
        monkeypatch.setattr(type(inputs.plugin), "load", lambda _: learner)
        return Setup(config.changed(settings), inputs)

    return setting_for


def grown(setup):
    model = ChildhoodModel(setup, children=[0])
    model.run_model()
    return next(iter(model.agents)).learner.own


def test_the_example_learns_word_order(config, inputs):
    results = raise_cohort(Setup(config, inputs))
    assert (results.trials.query("condition == 'word-order'")["expected"] > 0.52).all()
    assert (results.trajectory.query("measure == 'agent_f1'")["value"] > 0.65).all()
    assert results.cues["cue"].nunique() == 3


def test_gold_roles_come_only_with_gold_feedback(setting_for):
    assert all(sentence.gold_agents is None for sentence in grown(setting_for(Listener)).heard)
    heard = grown(setting_for(Listener, roles={"feedback": "gold"})).heard
    agents = [
        (sentence, verb, agent)
        for sentence in heard
        for verb, agents in zip(sentence.verbs, sentence.gold_agents, strict=True)
        for agent in agents or ()
    ]
    assert len(agents) > 500
    assert all(agent in sentence.nouns for sentence, _, agent in agents)
    assert sum(agent < verb for _, verb, agent in agents) > 0.95 * len(agents)


def test_sentences_are_the_corpus_in_plain_python(setting_for, inputs):
    corpus = inputs.speech.corpus
    spoken = {corpus.text(utterance).lower() for utterance in range(len(corpus))}
    for sentence in grown(setting_for(Listener)).heard:
        assert " ".join(sentence.words) in spoken
        assert {sentence.classes[noun] for noun in sentence.nouns} <= {"noun", "pronoun"}
        assert len(sentence.animate) == len(sentence.nouns)


def test_measuring_never_teaches(setting_for):
    assert grown(setting_for(Listener)).asked == 0


def test_each_child_has_its_own_chance_on_any_number_of_threads(setting_for):
    one, two = (raise_cohort(setting_for(Listener), workers=n).trials for n in (1, 2))
    assert_frame_equal(one, two)
    assert one.groupby("child")["role_fit"].sum().nunique() == 2


class Shared(FirstNoun):
    heard = [0]

    def hear(self, sentence):
        self.heard[0] += 1

    def agent_beliefs(self, sentence, verb):
        return [1 / (1 + self.heard[0])] * len(sentence.nouns)


def answering(answer):
    return type(
        "Odd", (FirstNoun,), {"agent_beliefs": lambda self, sentence, verb: answer(sentence)}
    )


@pytest.mark.parametrize(
    ("learner", "message"),
    [
        (Shared, "changes another"),
        (answering(lambda s: [random.random() for _ in s.nouns]), "from that rng"),
        (answering(lambda s: [0.5] * len(s.words)), "for each noun"),
        (answering(lambda s: [float("nan")] * len(s.nouns)), "from 0 to 1"),
        (answering(lambda s: None), "gave None"),
        (type("Deaf", (), {}), r"needs a method hear\(self, sentence\)"),
        (type("Odd", (FirstNoun,), {"agent_beliefs": lambda self, s: []}), "sentence, verb"),
    ],
)
def test_the_check_names_what_is_wrong(learner, message):
    with pytest.raises(ChildsimError, match=message):
        check_learner(learner)


def test_a_run_makes_the_check_itself(setting_for):
    with pytest.raises(ChildsimError, match="changes another"):
        raise_cohort(setting_for(Shared))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("+= animate", "+= 1 / 0"), r"mine.py, line 29: .* failed with ZeroDivisionError"),
        (("(self, place):", "(self, place)"), r"mine.py, line 34: .*SyntaxError"),
        (("from collections", "from nowhere"), r"mine.py, line 9: .*ModuleNotFoundError"),
        (("def position", "class Other:\n    hear = 1\ndef position"), "several learners"),
    ],
)
def test_an_error_in_the_file_is_given_with_its_line(tmp_path, edit, message):
    file = tmp_path / "mine.py"
    file.write_text(EXAMPLE.read_text().replace(*edit))
    with pytest.raises(ChildsimError, match=message):
        check_learner(file)


def test_a_learner_is_named_by_file_or_by_module(monkeypatch):
    monkeypatch.chdir(EXAMPLE.parent)
    for place in (EXAMPLE, EXAMPLE.stem):
        check_learner(f"{place}:CountingLearner")
        with pytest.raises(ChildsimError, match="Did you mean 'CountingLearner'"):
            check_learner(f"{place}:CountLearner")
    with pytest.raises(ChildsimError, match="No module 'no.such'"):
        check_learner("no.such:Learner")
