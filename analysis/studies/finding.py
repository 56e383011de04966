"""A study's result in a sentence or two, and what a reader must know beside it."""

from collections.abc import Iterable, Iterator, Mapping

import pandas as pd

from ...sim.results import Results
from ...sim.sweeps.study import Study
from ..recovery import CRITERION

CAPPED, LOOKING = "capped_recovery_month", "looking: "
MEDIAN, PROBE_SET = "median_recovery_month", "probe_set"
MOST_LOOKS, LEAST_MOVEMENT = 3, 0.005
NAMES = {
    "words_known": "words known",
    "meanings_right": "meanings right",
    "agent_f1": "agent F1",
    "reads_transitive": "share reading the transitive",
    "recovered": "share recovered",
    CAPPED: "mean age of recovery (months)",
    MEDIAN: "median month of recovery",
}


def finding(study: Study, results: Results, probed_on: str) -> str:
    failed = len(results.failures)
    if failed == len(study.cells):
        return "Every cell failed. The same command tries them again."
    said = [
        f"{size(len(results.summary), study.children)} on {results.speech} speech.",
        *_spread(study, results, probed_on),
    ]
    if failed:
        said.append(f"{failed:,} more failed and are left out: the same command tries them again.")
    return " ".join(said)


def size(cells: int, children: int) -> str:
    return f"{cells:,} cell{'s' * (cells != 1)} of {children:,} child{'ren' * (children != 1)}"


def is_probed(outcome: str) -> bool:
    return outcome.endswith("_f1")


def comparable(outcomes: Iterable[str], cells: pd.DataFrame) -> list[str]:
    """Scores on different sentences are not set against each other."""
    return [name for name in outcomes if not (is_probed(name) and PROBE_SET in cells)]


def cell_means(effects: pd.DataFrame) -> pd.DataFrame:
    """A row for each cell, and a column for each outcome."""
    means = effects.pivot(index="cell", columns="outcome", values="mean")
    return means[effects["outcome"].unique()].rename_axis(columns=None)


def movement(means: pd.DataFrame) -> pd.Series:
    """(max - min) / max(max, 1) over the cells, so that counts and shares are on one scale."""
    return ((means.max() - means.min()) / means.max().clip(lower=1)).fillna(0).round(9)


def looks_moved_most(means: pd.DataFrame) -> list[str]:
    looks = [name for name in means if name.startswith(LOOKING)]
    most = movement(means[looks]).astype(float).nlargest(MOST_LOOKS)
    return [name for name in looks if name in most]


def caveats(study: Study, tables: Mapping[str, pd.DataFrame]) -> Iterator[str]:
    if "summary" not in tables:
        return
    children = "Cells with the same seed" if "seed" in study.cells else "All cells"
    yield (
        f"The summary gives means in the last month. {children} raise the same children, and "
        f"effects.csv pairs each cell with cell {tables['summary']['cell'].iloc[0]} child by "
        "child. Intervals are over children. Looking is before trial noise: the summary has the "
        f"{MOST_LOOKS} conditions at most that moved most, and looking.csv has all."
    )
    if "recovered" in tables["summary"]:
        yield (
            f"A child's age of recovery is {CRITERION}. A child with no such months is censored: "
            "the median is blank where over half are, and capped_recovery_month counts each at "
            "its last wrong month. The default child's age of recovery is fitted; how a parameter "
            "moves it is predicted."
        )


def _spread(study: Study, results: Results, probed_on: str) -> Iterator[str]:
    """The range of the outcome that moved most, and then of the age of recovery."""
    if len(summary := results.summary) < 2:
        return
    outcomes = [name for name in summary if name in NAMES or name.startswith(LOOKING)]
    means = summary.set_index("cell")[comparable(outcomes, results.cells)]
    moved = movement(means).loc[lambda moved: moved >= LEAST_MOVEMENT]
    if moved.empty:
        yield f"No outcome moves between the cells by as much as {LEAST_MOVEMENT:.1%} of its scale."
        return
    most = str(moved.idxmax())
    name = NAMES.get(most) or f"looking in {most.removeprefix(LOOKING)}"
    if is_probed(most):
        name += f" on {probed_on} sentences"
    yield f"What moves most is {name}: {_range(study, means[most])}."
    if MEDIAN in moved and most != MEDIAN:
        yield f"The {NAMES[MEDIAN]} runs {_range(study, means[MEDIAN])}."
    if MEDIAN in moved and (blank := means[MEDIAN].isna().sum()):
        yield f"In {blank:,} of the cells the median is not reached."


def _range(study: Study, values: pd.Series) -> str:
    places = 2 if values.max() - values.min() >= 0.02 else 3
    low, high = (
        f"{round(values[cell], places):,g} ({study.describe(cell - 1)})"
        for cell in (values.idxmin(), values.idxmax())
    )
    return f"from {low} to {high}"
