import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.analysis.fitting import scoring


def rows(means, **columns):
    usual = {"study": "a", "design": "d", "month": 21, "n": 10, "standard_error": 0.05}
    return pd.DataFrame(usual | {"mean": means, "condition": range(len(means))} | columns)


def test_the_adults_answer_takes_its_amount_from_other_studies_with_that_response():
    table = rows(
        [0.6, 0.3, 0.9, 0.55],
        study=list("abcd"),
        response=["looking", "looking", "pointing", "looking"],
        adult_answer=["target", "other", "target", "none"],
    )
    assert scoring.adult_answers(table) == pytest.approx([0.7, 0.4, 0.65, 0.5])


@given(st.lists(st.integers(0, 100), min_size=2, max_size=6, unique=True))
def test_directions_run_from_the_reverse_through_ties_to_the_truth(percents):
    table = rows([percent / 100 for percent in percents])
    guesses = (1 - table["mean"], table["mean"] * 0, table["mean"])
    assert [scoring.directions(guess, table)["direction"] for guess in guesses] == [0, 0.5, 1]


def test_conditions_at_different_ages_make_no_contrast():
    table = rows([0.6, 0.4, 0.9], month=[21, 21, 40])
    assert scoring.directions(pd.Series([0.6, 0.5, 0.1]), table)["direction"] == 1


def test_whole_studies_are_resampled():
    table = rows([0.6, 0.6, 0.8, 0.8], study=list("aabb"))
    assert {*scoring.resampled(0.5, table).round(4)} == {0.1, 0.2236, 0.3}
