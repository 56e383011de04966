import numpy as np
import pandas as pd
import pytest
from scipy import stats

from childsim import ChildsimError, plot
from childsim.analysis.power import simulation
from childsim.analysis.power.command import power, power_table
from childsim.analysis.power.comparisons import comparisons
from childsim.analysis.power.finding import finding
from childsim.analysis.power.population import Population, Procedure
from childsim.analysis.power.simulation import power_at, sample_needed

NOISE, SPREAD, ONCE = 0.08, 0.06, Procedure(trials=1, items=1)


def sat(means, children=400, spread=SPREAD, standing=None):
    """`means` holds each item's mean, by condition and month."""
    if standing is None:
        standing = stats.norm.ppf((np.arange(children) + 0.5) / children)
    rows = [
        {"child": child, "condition": name, "month": month, "expected": mean + spread * z}
        for (name, month), items in means.items()
        for mean in np.ravel(items)
        for child, z in enumerate(standing)
    ]
    fits = {"role_fit": 0.0, "unmentioned": 0.0, "word_fit": 0.0}
    return pd.DataFrame(rows).assign(noise=NOISE, untaught=0.5, **fits)


def table(trials, n, procedure=ONCE, *, between=False, longitudinal=False, repeats=1):
    names, months = (list(trials[column].unique()) for column in ("condition", "month"))
    compared = list(comparisons(names, months, between=between, longitudinal=longitudinal))
    return power_table(trials, repeats, compared, [procedure], [n], 1)


def last(*arguments, **options):
    return table(*arguments, **options).iloc[-1]


def test_exact_figures_match_the_textbook():
    # Cohen (1988): 64 a group for d = 0.5, and 34 pairs.
    assert power_at(0.5, 64, 2) == pytest.approx(0.80, abs=0.005)
    assert power_at(0, 20, 1) == pytest.approx(0.05)
    assert (sample_needed(0.5, 2), sample_needed(-0.5, 1)) == (64, 34)
    assert sample_needed(0.5, 2, attrition=0.2) == 80
    assert np.isnan([sample_needed(0, 1), sample_needed(np.nan, 1)]).all()


GROWING = {("a", 21): 0.5, ("b", 21): 0.5, ("a", 25): 0.56, ("b", 25): 0.5}


@pytest.mark.parametrize(
    ("means", "options", "test", "groups", "d"),
    [
        ({("a", 21): 0.54}, {}, "one-sample", 1, 0.04 / 0.1),
        ({("a", 21): 0.5, ("b", 21): 0.54}, {"between": True}, "Welch", 2, -0.04 / 0.1),
        ({("a", 21): 0.54, ("b", 21): 0.5}, {}, "paired", 1, 0.04 / (NOISE * 2**0.5)),
        ({("a", 21): 0.5, ("a", 25): 0.54}, {}, "Welch", 2, 0.04 / 0.1),
        (GROWING, {}, "interaction", 2, 0.06 / (NOISE * 2**0.5)),
        (GROWING, {"between": True}, "interaction", 4, 0.06 / 0.1),
        (GROWING, {"longitudinal": True}, "interaction", 1, 0.06 / (NOISE * 2)),
    ],
)
def test_power_reflects_both_children_and_noise(means, options, test, groups, d):
    found = last(sat(means), 32, **options)
    assert (found["test"], found["groups"]) == (test, groups)
    assert found["d"] == pytest.approx(d, abs=0.01)
    assert found["power"] == pytest.approx(power_at(d, 32, groups), abs=0.02)
    assert found["false_positive"] == pytest.approx(0.05, abs=0.01)


def test_trials_shrink_the_noise_and_not_the_childrens_spread():
    found = last(sat({("a", 21): 0.54}), 16, Procedure(trials=4, items=2), repeats=2)
    assert found["d"] == pytest.approx(0.04 / np.hypot(SPREAD, NOISE / 2), abs=0.01)


def test_items_that_differ_are_worth_more_than_trials():
    trials = sat({("a", 21): [0.44, 0.64]})
    one, both = (last(trials, 16, Procedure(*plan))["d"] for plan in ((2, 1), (1, 2)))
    within = np.hypot(SPREAD, NOISE / 2**0.5)
    assert [one, both] == pytest.approx([0.04 / np.hypot(within, 0.1), 0.04 / within], abs=0.01)


def test_attrition_costs_the_children_that_it_takes():
    found = last(sat({("a", 21): 0.54}), 64, ONCE._replace(attrition=0.5))
    assert found["power"] == pytest.approx(power_at(0.4, 32, 1), abs=0.02)
    assert found["n_for_80"] == pytest.approx(2 * sample_needed(0.4, 1), abs=3)


