import pytest

from childsim.agents.trial import gaze
from childsim.analysis.fitting.cells import CELL, Cells
from childsim.sim.cohort import raise_cohort

SETTINGS = {"input.utterances_per_month": 10_000, "children": 2, "ages": "18,30"}


def test_a_batch_looks_as_a_session_does_even_with_fast_mapping_set_only_in_the_lab(setup):
    changed = {"meanings.fast_mapping": 0.9}
    trials = raise_cohort(setup(SETTINGS | changed)).trials
    session = trials.groupby(CELL)["expected"].mean().sample(frac=1, random_state=0)
    usual = setup(SETTINGS)
    cells = Cells(usual.config, usual.inputs, session.reset_index())
    means = [
        cells.means(gaze.expected(cells.gaze(found, cells.efficiencies({}), usual.config.looking)))
        for found in cells.evidence({}, [changed, {}])
    ]
    assert means[0] == pytest.approx(session.to_numpy())
    assert means[1] != pytest.approx(session.to_numpy())
