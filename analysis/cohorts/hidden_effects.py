"""What a condition's verdict hides: a liking that needs no learning, and items that disagree."""

from collections.abc import Iterator

import pandas as pd

from ...sim.preparation.setup import Setup
from ...sim.storage.results import Results
from ..display.wording import cells_of, listed
from ..outcomes.looking import CELL, CONDITION, NEAR_CHANCE, NO_PREDICTION, verdicts
from ..outcomes.statistics import CHANCE

MOST_CASES, MOST_NAMED = 4, 6
# For each column of the stimuli: its parameter, and what it is a liking for.
LIKINGS = {
    "more_animals": ("animal_liking", "living things"),
    "more_actors": ("crowd_liking", "the scene in which more people act"),
    "newer": ("novelty_liking", "a new scene"),
}


def likings(results: Results, setup: Setup) -> Iterator[tuple[str, str]]:
    """One note for each design in which an untaught child is away from chance."""
    trials, stimuli = _tested(results, setup), setup.stimuli
    keys = [*CONDITION, "item"]
    shown = pd.DataFrame(
        [(t.design.name, t.condition.name, t.item) for t in stimuli.trials], columns=keys
    ).assign(**{column: stimuli.table[column] for column in LIKINGS})
    means = trials.groupby(keys, sort=False)["untaught"].mean().reset_index()
    away = means[(means["untaught"] - CHANCE).abs() > NEAR_CHANCE].merge(shown)
    for design, rows in away.groupby("design", sort=False):
        causes = [
            f"{liked} (looking.{name})"
            for column, (name, liked) in LIKINGS.items()
            if rows[column].any() and getattr(setup.config.looking, name)
        ]
        why = f"has a liking for {listed(causes)}" if causes else "goes by the trial's own words"
        named = [
            f"{row.condition}" + f" (“{row.item}”)" * bool(row.item) for row in rows.itertuples()
        ]
        shares = rows.assign(named=named).groupby(rows["untaught"].round(2))["named"]
        cases = (f"{share:.2f} in {listed(own, MOST_NAMED)}" for share, own in shares)
        told = (
            f"a child who has heard no speech is not at chance, since it {why}: `untaught` is "
            f"{'; '.join(cases)}. Verdicts are against .5; the learned effect is "
            "`expected` less `untaught`."
        )
        yield str(design), told


def uneven_items(results: Results, setup: Setup) -> Iterator[tuple[str, str]]:
    """One note for each design whose means are over items that do not tell the same story."""
    trials = _tested(results, setup).query("item != ''")
    if trials.empty:
        return
    predicted = cells_of(results).query("artefact == ''")[CELL]
    items = verdicts(trials, results.conditions, [*CELL, "item"]).merge(predicted)
    table = "by_item.csv" if results.kind == "session" else "trials.csv"
    for design, rows in items.groupby("design", sort=False):
        conditions = rows.groupby("condition", sort=False)
        cases = [case for name, own in conditions for case in _uneven(str(name), own)]
        if cases:
            more = [f"and {len(cases) - MOST_CASES} more"] * (len(cases) > MOST_CASES)
            told = "; ".join([*cases[:MOST_CASES], *more])
            yield str(design), f"a mean hides how its items differ: {told}. See {table}."


def _uneven(condition: str, items: pd.DataFrame) -> Iterator[str]:
    """Each fault is shown at the last age that has it."""
    split: dict[int, str] = {}
    empty: dict[int, str] = {}
    for month in sorted(set(items["month"])):
        own = items[items["month"] == month]
        ends = own.sort_values("expected").iloc[[0, -1]]
        low, high = ends["expected"] - CHANCE
        if min(-low, high) >= NEAR_CHANCE:
            named = listed(f"“{row.item}” ({row.expected:.2f})" for row in ends.itertuples())
            split[month] = f"{named} lie on opposite sides of chance"
        silent = own.loc[own["verdict"] == NO_PREDICTION, "item"]
        if len(silent) and not own["verdict"].isin([NO_PREDICTION, "at chance"]).all():
            named = listed((f"“{item}”" for item in silent), MOST_CASES)
            empty[month] = f"it includes {named}, with no prediction"
    for faults in filter(None, (split, empty)):
        last = max(faults)
        yield f"in {condition} at {last} months, {faults[last]}"


def _tested(results: Results, setup: Setup) -> pd.DataFrame:
    trials = results.trials
    trials = trials[trials["month"].isin(setup.config.ages or setup.months[-1:])]
    return trials if "item" in trials else trials.assign(item="")
