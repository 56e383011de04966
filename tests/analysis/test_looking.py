import numpy as np
import pandas as pd
import pytest
from scipy import stats

from childsim.analysis.looking import contrasts
from childsim.analysis.recovery import CONDITION, DESIGN, quantile, recovery_ages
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


def test_recovery_is_the_first_month_of_a_lasting_change():
    fits = {0: [-1, 1, -1, -1], 1: [1, 1, -1, 1], 2: [-1, -1, -1, -1], 3: [-1, -1, -1, -1]}
    rows = [(c, m, DESIGN, CONDITION, f) for c, row in fits.items() for m, f in enumerate(row, 20)]
    # Child 2 takes every noun for an agent, so it fails the transitive.
    rows += [(c, m, DESIGN, "transitive", -1 if c == 2 else 1) for c, m, *_ in rows]
    columns = ["child", "month", "design", "condition", "role_fit"]
    ages = recovery_ages(pd.DataFrame(rows, columns=columns))
    assert ages["month"].tolist() == [22, 23, 23, 20]
    assert ages["censored"].tolist() == [False, True, True, False]
    assert quantile(ages, 0.5) == 22 and np.isnan(quantile(ages, 0.75))
