import numpy as np
import pandas as pd
import pytest

import childsim
from childsim import ChildsimError
from childsim.analysis.figures.style import style
from childsim.analysis.fitting import scoring
from childsim.analysis.fitting.figures import figures

TRUE = {
    "looking.attention": 0.3,
    "looking.crowd_liking": -0.05,
    "meanings.fast_mapping": 0.6,
    "recovery.verb_frame_hearings": 10,
}
DESIGNS = ["gertner-fisher-2012", "yuan-2012", "waxman-2009"]
FAST = {"input.utterances_per_month": 20_000}


@pytest.fixture(scope="module")
def simulated(cohort, tmp_path_factory):
    trials = cohort(FAST | TRUE, children=2, ages="20,24,28,32", designs=DESIGNS).trials
    findings = trials.groupby(["design", "condition", "month"])["expected"].mean().reset_index()
    findings = findings.rename(columns={"month": "age_months", "expected": "mean"}).assign(n=500)
    path = tmp_path_factory.mktemp("fit") / "findings.csv"
    findings.to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def published():
    return childsim.fit(children=1, learner="connor2009", settings=FAST, resamples=0)


def fit(findings, parameters, settings):
    return childsim.fit(
        findings,
        parameters=parameters,
        settings=FAST | settings,
        designs=DESIGNS,
        children=2,
        points=4,
        resamples=20,
    )


def test_known_parameters_are_recovered_between_the_points_of_the_grid(simulated):
    results = fit(simulated, [*TRUE, "recovery.verb_frame_hearings=4:25"], {})
    estimates = results.estimates.set_index("parameter")
    assert estimates["value"].to_dict() == pytest.approx(TRUE, rel=0.1)
    assert results.config["looking"]["attention"] == estimates.loc["looking.attention", "value"]


def test_it_says_what_the_findings_cannot_tell(simulated, tmp_path):
    one_finding = tmp_path / "one.csv"
    pd.read_csv(simulated).query("condition == 'transitive'").tail(1).to_csv(one_finding)
    asked = ["looking.attention", "looking.sharpness=0.5:3", "looking.novelty_liking"]
    results = fit(one_finding, asked, TRUE)
    notes = " ".join(results.notes)
    assert "cannot tell looking.attention apart from looking.sharpness" in notes
    assert "do not determine looking.novelty_liking" in notes
    assert results.config["looking"]["novelty_liking"] == pytest.approx(0.1, abs=0.002)


def test_a_study_has_no_say_in_its_own_prediction(simulated, tmp_path):
    rows = pd.read_csv(simulated)
    own = rows["design"] == "yuan-2012"
    rows.assign(mean=rows["mean"].mask(own, 0.1)).to_csv(tmp_path / "moved.csv")
    before, after = (
        fit(file, ["looking.attention", "looking.crowd_liking"], TRUE).predictions[own]
        for file in (simulated, tmp_path / "moved.csv")
    )
    assert np.array_equal(before["predicted"], after["predicted"])
    assert not np.allclose(before["fitted"], after["fitted"], atol=0.02)


def test_the_baselines_match_those_worked_out_from_the_published_table(published):
    errors = published.errors.set_index("account")["error"]
    assert errors[[scoring.HALF, scoring.ADULT, scoring.SAMPLING]].tolist() == pytest.approx(
        [0.124, 0.090, 0.043], abs=0.001
    )


def test_what_a_learner_cannot_express_is_counted_and_scored_as_untaught(published):
    topics = published.topics.set_index("topic")
    assert topics.loc[["dative", "verb learned from dialogue"], "status"].eq("cannot express").all()
    assert topics.loc["word order", "not_expressed"] == 0
    datives = published.predictions.query("topic == 'dative'")
    assert datives["fitted"].max() <= 0.5 + 1e-9
    assert any("cannot express" in note for note in published.notes)


def test_the_figures_are_drawn(published):
    with style():
        assert [plot.name for plot in figures(published)] == ["predictions", "errors", "topics"]


def test_a_finding_with_no_design_is_refused_by_line(tmp_path):
    findings = tmp_path / "findings.csv"
    rows = "a,naigles-1990,conjoined,25,.4,9\nb,mine,first,25,.6,9\n"
    findings.write_text(f"study,design,condition,age_months,mean,n\n{rows}")
    with pytest.raises(ChildsimError, match="line 3: no design 'mine'"):
        childsim.fit(findings, designs=["yuan-2012"])


def test_an_unknown_parameter_gets_the_nearest():
    with pytest.raises(ChildsimError, match="Did you mean 'looking.attention'"):
        childsim.fit(parameters=["looking.atention"])
