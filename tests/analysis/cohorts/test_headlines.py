import pytest

from childsim.analysis.cohorts.command import describe
from childsim.analysis.cohorts.headlines import SHIFTED, basis
from childsim.analysis.outcomes.recovery import CONDITION, DESIGN
from childsim.sim.cohort import raise_cohort


def told(setup, expected, settings=None, design=DESIGN):
    """The headline of a session whose children do this at 9 and at 10 months."""
    prepared = setup(settings, children=2, ages="9,10", designs=[design])
    results = raise_cohort(prepared)
    shares = results.trials["month"].map(dict(zip((9, 10), expected, strict=True)))
    trials = results.trials.assign(expected=shares, untaught=0.5, role_fit=0.5)
    return describe(results.with_tables(trials=trials), prepared)


def test_it_says_what_the_children_get_wrong_and_when_they_stop(setup):
    results = told(setup, (0.56, 0.44))
    for part in (
        "“The boy and the girl are gorping”, an adult chooses “the boy and the girl act side by",
        "At 9 months the children are wrong: they give 56% of their looking to “the boy acts on",
        "At 10 months the children are right: they give 56% of their looking to “the boy and the",
        "synthetic speech from the built-in caregiver",
    ):
        assert part in results.finding
    assert CONDITION not in results.finding and "target" not in results.finding
    assert basis(results) == "the age of recovery is fitted"


def test_an_artefact_gets_no_figure_in_it(setup):
    finding = told(setup, (0.5, 0.5)).finding
    assert "At 9 and 10 months the model makes no prediction" in finding and "%" not in finding


def test_pointing_children_point(setup):
    finding = told(setup, (0.7, 0.7), design="fisher-2002").finding
    assert "70% of their points" in finding and "their looking" not in finding


@pytest.mark.parametrize(
    ("settings", "shifted"),
    [({"input.utterances_per_month": 2000}, True), ({"seed": 2, "lab.trials": 3}, False)],
)
def test_a_shift_under_changed_settings_is_a_prediction(setup, settings, shifted):
    results = told(setup, (0.56, 0.44), settings)
    assert (SHIFTED in results.finding) == (SHIFTED in basis(results)) == shifted
