import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim import ChildsimError, plot
from childsim.analysis.cohorts.command import describe
from childsim.analysis.outcomes.recovery import (
    CONDITION,
    CONTROL,
    DESIGN,
    measures_recovery,
    quantile,
    recovery_ages,
)
from childsim.environment.experiments.designs import FOLDER, load_design
from childsim.environment.experiments.schema import Scene
from childsim.sim.cohort import raise_cohort


def trials(*children):
    """A letter a month from 20: right, in the conjoined error, or taking all nouns for agents."""
    fits = {"r": (-0.1, 0.1), "e": (0.1, 0.1), "a": (-0.1, -0.1)}
    rows = [
        (child, month, DESIGN, condition, fit)
        for child, letters in enumerate(children)
        for month, letter in enumerate(letters, 20)
        for condition, fit in zip((CONDITION, CONTROL), fits[letter], strict=True)
    ]
    return pd.DataFrame(rows, columns=["child", "month", "design", "condition", "role_fit"])


def test_recovery_is_the_first_of_three_months_running():
    ages = recovery_ages(trials("rerrre", "eeeerr", "aaaaaa", "rrrrrr"))
    assert ages["month"].tolist() == [22, 23, 25, 20]
    assert ages["censored"].tolist() == [False, True, True, False]
    assert quantile(ages, 0.5) == 22 and np.isnan(quantile(ages, 0.75))


@given(st.text("rea", min_size=1, max_size=9), st.text("re", max_size=9))
def test_a_longer_run_never_contradicts_a_shorter(first, later):
    short, long = recovery_ages(trials(first, first + later)).itertuples()
    if short.censored:
        assert long.censored or long.month > short.month
    else:
        assert (long.month, long.censored) == (short.month, False)


def test_the_finding_says_what_was_counted(setup):
    prepared = setup(children=3, months="20:24", designs=[DESIGN])
    results = raise_cohort(prepared)
    counted = trials("errra", "eerrr", "eeeee").assign(
        expected=0.5, untaught=0.5, unmentioned=0.0, word_fit=0.0
    )
    described = describe(results.with_tables(trials=counted), prepared)
    finding, notes = described.finding, " ".join(described.notes)
    assert "2 of 3 read a conjoined subject as two agents, and 1 of those also" in notes
    assert "2 of 3 have recovered" in finding and "by 22 months" in finding
    assert "scored on synthetic sentences" in finding


@pytest.mark.parametrize("when", [{"months": "8:9"}, {"ages": "9"}])
def test_an_edited_copy_is_not_taken_for_the_original(setup, tmp_path, when):
    text = (FOLDER / f"{DESIGN}.toml").read_text()
    (tmp_path / "copy.toml").write_text(text.replace("and the girl are", "with the girl is"))
    prepared = setup(children=2, designs=[str(tmp_path / "copy.toml")], **when)
    results = describe(raise_cohort(prepared), prepared)
    assert "with the girl is gorping" in results.finding and "recovered" not in results.finding
    assert not len(results.tables.get("recovery", ()))
    for figure in ("recovery", "recovery-ages"):
        with pytest.raises(ChildsimError, match="No figure"):
            plot(results, figure)


def test_the_design_in_another_word_order_still_measures_recovery():
    reordered = load_design(FOLDER.parents[2] / "examples" / "conjoined-subjects-sov.toml")
    assert measures_recovery([reordered])
    recast = {**reordered.scenes, "causal": Scene.model_validate({"boy": "agent"})}
    assert not measures_recovery([reordered.model_copy(update={"scenes": recast})])


def test_a_child_who_errs_again_at_the_end_has_relapsed():
    ages = recovery_ages(trials("errre", "errrr", "eeeee"))
    assert ages["relapsed"].tolist() == [True, False, False]
