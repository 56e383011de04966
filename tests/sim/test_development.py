"""The error, the recovery and their controls, on the built-in speech under the defaults."""

import pytest

from childsim.analysis.outcomes.recovery import quantile, recovery_ages
from childsim.analysis.replications.forgetting import forgetting

CONJOINED = ("gertner-fisher-2012", "conjoined-agent-first")
TRANSITIVE = ("gertner-fisher-2012", "transitive")


DESIGNS = ["gertner-fisher-2012", "gertner-fisher-2012-script", "gertner-2006", "rival-accounts"]


def looking(results):
    return results.trials.groupby(["design", "condition", "month"])["expected"].mean()


@pytest.fixture(scope="module")
def usual(cohort):
    return cohort(children=8, designs=DESIGNS)


@pytest.mark.parametrize("design", DESIGNS[:2])
def test_the_error_comes_first_and_then_recovery(usual, design):
    conjoined, transitive = (looking(usual)[design, c] for c in (CONJOINED[1], TRANSITIVE[1]))
    assert conjoined[21] > 0.51 and conjoined[31] < 0.47
    assert transitive[21] > 0.52 and transitive[21:].diff().min() > -0.005
    assert recovery_ages(usual.trials)["month"].nunique() > 2


def test_curves_rise_over_months_and_nouns_come_before_verbs(usual):
    curves = usual.trajectory.pivot_table("value", "month", "measure")
    for measure in ("words_known", "meanings_right", "agent_f1"):
        assert curves.loc[10, measure] < curves.loc[18, measure] < curves.loc[30, measure]
    gained = curves["words_known"].diff()
    assert gained[17] > 2 * gained[11]
    shares = curves / curves.loc[36]
    assert shares.loc[16, "nouns_known"] > 2 * shares.loc[16, "verbs_known"]


def test_recovery_still_comes_when_speech_is_shuffled_across_ages(cohort):
    shuffled = cohort({"input.shuffle_ages": True}, designs=DESIGNS, children=3)
    assert not recovery_ages(shuffled.trials)["censored"].any()
    assert looking(shuffled)[*CONJOINED, 21] > 0.51


def test_recovery_never_comes_with_its_mechanism_cut_out(cohort):
    cut = cohort({"recovery.account": "none"}, designs=DESIGNS, children=3)
    assert recovery_ages(cut.trials)["censored"].all()
    assert looking(cut)[*CONJOINED, 36] > 0.53


def test_half_the_speech_delays_words_and_recovery_by_a_month_or_two(cohort, usual):
    halved = cohort({"input.utterances_per_month": 50_000}, children=8, designs=DESIGNS[:1])
    assert (
        1
        <= (recovery_ages(halved.trials)["month"] - recovery_ages(usual.trials)["month"]).mean()
        <= 3
    )
    fewer, more = (
        r.trajectory.query("measure == 'words_known'").groupby("month")["value"].median()
        for r in (halved, usual)
    )
    assert fewer[21] < more[20] < fewer[23]


def test_a_child_who_hears_nothing_knows_nothing_at_any_age(cohort):
    silence = cohort({"input.utterances_per_month": 0}, children=1, months="8:120", designs=DESIGNS)
    assert not silence.trajectory.query("measure == 'words_known'")["value"].any()
    assert (silence.trials["expected"] == 0.5).all()


def test_case_overrules_word_order_for_a_child_who_sees_some_scenes(cohort):
    speech = {"caregiver.case_marking": True, "caregiver.word_order": "free"}
    results = cohort(speech | {"roles.scene_share": 0.1}, children=1, designs=["case-marking"])
    assert looking(results)["case-marking", "case-against-order", 36] > 0.52


@pytest.mark.parametrize("learner", ["child", "connor2009"])
def test_an_untaught_child_is_at_chance_on_word_order(cohort, learner):
    untaught = cohort({"input.utterances_per_month": 0}, children=2, learner=learner, ages="25")
    assert (untaught.trials.query("design == 'gertner-2006'")["expected"] == 0.5).all()


def test_the_papers_learner_makes_the_error_and_never_recovers(cohort):
    paper = cohort({"roles.feedback": 3}, designs=DESIGNS, children=1, learner="connor2009")
    assert looking(paper)[*CONJOINED].min() > 0.52 and looking(paper)[*TRANSITIVE].min() > 0.52


def test_maturation_is_imposed_at_its_age_and_says_so(cohort):
    matured = cohort(
        {"recovery.account": "maturation", "recovery.maturation_age": 29},
        designs=DESIGNS,
        children=2,
    )
    assert quantile(recovery_ages(matured.trials), 0.5) == 29
    assert any("imposed" in note for note in matured.notes)


def test_the_rival_accounts_part_on_the_shipped_design(cohort, usual):
    joining = cohort({"recovery.account": "conjunction"}, designs=DESIGNS, children=2, ages="36")
    conditions = ("and-with-frame", "and-without-frame", "frame-without-and")
    recovered = [
        [bool(looking(results)["rival-accounts", condition, 36] < 0.5) for condition in conditions]
        for results in (usual, joining)
    ]
    assert recovered == [[True, True, True], [True, True, False]]


@pytest.mark.parametrize(("order", "side"), [("SOV", "before"), ("VSO", "after")])
def test_the_same_child_learns_another_word_order(cohort, order, side):
    results = cohort({"caregiver.word_order": order}, children=1, ages="36")
    assert looking(results)[f"word-order-{order.lower()}", "word-order", 36] > 0.54
    weights = results.cues.query("month == 36").set_index("cue")["weight"]
    nearer, farther = (weights[f"{place} of 2 {side} the verb"] for place in ("nearer", "farther"))
    assert (farther > nearer) == (order == "SOV")


def test_the_child_keeps_word_order_where_the_papers_learner_forgets_it():
    beliefs = forgetting().set_index(["learner", "utterances"])
    child, paper = beliefs.loc["child"], beliefs.loc["connor2009"]
    assert (child.loc[1_000_000:, "girl_is_agent"] < 0.45).all()
    assert (child.loc[1_000_000:, "boy_is_agent"] > 0.6).all()  # it wanders from .7 to .9
    assert paper.loc[1_000, "girl_is_agent"] < 0.5 < 0.8 < paper.loc[10_000_000, "girl_is_agent"]
