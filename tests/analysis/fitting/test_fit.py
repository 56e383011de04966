import pandas as pd
import pytest

import childsim
from childsim import ChildsimError

TRUE = {"looking.attention": 0.3, "looking.crowd_liking": -0.05, "recovery.verb_frame_types": 80}
DESIGNS = ["gertner-fisher-2012", "yuan-2012"]
FAST = {"input.utterances_per_month": 20_000, "lexicon.acceleration": 40, "lexicon.hearings": 200}


@pytest.fixture(scope="module")
def simulated(cohort, tmp_path_factory):
    trials = cohort(FAST | TRUE, children=3, ages="15,16,17,18,19,20,21", designs=DESIGNS).trials
    findings = trials.groupby(["design", "condition", "month"])["expected"].mean().reset_index()
    findings = findings.rename(columns={"month": "age_months", "expected": "mean"}).assign(n=500)
    path = tmp_path_factory.mktemp("fit") / "findings.csv"
    findings.to_csv(path, index=False)
    return path


def fit(findings, parameters, settings):
    return childsim.fit(
        findings,
        parameters=parameters,
        settings=FAST | settings,
        designs=DESIGNS,
        children=3,
        points=5,
        resamples=20,
    )


def test_known_parameters_are_recovered(simulated):
    asked = ["looking.attention", "looking.crowd_liking", "recovery.verb_frame_types=20:320"]
    results = fit(simulated, asked, {})
    estimates = results.estimates.set_index("parameter")
    assert estimates["value"].to_dict() == pytest.approx(TRUE, abs=0.005)
    assert estimates["determined"].all()
    assert results.config["looking"]["attention"] == estimates.loc["looking.attention", "value"]


def test_it_says_what_the_findings_cannot_tell(simulated, tmp_path):
    one_finding = tmp_path / "one.csv"
    pd.read_csv(simulated).query("condition == 'transitive'").tail(1).to_csv(one_finding)
    asked = ["looking.attention", "looking.sharpness=0.5:3", "looking.trial_noise"]
    notes = " ".join(fit(one_finding, asked, TRUE).notes)
    assert "cannot tell looking.attention apart from looking.sharpness" in notes
    assert "do not determine looking.trial_noise" in notes


def test_the_baselines_match_those_worked_out_from_the_published_table():
    results = childsim.fit(children=1, learner="connor2009", resamples=0)
    errors = results.errors.set_index("account")["error"]
    assert errors["always one half"] == pytest.approx(0.105, abs=0.001)
    assert errors["always the adult's answer, predicted likewise"] == pytest.approx(
        0.083, abs=0.001
    )


def test_a_finding_with_no_design_is_refused_by_line(tmp_path):
    findings = tmp_path / "findings.csv"
    rows = "a,naigles-1990,conjoined,25,.4,9\nb,mine,first,25,.6,9\n"
    findings.write_text(f"study,design,condition,age_months,mean,n\n{rows}")
    with pytest.raises(ChildsimError, match="line 3: no design 'mine'"):
        childsim.fit(findings, designs=["yuan-2012"])


def test_an_unknown_parameter_gets_the_nearest():
    with pytest.raises(ChildsimError, match="Did you mean 'looking.attention'"):
        childsim.fit(parameters=["looking.atention"])
