import numpy as np
import pandas as pd
import pytest
from scipy import stats

from childsim import ChildsimError, Results, configure
from childsim.agents.trial.looking import Contrast, LookingParameters
from childsim.analysis.power import simulation as power_simulation
from childsim.analysis.power.command import _finding, power, power_table
from childsim.analysis.power.simulation import Comparison, estimates, power_at, sample_needed
from childsim.sim.measures.lab import Sitting, trials
from childsim.sim.setting import Setting

NOISE = LookingParameters(trial_noise=0.08, side_bias=0)


def population(means, spread, children=400):
    standing = stats.norm.ppf((np.arange(children) + 0.5) / children)
    return np.array(means) + spread * standing[:, None]


def estimate(expected, test, n, looking=NOISE):
    (found,) = estimates(Comparison(expected, test, looking), [n], 1)
    return found


def test_exact_power_matches_the_textbook():
    # Cohen (1988): 64 a group for d = 0.5, and 34 pairs.
    assert power_at(0.5, 64, "Welch") == pytest.approx(0.80, abs=0.005)
    assert power_at(0.5, 34, "paired") == pytest.approx(0.81, abs=0.005)
    assert power_at(0, 20, "one-sample") == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("means", "test", "d"),
    [
        ([0.54], "one-sample", 0.04 / 0.1),
        ([0.5, 0.54], "Welch", -0.04 / 0.1),
        ([0.54, 0.5], "paired", 0.04 / (0.08 * np.sqrt(2))),
    ],
)
def test_power_reflects_both_children_and_noise(means, test, d):
    found = estimate(population(means, 0.06), test, 32)
    assert found.d == pytest.approx(d, abs=0.01)
    assert found.power == pytest.approx(power_at(d, 32, test), abs=0.02)
    assert found.false_positive == pytest.approx(0.05, abs=0.01)


def test_with_no_effect_power_is_the_false_positive_rate():
    found = estimate(np.full((20, 1), 0.5), "one-sample", 16)
    assert found.difference == 0
    assert found.power == found.false_positive == pytest.approx(0.05, abs=0.01)


def test_the_interval_covers_the_power_of_an_endless_population(monkeypatch):
    monkeypatch.setattr(power_simulation, "EXPERIMENTS", 2000)
    monkeypatch.setattr(power_simulation, "RESAMPLES", 100)
    monkeypatch.setattr(power_simulation, "LOOKS_AT_ONCE", 40_000)
    rng, true = np.random.default_rng(0), power_at(0.5, 16, "one-sample")
    found = [estimate(rng.normal(0.55, 0.06, (16, 1)), "one-sample", 16) for _ in range(60)]
    assert np.mean([one.low <= true <= one.high for one in found]) >= 0.88
    many = estimate(rng.normal(0.55, 0.06, (1000, 1)), "one-sample", 16)
    assert many.high - many.low < np.mean([one.high - one.low for one in found]) / 4


def test_the_simulated_noise_is_the_labs():
    config = configure(None, {"looking.side_bias": 0.1}, designs=["gertner-fisher-2012"])
    setting = Setting(config)
    contrast = Contrast(np.array([0.5, 0, -0.5]), np.zeros(3), np.zeros(3))
    sat = trials([Sitting(child, 25, contrast, None) for child in range(3000)], setting)
    looks = sat.pivot(index="child", columns="condition", values="look").assign(chance=0.5)
    for row in power_table(sat, config, [8]).itertuples():
        scores = looks[row.condition] - looks[row.versus]
        assert row.d == pytest.approx(scores.mean() / scores.std(), abs=0.07)


def test_between_children_every_condition_has_n_of_its_own():
    settings = {"lab.assignment": "between", "input.utterances_per_month": 1000}
    results = power("naigles-1990", 9.6, "16, 8", children=4, settings=settings)
    assert results.kind == "power"
    assert list(results.power["test"].unique()) == ["one-sample", "Welch"]
    assert list(results.power["n"].unique()) == [8, 16]
    assert set(results.power["speech"]) == {"synthetic"}
    assert "At 10 months" in results.finding


@pytest.mark.parametrize("n", ["", "1", "16,x", "1.5", "1000000", [0]])
def test_a_bad_sample_size_is_refused(n):
    with pytest.raises(ChildsimError, match="--n takes"):
        power("naigles-1990", 25, n)


def planned(means, config):
    expected = pd.DataFrame(population(list(means.values()), 0.05, 50), columns=list(means))
    sat = expected.rename_axis("child").reset_index()
    return power_table(sat.melt("child", var_name="condition", value_name="expected"), config, [16])


def test_the_order_of_conditions_does_not_matter():
    config, means = configure(None, {"looking.side_bias": 0.2}), {"a": 0.5, "b": 0.55, "c": 0.6}
    one, other = (
        planned({name: means[name] for name in order}, config).set_index(["condition", "versus"])
        for order in ("abc", "acb")
    )
    assert one.loc[("a", "c"), "power"] == other.loc[("a", "c"), "power"]


def test_the_sample_needed_matches_the_textbook():
    assert (sample_needed(0.5, "Welch"), sample_needed(-0.5, "paired")) == (64, 34)
    assert np.isnan([sample_needed(0, "paired"), sample_needed(np.nan, "paired")]).all()


def test_the_finding_sizes_the_largest_contrast():
    config = configure(ages=[25])
    table = planned({"a": 0.55, "b": 0.56, "c": 0.48}, config)
    n = int(table.query("condition == 'b' and versus == 'c'")["n_for_80"].item())
    assert f"'b' against 'c', needs {n} " in _finding(Results("power", {"power": table}), config)
    simulated = estimate(population([0.56, 0.48], 0.05, 50), "paired", n, config.looking)
    assert simulated.power == pytest.approx(0.81, abs=0.04)
