"""The fits that the scorecard measures and the manual reports. Each is saved as it is made."""

from pathlib import Path
from typing import Any

import childsim
from childsim.analysis.fitting import scoring
from childsim.parameter import DATA
from childsim.sim.storage.results import Results, load

from .common import dense_pool

FOLDER = Path(__file__).parent.parent / "results" / "findings"
CHILDREN, SCENE_SHARE = 4, 0.1
SOURCES, DEFAULT = ("dense", "built-in"), "verb_finding"
LEARNERS: dict[str, dict[str, Any]] = {
    DEFAULT: {},
    **{account: {"recovery.account": account} for account in ("conjunction", "maturation", "none")},
    "scenes": {"roles.scene_share": SCENE_SHARE},
    "tags": {"lexicon.classes": "tags"},
    "connor2009": {"learner": "connor2009"},
}


def refit(source: str, learner: str) -> Results:
    corpus = dense_pool() if source == "dense" else None
    results = childsim.fit(
        corpus=corpus, settings=LEARNERS[learner], children=CHILDREN, resamples=0
    )
    results.save(FOLDER / f"{source}-{learner}", overwrite=True)
    return results


def saved(source: str, learner: str) -> Results:
    """Refitted, if there is none since the defaults were last fitted."""
    folder = FOLDER / f"{source}-{learner}"
    table = folder / "predictions.csv"
    current = table.exists() and table.stat().st_mtime > (DATA / "fitted.toml").stat().st_mtime
    return load(folder) if current else refit(source, learner)


def difference(results: Results, other: Results, column: str = "predicted") -> tuple[float, float]:
    """The interval over studies of one fit's error, less that of a column of another."""
    one, two = results.predictions, other.predictions
    return scoring.interval(
        scoring.resampled(one["predicted"], one) - scoring.resampled(two[column], two)
    )