def test_a_point_is_all_or_nothing():
    population = Population.of(sat({("a", 21): 0.7}, spread=0), 1)
    plan = Procedure(2, 1, pointing=True)
    points = population.looks([("a", 21)], plan, 50, np.random.default_rng(0))
    assert np.mean(points[..., None] == [0, 0.5, 1], axis=(0, 1, 2)) == pytest.approx(
        [0.09, 0.42, 0.49], abs=0.015
    )


def test_the_interval_covers_the_power_of_an_endless_population(monkeypatch):
    for name, value in {"EXPERIMENTS": 1000, "RESAMPLES": 100, "SITTINGS": 10_000}.items():
        monkeypatch.setattr(simulation, name, value)
    rng, true = np.random.default_rng(0), power_at(0.5, 16, 1)

    def found(children):
        return last(sat({("a", 21): 0.55}, standing=rng.normal(size=children)), 16)

    few, many = pd.DataFrame([found(16) for _ in range(60)]), found(2000)
    assert ((few["low"] <= true) & (true <= few["high"])).mean() >= 0.88
    assert many["high"] - many["low"] < (few["high"] - few["low"]).mean() / 4


def test_the_simulated_noise_is_the_labs(setup):
    made = setup({"looking.side_bias": 0.1}, designs=["gertner-fisher-2012"])
    lab, words = made.lab, made.untaught.taken_for(made.lab.prepared)
    evidence = lab.untaught.copy()
    evidence[: lab.stimuli.table["end_step"][0]] += 0.3
    sittings = [lab.sitting(child, 25, evidence, words) for child in range(1500)]
    trials = lab.trials(sittings)
    repeats = int(lab.stimuli.table["repeats"][0])
    looks = trials.pivot(index="child", columns="condition", values="look").assign(chance=0.5)
    rows = table(trials, 8, Procedure(repeats, 1, side_bias=0.1), repeats=repeats).dropna()
    assert len(rows) >= 3
    for row in rows.itertuples():
        scores = looks[row.condition] - looks[row.versus]
        assert row.d == pytest.approx(scores.mean() / scores.std(), rel=0.1, abs=0.05)


def test_what_an_untaught_child_does_too_gets_no_figure():
    trials = sat({("a", 21): 0.6, ("b", 21): 0.5}, spread=0)
    found = table(trials.assign(untaught=trials["expected"], role_fit=0.5), 16)
    assert found[["d", "power", "n_for_80"]].isna().all(axis=None)
    assert "no power figure: a child who has heard no speech" in finding(found, "real", False)


def test_a_control_that_the_model_cannot_read_still_serves_as_a_control():
    found = table(sat({("a", 21): 0.6, ("b", 21): 0.5}, spread=0), 16)
    assert found["power"].isna().tolist() == [False, True, False]
    assert "tells the two scenes apart" in found["why_no_power"][1]


def test_the_finding_sizes_the_largest_contrast():
    trials = sat({("a", 25): 0.55, ("b", 25): 0.56, ("c", 25): 0.48})
    found = table(trials, 16)
    n = int(found["n_for_80"].iloc[-1])
    assert f"'b' against 'c' at 25 months, needs {n} " in finding(found, "real", False)
    assert last(trials, n)["power"] == pytest.approx(0.81, abs=0.04)


def test_the_command_crosses_ages_trials_and_sizes():
    settings = {"lab.assignment": "between", "input.utterances_per_month": 1000}
    results = power(
        "naigles-1990",
        "8,9.6",
        "16, 8",
        trials=[1, 4],
        attrition="20%",
        children=4,
        settings=settings,
    )
    rows = results.power.query("test == 'interaction'")
    assert set(zip(rows["trials"], rows["n"], strict=True)) == {(1, 8), (1, 16), (4, 8), (4, 16)}
    assert set(rows["attrition"]) == {0.2} and set(rows["speech"]) == {"synthetic"}
    assert "from 8 to 10 months" in results.finding
    assert plot(results).axes


@pytest.mark.parametrize(
    ("option", "value"),
    [("n", n) for n in ("", "1", "16,x", "1.5", "1000000", [0])]
    + [("trials", 0), ("items", "many"), ("attrition", 20), ("attrition", "some")],
)
def test_a_bad_plan_is_refused(option, value):
    with pytest.raises(ChildsimError, match=f"--{option} "):
        power("naigles-1990", 25, **{option: value})


def test_conditions_with_one_right_answer_are_tested_against_chance():
    planned = table(sat({("a", 25): 0.555, ("b", 25): 0.56}), 32)
    fewest, most = sorted(planned.query("test == 'one-sample'")["n_for_80"])
    said = finding(planned, "real", True)
    assert f"against chance needs {fewest:.0f} to {most:.0f} children" in said and most < 40
    assert "contrast" not in said and "Cao & Lewis" in said
