import pytest

import childsim
from childsim import ChildsimError, configure
from childsim.sim.measures.probe import Probe
from childsim.sim.preparation.inputs import read_inputs


def texts(corpus):
    return {corpus.text(row).lower() for row in range(len(corpus))}


def test_no_probe_sentence_is_in_the_input(built_in):
    asked = texts(built_in.agent_probe.sentences)
    assert len(asked) > 1000 and not asked & texts(built_in.speech.corpus)


def test_f1_of_known_answers(built_in):
    probe = built_in.agent_probe
    half = probe.agents[::2]
    assert probe.f1(probe.agents) == 1 and probe.f1(half[:0]) == 0
    assert probe.f1(half) == pytest.approx(2 / 3, abs=0.001)
    assert probe.counts(half).sum(axis=1).tolist() == [len(half), len(half), len(probe.agents)]


def test_a_corpus_with_roles_holds_out_whole_transcripts(corpora):
    inputs = read_inputs(configure(corpus=corpora / "brown-srl" / "Sarah"))
    assert "held-out" in inputs.gold_source
    assert len(set(inputs.gold.transcripts)) == 9
    assert len(set(inputs.speech.transcript_of)) == 81
    probe = Probe(inputs.gold, inputs.gold.sentences.classes, inputs.gold.sentences.words)
    assert 0.55 < probe.f1(probe.first_nouns) < 0.75 < 0.8 < probe.f1(probe.last_before_verb)


def test_a_probe_needs_gold_roles(corpora):
    with pytest.raises(ChildsimError, match="no gold roles"):
        read_inputs(configure(probe=corpora / "childes-db/Bloom73.csv"))


def test_a_probe_in_another_language_is_refused(corpora):
    with pytest.raises(ChildsimError, match="probe is in 'eng'"):
        read_inputs(
            configure(corpus=corpora / "chat" / "Ornat", probe=corpora / "brown-srl" / "Eve")
        )


def test_gold_feedback_needs_gold_roles(corpora):
    with pytest.raises(ChildsimError, match="need speech with roles"):
        childsim.run(corpus=corpora / "childes-db/Bloom73.csv", settings={"roles.feedback": "gold"})


@pytest.mark.parametrize("learner", ["child", "connor2009"])
def test_spanish_is_refused_with_english_word_lists(corpora, learner):
    with pytest.raises(ChildsimError, match="the corpus is in 'spa'"):
        childsim.run(
            corpus=corpora / "chat" / "Ornat", learner=learner, settings={"select.ages": "31:46"}
        )


def test_spanish_runs_on_data_files_alone(corpora):
    spanish = {"meanings.seed_lexicon": "spanish"}
    results = childsim.run(corpus=corpora / "chat" / "Ornat", children=2, settings=spanish)
    assert set(results.trials["design"]) == {"spanish-example"}
    assert results.trials.query("condition == 'word-order' and month == 36")["expected"].min() > 0.5
    assert not {"agent_f1", "meanings_right"} & set(results.trajectory["measure"])


def test_a_replay_hears_the_whole_corpus_once(corpora):
    naomi = corpora / "chat" / "Naomi"
    results = childsim.run(corpus=naomi, children=1, settings={"input.mode": "replay"})
    heard = results.trajectory.query("measure == 'utterances_heard'")["value"].max()
    assert heard == len(read_inputs(configure(corpus=naomi)).speech.corpus)


@pytest.mark.parametrize(("key", "same"), [("dropped_subjects", True), ("case_marking", False)])
def test_the_built_in_probe_follows_only_the_grammar_of_the_language(built_in, key, same):
    changed = read_inputs(configure(settings={f"caregiver.{key}": 1}))
    texts = [[m.gold.sentences.text(row) for row in range(500)] for m in (built_in, changed)]
    assert (texts[0] == texts[1]) == same
