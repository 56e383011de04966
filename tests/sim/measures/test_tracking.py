import numpy as np
import pytest

import childsim
from childsim.sim.measures import tracking

CELL = ["child", "month", "design", "condition"]
DESIGNS = ["familiar-nouns", "naigles-1990", "fisher-2002"]


@pytest.fixture(scope="module")
def session():
    options = {"children": 4, "ages": "18,24", "designs": DESIGNS, "between": True}
    return childsim.session(**options, gaze_samples=True, workers=1)


def test_the_time_course_averages_to_expected_in_the_window(session):
    assert list(session.timecourse) == [*CELL, "time_ms", "expected", "speech"]
    rows = session.timecourse.merge(session.conditions)
    inside = rows.query("window_start_ms <= time_ms <= window_end_ms")
    watched = session.trials.query("design != 'fisher-2002'").groupby(CELL)["expected"].mean()
    means = inside.groupby(CELL)["expected"].mean()
    assert means.index.equals(watched.index) and watched.max() > 0.55
    assert np.allclose(means, watched, atol=0.005)


def test_the_samples_are_the_trials_behind_look(session):
    sampled = session.gaze_samples.query("in_window == 1").groupby([*CELL, "item"])["target"].mean()
    looks = session.trials.set_index([*CELL, "item"])["look"].loc[sampled.index]
    assert np.allclose(sampled, looks, atol=0.06) and looks.std() > 0.2


def test_the_samples_are_as_eyetrackingr_demands(session):
    samples = session.gaze_samples
    assert not samples.duplicated(["child", "trial", "time_ms"]).any()
    assert set(samples.groupby(["child", "trial"])["time_ms"].diff().dropna()) == {50}
    assert (samples["target"] + samples["other"] + samples["trackloss"] == 1).all()


def test_time_zero_is_the_critical_word(session):
    onsets = session.onsets.query("design == 'familiar-nouns' and onset_ms == 0")
    assert (onsets["word"] == onsets["item"].str.split(",").str[0]).all() and len(onsets) > 1


def test_a_large_time_course_is_coarser_then_shorter_and_says_so(monkeypatch):
    monkeypatch.setattr(tracking, "MOST_ROWS", 100)
    results = childsim.session(children=4, ages="9", designs=["naigles-1990"], workers=1)
    assert len(results.timecourse) <= 100 and results.timecourse["time_ms"].diff().max() == 500
    assert results.trials["child"].nunique() == 4
    warnings = [note for note in results.notes if note not in results.routine]
    assert any("only the first 2 children" in note for note in warnings)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"children": 5000}, "limit is 5,000,000"), ({"designs": ["fisher-2002"]}, "is looking")],
)
def test_samples_are_refused_before_any_child_is_raised(options, message):
    with pytest.raises(childsim.ChildsimError, match=message):
        childsim.session(gaze_samples=True, progress=pytest.fail, **options)
