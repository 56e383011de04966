"""Conditions, choices and verdicts in words, for the terminal, the figures and the report."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import pandas as pd

from ...environment.experiments.designs import chosen_designs
from ...sim.storage.results import Results
from ..outcomes.looking import ARTEFACTS, CONDITION, NO_PREDICTION
from ..outcomes.recovery import DESIGN

MAIN_DESIGNS = (
    DESIGN,
    "gertner-2006",
    "yuan-2012",
    "familiar-nouns",
    "yuan-fisher-2009",
    "abbot-smith-2017",
)
MEASURES = {"looking": "looking", "pointing": "points"}


def conditions_of(results: Results) -> pd.DataFrame:
    """Format 1 did not always store them, and then their names stand in."""
    if "conditions" in results.tables:
        return results.conditions
    named = results.trials[CONDITION].drop_duplicates()
    scenes = {"target": "the target scene", "other": "the other scene"}
    return named.assign(label=named["condition"], **scenes, adult="", response="looking", topic="")


def cells_of(results: Results) -> pd.DataFrame:
    """Each condition's `expected`, `untaught`, `artefact` and `verdict`, by month."""
    cells = results.tables.get("verdicts", results.summary)
    if "verdict" in cells:
        return cells
    means = results.trials.groupby([*CONDITION, "month"], sort=False)["expected"].mean()
    return means.reset_index().assign(untaught=float("nan"), artefact="", verdict="")


def chose_designs(results: Results) -> bool:
    return bool(chosen_designs(results.config.get("designs", ())))


def main_designs(results: Results) -> list[str]:
    """Those that the user chose or, of all the built-in ones, one for each main paradigm."""
    designs = conditions_of(results)["design"].unique().tolist()
    if chose_designs(results):
        return designs
    return sorted(designs, key=(*MAIN_DESIGNS, *designs).index)[: len(MAIN_DESIGNS)]


def adult_choice(condition: Any) -> str:
    if condition.adult == "none":
        return "An adult would have no preference."
    return (
        f"An adult would choose: {getattr(condition, condition.adult)}." if condition.adult else ""
    )


def verdict_in_words(verdict: str, why: str, condition: Any) -> str:
    if verdict == NO_PREDICTION:
        return f"no prediction, since {ARTEFACTS[why]}"
    if verdict == "unlearned":
        return "a leaning that is no stronger than in a child who has heard no speech"
    if verdict in ("target", "other"):
        return f"a preference for “{getattr(condition, verdict)}”"
    return verdict


def spells(cells: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """One condition's months, in runs that share a verdict."""
    first = 0
    for verdict, run in groupby(cells["verdict"]):
        size = len(list(run))
        yield verdict, cells.iloc[first : first + size]
        first += size


def when(months: Iterable[int]) -> str:
    first, *rest = months
    if len(rest) > 1 and rest[-1] - first == len(rest):
        return f"from {first} to {rest[-1]} months"
    return f"at {listed(map(str, [first, *rest]))} months"


def listed(items: Iterable[str], most: int = 12) -> str:
    named = list(dict.fromkeys(items))
    if len(named) > most:
        named = [*named[: most - 1], f"{len(named) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(named[:-1]), *named[-1:]]))


def count_children(results: Results) -> str:
    children = results.trajectory["child"].nunique()
    return "one simulated child" if children == 1 else f"{children:,} simulated children"
