"""The error, the recovery and their controls, on the built-in speech under the defaults."""

import pytest

from childsim.analysis.recovery import quantile, recovery_ages
from childsim.analysis.replications.forgetting import forgetting

CONJOINED = ("gertner-fisher-2012", "conjoined-agent-first")
TRANSITIVE = ("gertner-fisher-2012", "transitive")


def looking(results):
    return results.trials.groupby(["design", "condition", "month"])["expected"].mean()


@pytest.fixture(scope="module")
def usual(cohort):
    return cohort(children=8)


def test_the_error_comes_first_and_then_recovery(usual):
    look = looking(usual)
    assert look[*CONJOINED, 19] > 0.55 and look[*CONJOINED, 31] < 0.45
    assert look[*TRANSITIVE, 19] > 0.55 and look[*TRANSITIVE, 31] > 0.55
    assert recovery_ages(usual.trials)["month"].nunique() > 2


def test_curves_rise_over_months_and_nouns_come_before_verbs(usual):
    curves = usual.trajectory.pivot_table("value", "month", "measure")
    for measure in ("words_known", "meanings_right", "agent_f1"):
        assert curves.loc[10, measure] < curves.loc[18, measure] < curves.loc[30, measure]
    gained = curves["words_known"].diff()
    assert gained[17] > 2 * gained[11]
    shares = curves / curves.loc[36]
    assert shares.loc[16, "nouns_known"] > 2 * shares.loc[16, "verbs_known"]


def test_a_novel_noun_is_placed_by_the_verb_that_it_came_with(usual):
    look = looking(usual)["novel-noun"]
    assert look["eaten", 30] > 0.55 and look["crying", 30] > 0.55
    assert look["no-dialogue", 30] == 0.5


def test_recovery_still_comes_when_speech_is_shuffled_across_ages(cohort):
    shuffled = cohort({"input.shuffle_ages": True}, children=3)
    assert not recovery_ages(shuffled.trials)["censored"].any()
    assert looking(shuffled)[*CONJOINED, 19] > 0.55


def test_recovery_never_comes_with_its_mechanism_cut_out(cohort):
    cut = cohort({"recovery.account": "none"}, children=3)
    assert recovery_ages(cut.trials)["censored"].all()
    assert looking(cut)[*CONJOINED, 36] > 0.55


def test_a_quarter_of_the_input_delays_recovery(cohort, usual):
    sparse = cohort({"input.utterances_per_month": 25_000}, children=2, months="8:120")
    late, early = (recovery_ages(r.trials).head(2) for r in (sparse, usual))
    assert not late["censored"].any() and (late["month"] > early["month"] + 12).all()


@pytest.mark.parametrize("learner", ["child", "connor2009"])
def test_an_untaught_child_is_at_chance_on_word_order(cohort, learner):
    untaught = cohort({"input.utterances_per_month": 0}, children=2, learner=learner, ages="25")
    assert (untaught.trials.query("design == 'gertner-2006'")["expected"] == 0.5).all()


def test_the_papers_learner_makes_the_error_and_never_recovers(cohort):
    paper = cohort({"roles.feedback": 3}, children=1, learner="connor2009")
    assert looking(paper)[*CONJOINED].min() > 0.55 and looking(paper)[*TRANSITIVE].min() > 0.55


def test_maturation_is_imposed_at_its_age_and_says_so(cohort):
    matured = cohort({"recovery.account": "maturation", "recovery.maturation_age": 29}, children=2)
    assert quantile(recovery_ages(matured.trials), 0.5) == 29
    assert any("imposed" in note for note in matured.notes)


def test_the_rival_accounts_part_on_the_shipped_design(cohort, usual):
    joining = cohort({"recovery.account": "conjunction"}, children=2, ages="36")
    conditions = ("and-with-frame", "and-without-frame", "frame-without-and")
    recovered = [
        [bool(looking(results)["rival-accounts", condition, 36] < 0.5) for condition in conditions]
        for results in (usual, joining)
    ]
    assert recovered == [[True, False, True], [True, True, False]]


@pytest.mark.parametrize(("order", "side"), [("SOV", "before"), ("VSO", "after")])
def test_the_same_child_learns_another_word_order(cohort, order, side):
    results = cohort({"caregiver.word_order": order}, children=1, ages="36")
    assert looking(results)[f"word-order-{order.lower()}", "word-order", 36] > 0.55
    weights = results.cues.query("month == 36").set_index("cue")["weight"]
    nearer, farther = (
        weights[f"{distance} {side} the verb"] + weights[f"{pattern} of 2 {side} the verb"]
        for distance, pattern in (("nearest", "nearer"), ("next nearest", "farther"))
    )
    assert (farther > nearer) == (order == "SOV")


def test_the_child_keeps_word_order_where_the_papers_learner_forgets_it():
    beliefs = forgetting().set_index(["learner", "utterances"])
    child, paper = beliefs.loc["child"], beliefs.loc["connor2009"]
    assert (child.loc[1_000_000:, "girl_is_agent"] < 0.45).all()
    assert 0.5 < child.loc[1_000_000, "boy_is_agent"] < child.loc[10_000_000, "boy_is_agent"]
    assert paper.loc[1_000, "girl_is_agent"] < 0.5 < 0.8 < paper.loc[10_000_000, "girl_is_agent"]
