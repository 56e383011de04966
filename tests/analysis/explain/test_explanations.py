import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from childsim.agents.published.perceptron import belief
from childsim.analysis.explain import command as explanations
from childsim.analysis.explain.command import explain, explain_now, subject_of
from childsim.errors import ChildsimError
from childsim.sim.model import ChildhoodModel

CONJOINED = "The boy and the girl are gorping"
ORDER, VERB = "order of the nouns", "around the verb"


@pytest.fixture(autouse=True)
def gathered_once(monkeypatch, built_in):
    monkeypatch.setattr(explanations, "gather", lambda _: built_in)


@pytest.fixture(scope="module")
def ask(setting):
    models = {}

    def ask(text, month=36, **settings):
        key = (month, str(settings))
        if key not in models:
            models[key] = ChildhoodModel(setting(settings, ages=[month]), children=[0])
            while models[key].running:
                models[key].step()
        model = models[key]
        subject = subject_of(text, model.setting.inputs)
        return explain_now(text, subject, model, next(iter(model.agents)))

    return ask


def printed(explanation):
    console = Console(width=200)
    with console.capture() as captured:
        explanation.render(console)
    return captured.get()


def test_the_child_is_the_one_in_a_run(cohort):
    told = explain(CONJOINED, ages="15,25", settings={"children": 4})
    run = cohort(children=4, months="8:25")
    mine = f"child == {told.child} and month in (15, 25)"
    trials = run.trials.query(
        f"{mine} and design == 'gertner-fisher-2012' and condition == 'conjoined-agent-first'"
    )
    assert told.looking["expected"].tolist() == pytest.approx(trials["expected"].tolist())
    both = told.cues.merge(run.cues.query(mine), on=["month", "cue"])
    assert len(both) >= 4 and both["weight_x"].tolist() == both["weight_y"].tolist()
    assert f"child {told.child}, the nearest of 4" in told.notes[0]


def test_the_error_and_the_recovery_side_by_side():
    told = explain(CONJOINED, ages=[19, 36])
    assert told.roles["role"].tolist() == ["agent", "not the agent", "agent", "agent"]
    early, late = told.words.query("word == 'gorping'").itertuples()
    assert (early.taken_for, late.taken_for) == ("nothing yet", "verb")
    assert "trusted only from" in early.why and "“_ng”" in late.why and "only" not in late.why
    assert ORDER in told.accounts[19] and VERB in told.accounts[36]
    assert any("19 months" in line and "36 months" in line for line in printed(told).splitlines())
    assert "synthetic" in printed(told)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"learner": "connor2009"},
        {"recovery.account": "conjunction"},
        {"roles.features": "words"},
    ],
)
@pytest.mark.parametrize(
    "text", [CONJOINED, "You put the spoon in the cup", "The cup blicks Mommy", "I want it"]
)
def test_the_cues_that_count_add_up_to_the_belief(ask, text, settings):
    told = ask(text, **settings)
    cues = told.cues[told.cues["counts"].astype(bool)]
    sums = cues.groupby("place")["weight"].sum().reindex(told.roles["place"], fill_value=0)
    expected = belief(sums.to_numpy(float))
    if settings.get("learner") == "connor2009" and len(sums) > 1:
        expected = (sums == sums.max()).to_numpy() / (sums == sums.max()).sum()
    assert expected == pytest.approx(told.roles["belief"].to_numpy())


def test_a_frame_trusted_short_of_its_count_says_why(ask):
    why = ask(CONJOINED, **{"recovery.verb_frame_types": 1e5}).words["why"].iloc[-1]
    assert "most words heard in it are known" in why


def test_the_rival_account_is_told_as_itself(ask):
    told = ask(CONJOINED, **{"recovery.account": "conjunction"})
    assert "joined by a conjunction" in told.accounts[36] and ORDER in told.accounts[36]
    assert "does not find verbs" in told.words["why"].iloc[-1]


def test_a_child_who_heard_nothing_has_no_view(ask):
    told = ask(CONJOINED, 8, **{"input.utterances_per_month": 0})
    assert not told.words["known"].any() and set(told.roles["role"]) == {"undecided"}


def test_a_word_stands_on_the_hierarchy_as_in_a_run(cohort):
    learned = cohort(children=1, months="8:30").words.query("`class` == 'noun' and path != ''")
    word = learned.query("month_learned > 12 and word != meaning").iloc[0]
    told = explain(word["word"].upper(), ages="8,30", child=0)
    assert "does not know" in told.accounts[8]
    best = told.hypotheses[told.hypotheses["class"] == "noun"].iloc[0]
    assert best["month"] == 30 and best["path"].startswith(word["path"])
    assert f"── {best['meaning']} {best['probability']:.2f}" in printed(told)


def test_users_words_are_not_markup(ask):
    assert "[red]dog[/blue]" in printed(ask("the [red]dog[/blue] runs"))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("?!", {}, "one sentence or one word"),
        ("Look. A dog.", {}, "not 2"),
        ("dog " * 31, {}, "30 words"),
        ("bananna", {}, "never holds 'bananna'.*banana"),
        ("dog", {"ages": "3"}, "start at 8"),
        ("dog", {"ages": "soon"}, "Ages are months"),
        ("dog", {"ages": []}, "1 to 6 ages"),
        ("dog", {"child": -1}, "numbered from 0"),
    ],
)
def test_bad_input_is_explained(text, options, message):
    with pytest.raises(ChildsimError, match=message):
        explain(text, **options)


WORDS = ["the", "boy", "and", "who", "she", "gorps", "ate", "with", "ducks", "it's", "_", "猫"]


@given(st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_any_text_is_explained_or_refused(ask, text):
    try:
        told = ask(text)
    except ChildsimError as error:
        assert "\n" not in str(error)
    else:
        assert "At 36 months, child 0" in printed(told)


def test_the_usual_child_knows_the_words_errs_and_recovers():
    told = explain(CONJOINED, ages=[21, 28])
    assert told.words.query("word in ('the', 'and', 'are')")["known"].all()
    assert told.roles["role"].tolist() == ["agent", "not the agent", "agent", "agent"]


@pytest.mark.parametrize(
    ("text", "nouns"),
    [
        ("Mary is gorping John", ["mary", "john"]),
        ("Gorp the ball", ["ball"]),
        ("THE BOY IS GORPING", ["boy"]),
    ],
)
def test_names_are_taught(ask, text, nouns):
    assert ask(text).roles["noun"].tolist() == nouns


def test_a_call_for_attention_is_left_out(ask):
    assert ask("Look, the dog is gorping").words["word"].iloc[0] == "the"


def test_a_shifted_start_is_noted():
    notes = " ".join(explain("dog", ages=[13], settings={"months": [12, 13]}).notes)
    assert "start from nothing at 12" in notes and "agent_f1" not in notes
