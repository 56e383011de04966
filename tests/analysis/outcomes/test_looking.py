import numpy as np
import pandas as pd
import pytest
from scipy import stats

from childsim.analysis.cohorts.command import describe
from childsim.analysis.outcomes.looking import artefact, cell_means, contrasts
from childsim.analysis.outcomes.recovery import CONDITION
from childsim.sim.cohort import raise_cohort

GERTNER = "design == 'gertner-fisher-2012'"


@pytest.fixture(scope="module")
def session(setup):
    prepared = setup(children=12, ages="21,22", designs=["gertner-fisher-2012", "familiar-nouns"])
    return describe(raise_cohort(prepared), prepared)


def looks(trials, condition, month=21):
    return trials.query(f"{GERTNER} and condition == @condition and month == @month")["look"]


def test_a_cell_is_tested_against_chance_as_scipy_would(session):
    look = looks(session.trials, "transitive")
    cell = session.summary.query(f"{GERTNER} and condition == 'transitive' and month == 21").iloc[0]
    expected = stats.ttest_1samp(look, 0.5)
    assert cell[["t", "p", "low", "high"]].tolist() == pytest.approx(
        [expected.statistic, expected.pvalue, *expected.confidence_interval()]
    )
    assert cell["d"] == pytest.approx((look.mean() - 0.5) / look.std())
    assert (cell["children_mean"], cell["children_n"]) == pytest.approx(((0.6 + 0.564) / 2, 16))


@pytest.mark.parametrize("between", [False, True])
def test_conditions_are_compared_as_scipy_would(session, between):
    trials = session.trials
    if between:
        trials = trials[(trials["child"] % 3 == 0) == (trials["condition"] == "transitive")]
    one, other = looks(trials, "transitive"), looks(trials, CONDITION)
    expected = (
        stats.ttest_ind(one, other, equal_var=False) if between else stats.ttest_rel(one, other)
    )
    row = contrasts(trials.query(GERTNER)).query("month == 21 and versus == @CONDITION").iloc[0]
    assert row["test"] == ("Welch" if between else "paired")
    assert row[["t", "p", "df"]].tolist() == pytest.approx([*expected, expected.df])


def test_the_notes_name_novel_words_and_the_finding_what_was_fitted(session):
    assert any("gorping" in note for note in session.routine)
    assert "fitted" in session.finding and "synthetic" in session.finding


def cell(expected, untaught=0.5, condition="a", fit=0.5, first=0):
    rows = pd.DataFrame({"expected": expected, "untaught": untaught, "role_fit": fit})
    noise = np.random.default_rng(first + ord(condition)).normal(0, 0.01, len(rows))
    return rows.assign(
        child=first + rows.index,
        look=rows["expected"] + noise,
        **{"design": "d", "condition": condition, "month": 21},
        **{"unmentioned": 0.0, "word_fit": 0.0, "reaction_ms": np.nan},
    )


@pytest.mark.parametrize(
    ("rows", "adult", "why", "verdict"),
    [
        (cell([0.57] * 4, 0.57, fit=0.0), "target", "tie", "no prediction"),
        (cell([0.4] * 4, 0.4), "other", "untaught", "no prediction"),
        (cell([0.6, 0.4] * 2), "target", "", "at chance"),
        (cell([0.55] * 4, 0.6), "target", "", "unlearned"),
        (cell([0.6] * 4), "target", "", "right"),
        (cell([0.6] * 4), "other", "", "wrong"),
        (cell([0.4] * 4), "other", "", "right"),
        (cell([0.4] * 4), "", "", "other"),
        (cell([0.6] * 4), "none", "", "target"),
    ],
)
def test_a_cell_is_judged_and_an_artefact_has_no_p(rows, adult, why, verdict):
    conditions = pd.DataFrame([{"design": "d", "condition": "a", "adult": adult}])
    row = cell_means(rows, conditions).iloc[0]
    assert (artefact(rows), row["artefact"], row["verdict"]) == (why, why, verdict)
    assert row[["t", "p", "d"]].isna().all() == bool(why)


@pytest.mark.parametrize("first", [0, 10])
@pytest.mark.parametrize(
    ("other", "untaught", "why"), [(0.6, 0.5, "same"), (0.7, 0.6, "untaught"), (0.5, 0.5, "")]
)
def test_a_difference_is_judged(first, other, untaught, why):
    one, two = cell([0.6] * 5), cell([other] * 5, untaught, "b", first=first)
    row = contrasts(pd.concat([one, two], ignore_index=True)).iloc[0]
    assert (artefact(one, two), row["artefact"], np.isnan(row["p"])) == (why, why, bool(why))


def test_groups_that_differ_by_luck_do_not_make_one_condition_two():
    everyone = pd.concat([cell([0.6, 0.7] * 4, condition=name) for name in "ab"], ignore_index=True)
    sat = everyone[(everyone["child"] % 2 == 0) == (everyone["condition"] == "a")]
    assert contrasts(sat)["p"].item() < 0.001
    assert contrasts(sat, everyone)["artefact"].item() == "same"


def test_items_are_averaged_within_a_child_first(session):
    trials = session.trials.query("design == 'familiar-nouns' and month == 22")
    children = trials.groupby("child")[["look", "reaction_ms"]].mean()
    row = session.summary.query("design == 'familiar-nouns' and month == 22").iloc[0]
    assert len(trials) > row["n"] == 12
    assert row["t"] == pytest.approx(stats.ttest_1samp(children["look"], 0.5).statistic)
    assert row["reaction_ms"] == pytest.approx(children["reaction_ms"].mean())
    assert session.summary.query(GERTNER)["reaction_ms"].isna().all()
    by_item = session.by_item.query("month == 22").set_index("item")["mean"]
    assert by_item.to_dict() == pytest.approx(trials.groupby("item")["look"].mean().to_dict())


def test_a_cell_with_no_prediction_has_no_reaction_time():
    rows = pd.concat([cell([0.6] * 3), cell([0.5] * 3, condition="b")], ignore_index=True)
    conditions = pd.DataFrame({"design": "d", "condition": ["a", "b"], "adult": ""})
    times = cell_means(rows.assign(reaction_ms=900.0), conditions)["reaction_ms"]
    assert times[0] == 900 and np.isnan(times[1])
