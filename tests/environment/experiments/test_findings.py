import pandas as pd
import pytest

from childsim import ChildsimError
from childsim.environment.experiments.designs import builtin_designs, load_design, load_designs
from childsim.environment.experiments.findings import PUBLISHED, load_findings

DESIGN = load_design("naigles-1990")


def with_column(tmp_path, heading):
    file = tmp_path / "findings.csv"
    file.write_text(
        f"design,condition,age_months,mean,n,{heading}\nnaigles-1990,transitive,25,.6,12,.05"
    )
    return load_findings([DESIGN], file)


@pytest.mark.parametrize("heading", ["SD", "stdev", "S.D.", "Std. Dev.", "Standard deviation"])
def test_a_standard_deviation_is_read_under_its_usual_names(tmp_path, heading):
    assert with_column(tmp_path, heading)["sd"].tolist() == [0.05]


@pytest.mark.parametrize(
    "heading", ["SE", "sem", "std error", "sd_looking", "variance", "adult", "studie", "study_id"]
)
def test_a_column_that_may_be_meant_is_not_passed_over(tmp_path, heading):
    with pytest.raises(ChildsimError, match="has a column '.*' and no '"):
        with_column(tmp_path, heading)


@pytest.mark.parametrize("heading", ["note", "sentence", "device", "p"])
def test_other_columns_are_ignored(tmp_path, heading):
    assert with_column(tmp_path, heading)["sd"].isna().all()


def test_published_findings_belong_to_no_edited_copy():
    edited = DESIGN.conditions[0].model_copy(update={"sentence": "The duck is sleeping"})
    copy = DESIGN.model_copy(update={"conditions": (edited,)})
    assert set(load_findings([DESIGN])["design"]) == {"", DESIGN.name}
    assert set(load_findings([copy])["design"]) == {""}


def test_each_design_agrees_with_its_rows_on_the_response_and_the_adults_answer():
    designs = {design.name: design for design in load_designs(builtin_designs())}
    rows = load_findings(list(designs.values())).reset_index()
    for row, written in zip(rows.itertuples(), pd.read_csv(PUBLISHED).itertuples(), strict=True):
        design = designs[row.design]
        (condition,) = (c for c in design.conditions if c.name == row.condition)
        assert (design.response, condition.adult) == (written.response, written.adult_answer)
        assert design.topic == written.topic or pd.isna(written.mean)


def test_one_study_is_one_however_it_is_spelled(tmp_path):
    rows = "study,condition,age_months,mean,n\nMy Lab,a,21,.5,8\nmy  lab,b,21,.6,8\nOther,a,21,.5,8"
    (file := tmp_path / "findings.csv").write_text(rows)
    assert load_findings([], file)["study"].tolist() == ["My Lab", "My Lab", "Other"]
