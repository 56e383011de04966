from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from childsim.analysis.explain import sentence
from childsim.analysis.explain.command import explain, explain_now
from childsim.errors import ChildsimError
from childsim.sim import upbringing
from childsim.sim.configuration.config import Config
from childsim.sim.upbringing import Upbringing

CONJOINED = "The boy and the girl are gorping"
ORDER, VERB = "order of the nouns", "around the verb"
PLUG_IN = str(Path(__file__).parents[3] / "examples" / "counting_learner.py")


@pytest.fixture
def read_once(monkeypatch, built_in):
    monkeypatch.setattr(upbringing, "read_inputs", lambda _: built_in)


@pytest.fixture(scope="module")
def ask(built_in):
    @cache
    def raised(month, **settings):
        child = Upbringing(Config().changed(settings), inputs=built_in)
        child.grow_to(month)
        return child

    return lambda text, month=36, **settings: explain_now(text, raised(month, **settings))


def printed(explanation):
    console = Console(width=200)
    with console.capture() as captured:
        explanation.render(console)
    return captured.get()


def test_the_child_is_the_one_in_a_run(cohort, read_once):
    told = explain(CONJOINED, ages="15,22", settings={"children": 2})
    run = cohort(children=2, months="8:22")
    mine = f"child == {told.child} and month in (15, 22)"
    trials = run.trials.query(
        f"{mine} and design == 'gertner-fisher-2012' and condition == 'conjoined-agent-first'"
    )
    assert told.looking["expected"].tolist() == pytest.approx(trials["expected"].tolist())
    both = told.cues.merge(run.cues.query(mine), on=["month", "cue"]).query("cue == 'first of 2'")
    assert len(both) == 2 and both["weight_x"].tolist() == pytest.approx(both["weight_y"].tolist())
    assert f"child {told.child}, the nearest of 2" in told.notes[0]
    assert not any("agent_f1" in note for note in told.notes)


def test_the_error_and_the_recovery_side_by_side(read_once):
    told = explain(CONJOINED, ages=[19, 36])
    assert told.roles.query("noun == 'girl'")["role"].tolist() == ["patient", "agent"]
    assert told.looking["expected"][0] > 0.5 > told.looking["expected"][1]
    early, late = told.words.query("word == 'gorping'").itertuples()
    assert (early.taken_for, late.taken_for) == ("neither", "verb") and early.verb < late.verb
    assert "trust in the frame" in late.why
    assert ORDER in told.accounts[19] and VERB in told.accounts[36]
    assert any("19 months" in line and "36 months" in line for line in printed(told).splitlines())
    assert "synthetic" in printed(told) and "adult's" in printed(told)


@pytest.mark.parametrize("settings", [{}, {"learner": "connor2009"}])
@pytest.mark.parametrize("text", [CONJOINED, "You put the spoon in the cup", "I want it"])
def test_each_noun_has_cues_and_three_chances_that_add_up(ask, text, settings):
    told = ask(text, 20, **settings)
    assert len(told.roles) >= 2 and set(told.roles["place"]) <= set(told.cues["place"])
    chances = told.roles[["belief", "patient", "neither"]].sum(axis=1)
    assert chances.to_numpy() == pytest.approx(1, abs=1e-4)


def test_the_rival_account_is_told_as_itself(ask):
    told = ask(CONJOINED, **{"recovery.account": "conjunction"})
    assert "joined by a conjunction" in told.accounts[36] and ORDER in told.accounts[36]


def test_a_child_who_heard_nothing_has_no_view(ask):
    told = ask(CONJOINED, 8, **{"input.utterances_per_month": 0})
    assert not told.words.query("word not in ('boy', 'girl')")["known"].any()
    assert set(told.roles["role"]) == {"undecided"}


def test_a_plug_in_is_explained_without_cues():
    small = {"learner": PLUG_IN, "input.utterances_per_month": 3000}
    told = explain("The dog is gorping the cup", ages=8, settings=small)
    assert told.roles["role"].tolist() == ["agent", "patient"] and told.cues.empty
    assert "is given “gorping” as the verb" in printed(told)


