import pytest
from scipy import stats

from childsim.analysis.looking import contrasts
from childsim.analysis.recovery import CONDITION
from childsim.analysis.trajectories import describe
from childsim.sim.cohort import raise_cohort

GERTNER = "design == 'gertner-fisher-2012'"


@pytest.fixture(scope="module")
def session(setting):
    prepared = setting(children=12, ages="21,22")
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


def test_trial_noise_is_of_human_size(session):
    assert 0.10 < session.summary["sd"].median() < 0.18


def test_the_notes_name_novel_words_and_what_was_fitted(session):
    notes = " ".join(session.notes)
    assert "gorping" in notes and "fitted" in notes and "synthetic" in session.finding
