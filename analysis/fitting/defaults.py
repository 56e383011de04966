"""`childsim fit --defaults`: every fitted default, in the order in which each needs the last."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import tomli_w

from ...agents.trial.scenes import ROLE_FIT
from ...errors import ChildsimError
from ...sim.configuration.config import LAST_MONTH, Config, configure
from ...sim.preparation.inputs import read_inputs
from ...sim.preparation.setup import Setup
from ...sim.storage.results import Results
from ..outcomes import recovery
from .cells import CELL, Cells, Floats
from .command import POINTS, fit_results, keyed_findings
from .free import TIMING, free_parameters, usual_parameters
from .peekbank import fit_peekbank
from .search import Fitter, Outcome, part_of, to_findings
from .vocabulary import fit_vocabulary

RIVAL_CHILDREN, RESAMPLES = 4, 30
FIRMNESS = 200.0  # a bound that is broken by .01 costs as much as 400 children who look .1 astray


class Bound(NamedTuple):
    design: str
    condition: str
    month: int
    side: int  # 1 for at least, −1 for at most
    looking: float


# The shipped fit must keep these on other corpora too, so it keeps them by a margin.
BOUNDS = (
    Bound(recovery.DESIGN, recovery.CONDITION, 21, 1, 0.52),
    Bound(recovery.DESIGN, recovery.CONDITION, 25, -1, 0.49),
    Bound(recovery.DESIGN, recovery.CONDITION, 31, -1, 0.46),
    Bound("gertner-2006", "word-order", 21, 1, 0.56),
)
MARGIN = 0.016
RECOVERED, RECOVERED_MARGIN = 0.9, 0.05  # shares of children, by the end of a usual run


def fit_defaults(
    config: Config | str | Path | None = None, *, points: int = POINTS, **options: Any
) -> Results:
    workers, progress = options.pop("workers", None), options.pop("progress", None)
    config = configure(config, options.pop("settings", None), **options)
    if (config.learner, config.recovery.account, config.designs) != ("child", "verb_finding", ()):
        raise ChildsimError("--defaults fits the default child and account, on every design.")
    inputs, stages = read_inputs(config), 1 + len(TIMING)
    rows, free = keyed_findings(inputs), free_parameters(usual_parameters(config), config)

    values = fit_vocabulary(Setup(config, inputs, scored=False))
    unfitted = config.changed(values | {p.key: p.value(p.prior) for p in free})
    values |= fit_peekbank(unfitted, inputs, workers=workers, progress=part_of(progress, 0, stages))

    sat = pd.concat([rows[CELL], _bounded_cells()])
    cells = Cells(config.changed(values), inputs, sat)
    told = part_of(progress, 1, stages)
    fitter = Fitter(cells, free, points=points, workers=workers, progress=told)
    findings, penalty = (rows["mean"].to_numpy(), rows["n"].to_numpy()), partial(_penalty, cells)
    best = fitter.fit(to_findings(*findings, penalty))
    results = fit_results(config.changed(values), inputs, fitter, rows, best, RESAMPLES, penalty)
    values |= fitter.values(best)

    rivals = [(account, key) for account, key in TIMING.items() if key not in values]
    for stage, (account, key) in enumerate(rivals, 2):
        own = {"recovery.account": account, "children": min(config.children, RIVAL_CHILDREN)}
        rival = Fitter(
            Cells(config.changed(values | own), inputs, rows),
            free_parameters([key], config),
            points=points,
            workers=workers,
            progress=part_of(progress, stage, stages),
        )
        values |= {key: float(rival.values(rival.fit(to_findings(*findings)))[key])}
    heading = "# Written by `childsim fit --defaults`.\n"
    return replace(
        results,
        notes=(*_bound_notes(cells, fitter.outcome(best)), *results.notes),
        config=config.changed(values).model_dump(mode="json"),
        files={"fitted.toml": heading + tomli_w.dumps({"set": values})},
    )


def _bounded_cells() -> pd.DataFrame:
    """Those of the bounds, and last the two that show recovery."""
    month = recovery.last_onset(LAST_MONTH)
    late = [(recovery.DESIGN, name, month) for name in (recovery.CONDITION, recovery.CONTROL)]
    return pd.DataFrame([*(bound[:3] for bound in BOUNDS), *late], columns=CELL)


def _bounded(cells: Cells, outcome: Outcome) -> tuple[Floats, Floats]:
    """The looking of each bound, and by how much each child reads both sentences rightly."""
    conjoined, transitive = cells.by_child(cells.at_last(outcome.evidence)[:, ROLE_FIT]).T[-2:]
    return outcome.means[-2 - len(BOUNDS) : -2], np.minimum(-conjoined, transitive)


def _penalty(cells: Cells, outcome: Outcome) -> Floats:
    looks, rightly = _bounded(cells, outcome)
    kept = [b.side * (look - b.looking) - MARGIN for b, look in zip(BOUNDS, looks, strict=True)]
    recovered = np.quantile(rightly, 1 - RECOVERED - RECOVERED_MARGIN)
    return FIRMNESS * np.minimum([*kept, recovered], 0)


def _bound_notes(cells: Cells, outcome: Outcome) -> Iterator[str]:
    looks, rightly = _bounded(cells, outcome)
    for bound, look in zip(BOUNDS, looks, strict=True):
        verdict = "Kept" if bound.side * (look - bound.looking) >= 0 else "NOT KEPT"
        yield (
            f"{verdict}: {bound.design}/{bound.condition} at {bound.month} months is {look:.3f}, "
            f"and must be at {'least' if bound.side > 0 else 'most'} {bound.looking}."
        )
    share = np.mean(rightly > 0)
    yield (
        f"{'Kept' if share >= RECOVERED else 'NOT KEPT'}: {share:.0%} of children have recovered "
        f"by {recovery.last_onset(LAST_MONTH)} months, and {RECOVERED:.0%} must."
    )