def test_another_language_is_explained(tmp_path):
    lines = ["el perro come pan", "la niña mira el perro", "mamá quiere agua", "yo tengo la pelota"]
    rows = "".join(f"20,{line},spa\n" for line in lines * 50)
    (tmp_path / "habla.csv").write_text(f"age_months,utterance,language\n{rows}", "utf-8")
    small = {"meanings.seed_lexicon": "spanish", "input.utterances_per_month": 2000}
    told = explain("El perro gorpa a Íñigo", ages=10, corpus=tmp_path, settings=small)
    assert {"perro", "íñigo"} <= set(told.roles["noun"]) and told.speech == "real"


def test_a_word_stands_on_the_hierarchy_as_in_a_run(cohort, read_once):
    learned = cohort(children=1, months="8:24").words.query("`class` == 'noun' and path != ''")
    word = learned.query("0.5 < probability < 1 and month_learned > 8").iloc[0]
    told = explain(word["word"].upper(), ages="8,24", child=0)
    assert "does not know" in told.accounts[8] and "knows the noun" in told.accounts[24]
    best = told.hypotheses.query("month == 24").iloc[0]
    assert best["path"] == word["path"]
    assert f"── {best['meaning']} {best['probability']:.2f}" in printed(told)


def test_a_verb_shows_its_entry(ask):
    push, sleep = ask("pushing"), ask("sleep")
    assert push.words["transitive"][0] > sleep.words["transitive"][0]
    assert push.fillers.groupby("role")["share"].sum().to_numpy() == pytest.approx(1, abs=1e-4)
    assert "has a patient in" in printed(push) and len(push.hypotheses)


def test_a_given_meaning_is_not_passed_off_as_learned(ask):
    assert "seed lexicon" in ask("dog").accounts[36]
    assert "no meanings" in ask("ate", 20, learner="connor2009").accounts[20]


def test_users_words_are_not_markup(ask):
    told = ask("the [red]dog[/blue] <b>runs")
    assert "[red]dog[/blue]" in printed(told) and "<b>" not in told.html()


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("?!", {}, "one sentence or one word"),
        ("Look. A dog.", {}, "not 2.*only the sentence that matters, such as: A dog$"),
        ("dog " * 31, {}, "30 words"),
        ("bananna", {"ages": 8}, "never holds 'bananna'.*banana"),
        ("dog", {"ages": "3"}, "start at 8"),
        ("dog", {"ages": "soon"}, "Ages are months"),
        ("dog", {"ages": []}, "1 to 6 ages"),
        ("dog", {"child": -1}, "numbered from 0"),
    ],
)
def test_bad_input_is_explained(read_once, text, options, message):
    with pytest.raises(ChildsimError, match=message):
        explain(text, **options)


WORDS = ["the", "Boy", "and", "who", "she", "gorps", "ate", "with", "ducks", "it's", "_", "猫"]


@pytest.mark.parametrize("learner", ["child", "connor2009"])
@given(st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_any_text_is_explained_or_refused(ask, learner, text):
    try:
        told = ask(text, 20, learner=learner)
    except ChildsimError as error:
        assert "\n" not in str(error)
    else:
        assert "At 20 months, child" in printed(told)


@pytest.mark.parametrize(
    ("text", "taught"),
    [
        ("Mary is gorping John", ["mary", "john"]),
        ("Gorp the ball", ["ball"]),
        ("THE BOY IS GORPING", ["boy"]),
        ("Can I gorp the ducks", ["duck"]),
    ],
)
def test_nouns_and_names_are_taught(ask, text, taught):
    assert ask(text).words.query("why.str.contains('taught')")["word"].tolist() == taught


def test_a_shifted_start_is_noted(read_once):
    notes = " ".join(explain("dog", ages=[13], settings={"months": [12, 13]}).notes)
    assert "start from nothing at 12" in notes


def test_a_word_taken_against_the_worlds_lists_is_noted(ask, monkeypatch):
    def noted(text):
        return " ".join(note for note in ask(text).notes if "world lists" in note)

    assert "“sneeze” for a noun, though the world lists it only as a verb" in noted(
        "You want a sneeze"
    )
    assert not noted("The boy is pushing the girl")
    monkeypatch.setattr(sentence, "listed_as", lambda *_: "noun")
    assert "“pushing” for a verb, though" in noted("The boy is pushing the girl")
