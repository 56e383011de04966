import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.environment.stream import BLOCK, InputParameters, Stream
from childsim.randomness import deviates, keys


def stream(ages, months=range(8, 37), **parameters):
    return Stream(np.array(ages, np.int16), months, InputParameters(**parameters), seed=1)


def heard(speech, month, child=0):
    return np.concatenate(list(speech.month(child, month)))


def test_a_month_draws_its_dose_from_speech_of_about_that_age():
    speech = stream([10, 12, 30], utterances_per_month=1000, dose_spread=0)
    assert len(heard(speech, 11)) == 1000
    assert set(heard(speech, 11)) == {0, 1} and set(heard(speech, 29)) == {2}
    assert speech.table().set_index("month").loc[11, "times_each"] == 500


def test_a_missing_age_draws_on_the_nearest_and_says_so():
    speech = stream([27, 28, 45], range(8, 30))
    assert set(heard(speech, 8)) == {0, 1}
    assert any("no speech at 8 to 26 months" in note for note in speech.notes())


def test_a_few_stray_utterances_do_not_become_a_whole_month():
    speech = stream([14] * 3 + [27] * 500 + [40] * 500)
    assert set(heard(speech, 14)) == set(range(503))


def test_doses_vary_around_the_median_and_come_in_blocks():
    speech = stream([20], utterances_per_month=1_000_000, dose_spread=0.08)
    doses = [speech.dose(child) for child in range(400)]
    assert np.median(doses) == pytest.approx(1e6, rel=0.03)
    assert np.std(np.log(doses)) == pytest.approx(0.08, rel=0.15)
    assert max(map(len, speech.month(0, 20))) == BLOCK


@given(st.lists(st.integers(8, 36) | st.just(-1), min_size=1, max_size=40))
def test_a_replay_hears_everything_once_and_keeps_the_order_within_an_age(ages):
    speech = stream(ages, mode="replay")
    months = [heard(speech, month).tolist() for month in speech.months]
    assert sorted(sum(months, [])) == list(range(len(ages)))
    assert all(month == sorted(month) for month in months)
    assert all(ages[u] in (-1, month) for month, us in enumerate(months, 8) for u in us)


@given(st.lists(st.integers(-1, 60), min_size=1, max_size=40))
def test_any_ages_leave_something_to_hear_each_month(ages):
    speech = stream(ages, utterances_per_month=5, dose_spread=0)
    assert all(len(heard(speech, month)) == 5 for month in (8, 22, 36))
    assert "recycled" in list(speech.notes())[-1]


def test_a_deviate_is_standard_normal_and_belongs_to_its_item():
    items = keys(range(20_000))
    draws = deviates(1, 2, "luck", items)
    assert (draws.mean(), draws.std()) == pytest.approx((0, 1), abs=0.02)
    assert np.array_equal(deviates(1, 2, "luck", items[5:9]), draws[5:9])
    assert abs(np.corrcoef(draws, deviates(1, 3, "luck", items))[0, 1]) < 0.02
