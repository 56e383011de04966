"""A study's result in a sentence or two, and what a reader must know beside it."""

from collections.abc import Iterator, Mapping

import pandas as pd

from ..sim.results import Results
from ..sim.study import Study

CAPPED, LOOKING = "capped_recovery_month", "looking: "
NAMES = {
    "words_known": "words known",
    "meanings_right": "meanings right",
    "agent_f1": "agent F1",
    "reads_transitive": "share reading the transitive",
    "recovered": "share recovered",
    CAPPED: "age of recovery (months)",
    "median_recovery_month": "median month of recovery",
}


def finding(study: Study, results: Results) -> str:
    failed = len(results.failures)
    if failed == len(study.cells):
        return "Every cell failed. The same command tries them again."
    said = [
        f"{size(len(results.summary), study.children)} on {results.speech} speech.",
        *_spread(study, results.summary),
    ]
    if failed:
        said.append(f"{failed:,} more failed and are left out: the same command tries them again.")
    return " ".join(said)


def size(cells: int, children: int) -> str:
    return f"{cells:,} cell{'s' * (cells != 1)} of {children:,} child{'ren' * (children != 1)}"


def caveats(study: Study, tables: Mapping[str, pd.DataFrame]) -> Iterator[str]:
    if "summary" not in tables:
        return
    children = "Cells with the same seed" if "seed" in study.cells else "All cells"
    yield (
        f"The summary gives means in the last month. {children} raise the same children, and "
        f"effects.csv pairs each cell with cell {tables['summary']['cell'].iloc[0]} child by "
        "child. Intervals are over children. Looking is before trial noise."
    )
    if "recovered" in tables["summary"]:
        yield (
            "A child who has not recovered by the last month is censored: the median is blank "
            "where over half are, and capped_recovery_month counts them at that month. The default "
            "child's age of recovery is fitted; how a parameter moves it is predicted."
        )


def _spread(study: Study, summary: pd.DataFrame) -> Iterator[str]:
    """The range of the outcome of most interest, among those that moved."""
    for outcome in ("median_recovery_month", "recovered", "agent_f1", "words_known"):
        if outcome in summary and summary[outcome].round(2).nunique() > 1:
            values = summary.set_index("cell")[outcome]
            low, high = (
                f"{round(values[cell], 2):,g} ({study.describe(cell - 1)})"
                for cell in (values.idxmin(), values.idxmax())
            )
            yield f"The range of {NAMES[outcome]} is {low} to {high}."
            if outcome == "median_recovery_month" and (blank := values.isna().sum()):
                yield f"In {blank:,} of the cells it is not reached."
            return
