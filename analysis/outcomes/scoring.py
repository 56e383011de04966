"""Each child's outcomes, the figures that cohorts are compared on, as rows of one long table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ...environment.experiments import Design
from .mastery import answers, mastery_ages
from .recovery import CONTROL, DESIGN, measures_recovery, recovery_ages

CAPPED, LOOKING, MASTERY = "capped_recovery_month", "looking: ", "capped_mastery_month: "
MEDIAN = "median_recovery_month"
ROW = ["child", "outcome", "month", "value"]
NAMES = {
    "words_known": "words known",
    "meanings_right": "meanings right",
    "agent_f1": "agent F1",
    "reads_transitive": "share reading the transitive",
    "recovered": "share recovered",
    "relapsed": "share relapsed",
    CAPPED: "mean age of recovery (months)",
    MEDIAN: "median month of recovery",
}


@dataclass(frozen=True)
class Outcomes:
    measures: pd.DataFrame
    trials: pd.DataFrame | None
    final: pd.DataFrame
    ages: dict[str, pd.DataFrame]  # the tables `recovery` and `mastery`, where there are any

    @cached_property
    def series(self) -> pd.DataFrame:
        """Month by month."""
        if self.trials is None:
            return self.measures
        return pd.concat([self.measures, looking(self.trials)])


class Scoring:
    """Ages of recovery and mastery need `monthly` tests. Otherwise looking counts at each age."""

    def __init__(self, designs: Sequence[Design], *, monthly: bool) -> None:
        self.monthly, self.answers = monthly, answers(designs)
        self.recovers = monthly and measures_recovery(designs)

    def __call__(self, trajectory: pd.DataFrame, trials: pd.DataFrame | None) -> Outcomes:
        measures = trajectory.rename(columns={"measure": "outcome"})[ROW]
        if trials is None or trials.empty:
            return Outcomes(measures, None, _last_month(measures), {})
        last, ages = _last_month(trials), {}
        if self.monthly:
            ages["mastery"] = mastery_ages(trials, self.answers)
            tested = looking(last)
        else:
            looks = looking(trials)
            tested = looks.assign(outcome=looks["outcome"] + " at " + looks["month"].astype(str))
        if self.recovers:
            ages["recovery"] = recovery_ages(trials)
        final = [_last_month(measures), tested, *_of_ages(last, ages)]
        return Outcomes(
            measures,
            trials,
            pd.concat([rows[ROW] for rows in final if len(rows)]),
            ages,
        )


def looking(trials: pd.DataFrame) -> pd.DataFrame:
    """Before trial noise, and averaged over items."""
    by = ["child", "design", "condition", "month"]
    looks = trials.groupby(by, sort=False)["expected"].mean().rename("value").reset_index()
    return looks.assign(outcome=LOOKING + looks["design"] + "/" + looks["condition"])[ROW]


def is_vocabulary(outcome: str) -> bool:
    """A count of words, which a small corpus caps."""
    return outcome.endswith(("_known", "_right", "_scored")) and ": " not in outcome


def is_probed(outcome: str) -> bool:
    return outcome.endswith("_f1")


def in_words(outcome: str) -> str:
    named = outcome.replace(LOOKING, "looking in ").replace(MASTERY, "the age of mastering ")
    return NAMES.get(outcome, named)


def _last_month(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["month"] == rows["month"].max()]


def _of_ages(last: pd.DataFrame, ages: dict[str, pd.DataFrame]) -> Iterator[pd.DataFrame]:
    """Reading the transitive is the control: it fails if every noun is taken for an agent."""
    end = last["month"].iloc[0]
    if (own := ages.get("recovery")) is not None:
        control = last[(last["design"] == DESIGN) & (last["condition"] == CONTROL)]
        fit = control.groupby(["child", "month"], as_index=False)[["role_fit"]].mean()
        yield fit.assign(outcome="reads_transitive", value=1.0 * (fit["role_fit"] > 0))
        lasting = ~own["censored"] & ~own["relapsed"]
        yield own.assign(outcome="recovered", value=1.0 * lasting, month=end)
        yield own.assign(outcome="relapsed", value=1.0 * own["relapsed"], month=end)
        yield own.assign(outcome=CAPPED, value=own["month"], month=end)
    if (own := ages.get("mastery")) is not None:
        names = MASTERY + own["design"] + "/" + own["condition"]
        yield own.assign(outcome=names, value=own["month"], month=end)
