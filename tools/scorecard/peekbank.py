"""Looking while listening to a familiar noun, against Peekbank."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import childsim
from childsim.agents.trial import gaze
from childsim.analysis.fitting.cells import Cells
from childsim.analysis.fitting.peekbank import AGES, DESIGN, TOLERANCES, age_bins
from childsim.sim.preparation.inputs import read_inputs

from ..common import Figure, corpora, dense_pool

CHILDREN, CURVE_TOLERANCE, UNKNOWN_TOLERANCE = 24, 0.06, 0.01


def figures() -> Iterator[Figure]:
    bins = age_bins()
    curves = pd.read_csv(corpora().parent / "human" / "peekbank_timecourse_by_age.csv")
    curves = curves[curves["time_ms"].between(0, 2000) & curves["age_months"].between(*AGES)]
    curves = curves.assign(month=np.floor(curves["age_months"] + 0.5).astype(int))
    months, times = np.union1d(bins["month"], curves["month"]), np.unique(curves["time_ms"])
    for source, corpus in (("dense", dense_pool()), ("built-in", None)):
        config = childsim.configure(corpus=corpus, children=CHILDREN, designs=[DESIGN])
        inputs, speech = read_inputs(config), "real" if corpus else "synthetic"
        sat = pd.DataFrame({"month": months, "design": DESIGN, "condition": "named"})
        cells = Cells(config, inputs, sat)
        looking = cells.gaze(cells.evidence({})[0], cells.efficiencies({}), config.looking)

        basis = f"{'fitted' if corpus else 'fitted on the dense pool'}, {speech}"
        model = {"accuracy": gaze.expected(looking), "rt_ms": gaze.reaction_times(looking)}
        for name, tolerance in TOLERANCES.items():
            gaps = cells.means(model[name])[np.searchsorted(months, bins["month"])] - bins[name]
            yield Figure(f"{source}: {name}, RMSE", _rms(gaps), at_most=tolerance, basis=basis)

        trials = range(len(looking.trials))
        courses = np.array([gaze.time_course(looking, n, times.astype(float)) for n in trials])
        means = np.array([cells.means(shares) for shares in courses.T])
        places = np.searchsorted(times, curves["time_ms"]), np.searchsorted(months, curves["month"])
        yield Figure(
            f"{source}: time course from 0 to 2,000 ms, RMSE",
            _rms(means[places] - curves["prop_target"]),
            at_most=CURVE_TOLERANCE,
            basis=f"predicted, {speech}",
        )
        untaught = cells.gaze(cells.untaught(), cells.efficiencies({}), config.looking)
        yield Figure(
            f"{source}: distance from chance of a child who knows none of the words",
            np.abs(cells.means(gaze.expected(untaught)) - 0.5).max(),
            at_most=UNKNOWN_TOLERANCE,
            basis=f"predicted, {speech}",
        )
    for name in TOLERANCES:
        line = np.polynomial.Polynomial.fit(np.log(bins["age_months"]), bins[name], 1)
        gaps = line(np.log(bins["age_months"])) - bins[name]
        yield Figure(f"baseline, a line in log age: {name}, RMSE", _rms(gaps), basis="fitted")
    usual = curves.groupby("time_ms")["prop_target"].transform("mean")
    gaps = usual - curves["prop_target"]
    yield Figure("baseline, one curve for all ages: time course, RMSE", _rms(gaps), basis="fitted")


def _rms(gaps: pd.Series) -> float:
    return float(np.sqrt(np.mean(np.square(gaps))))
