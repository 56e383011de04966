import tomllib

import pytest

from childsim import ChildsimError
from childsim.analysis.fitting import defaults
from childsim.analysis.fitting.free import RANGES, TIMING, usual_parameters
from childsim.analysis.fitting.peekbank import KEYS, age_bins
from childsim.parameter import FITTED
from childsim.sim.configuration.config import Config


def test_it_writes_every_fitted_default_and_reports_each_bound(monkeypatch):
    monkeypatch.setattr(defaults, "RESAMPLES", 0)
    fast = {"input.utterances_per_month": 10_000}
    results = defaults.fit_defaults(children=1, points=2, settings=fast)
    written = tomllib.loads(results.files["fitted.toml"])["set"]
    assert set(written) == set(FITTED)
    assert written.items() <= Config(**results.config).settings().items()
    assert sum("kept:" in note.lower() for note in results.notes) == len(defaults.BOUNDS) + 1


def test_ten_numbers_at_most_see_the_findings_and_none_of_them_is_peekbanks():
    assert len(usual_parameters(Config())) <= 10
    assert not set(KEYS) & set(usual_parameters(Config()))
    assert age_bins()["age_bin"].iloc[[0, -1]].tolist() == ["12-14", "36-41"]


def test_it_fits_no_other_learner():
    with pytest.raises(ChildsimError, match="default child"):
        defaults.fit_defaults(learner="connor2009")


@pytest.mark.parametrize("key", TIMING.values())
def test_the_shipped_timing_lies_inside_the_range_that_is_searched(key):
    assert RANGES[key][0] < FITTED[key] < RANGES[key][1]
