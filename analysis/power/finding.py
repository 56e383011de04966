"""A power analysis in a sentence or two, and what a reader must know beside it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ...sim.configuration.config import Config
from .comparisons import INTERACTION
from .simulation import EXPERIMENTS, MOST_NEEDED, sample_needed

PUBLISHED_D = 0.24  # across 60 conditions
PUBLISHED = (
    f"the d of {PUBLISHED_D} from Cao & Lewis's (2022) meta-analysis of syntactic bootstrapping"
)


def finding(table: pd.DataFrame, speech: str, shared_answer: bool) -> str:
    """Of the largest effect of the kind that the plan is about, with the most data planned.

    Conditions that share one right answer are not meant to differ, and are tested against chance.
    """
    for column in ("n", "items", "trials"):
        table = table[table[column] == table[column].max()]
    if shared_answer:
        ages = table[table["test"] == "one-sample"].groupby("month")
        told = " ".join(_against_chance(rows) for _, rows in ages)
        cautious = sample_needed(PUBLISHED_D, 1, table["attrition"].max())
        return f"On {speech} speech, a{told[1:]} At {PUBLISHED}, it needs {cautious}."
    kinds = (table["test"] == INTERACTION, table["test"] != "one-sample", table["n"] > 0)
    compared = next(table[kind] for kind in kinds if kind.any())
    given = compared[compared["why_no_power"] == ""]
    row = given.loc[given["d"].abs().fillna(0).idxmax()] if len(given) else compared.iloc[0]
    what = "interaction" if row["test"] == INTERACTION else "contrast"
    opening = f"On {speech} speech, the {'largest ' * (len(given) > 1)}{what}, {named(row)},"
    cautious = sample_needed(PUBLISHED_D, row["groups"], row["attrition"])
    each = "children" + " recruited" * bool(row["attrition"]) + " in each condition"
    each += " at each age" * bool(row["month"] != row["versus_month"])
    if row["why_no_power"]:
        return (
            f"{opening} is given no power figure: {row['why_no_power']}. At {PUBLISHED}, "
            f"80% power needs {cautious} {each}."
        )
    return (
        f"{opening} needs {_needed(row)} {each} for 80% power at the model's d of "
        f"{abs(row['d']):.2f}, and {cautious} at {PUBLISHED}. {_as_planned(row)}"
    )


def _against_chance(rows: pd.DataFrame) -> str:
    test = f"At {rows['month'].iloc[0]} months, the test against chance"
    given = rows[rows["why_no_power"] == ""].sort_values("d", key=abs, na_position="first")
    if given.empty:
        return f"{test} is given no power figure: {rows['why_no_power'].iloc[0]}."
    weakest, strongest = given.iloc[0], given.iloc[-1]
    needed, effect = (
        " to ".join(dict.fromkeys(ends))
        for ends in (
            (_needed(strongest), _needed(weakest)),
            (f"{weakest['d']:.2f}", f"{strongest['d']:.2f}"),
        )
    )
    each = "children" + " recruited" * bool(weakest["attrition"]) + " in a condition"
    which = f" in '{weakest['condition']}', the weakest" * (len(given) > 1)
    others = len(rows) - len(given)
    return (
        f"{test} needs {needed} {each} for 80% power, at the model's d of {effect}. "
        + _as_planned(weakest, which)
        + f" The model predicts nothing of {others} more." * bool(others)
    )


def _needed(row: Any) -> str:
    return f"over {MOST_NEEDED:,}" if np.isnan(row["n_for_80"]) else f"{row['n_for_80']:,.0f}"


def _as_planned(row: Any, which: str = "") -> str:
    trials = row["trials"] * row["items"]
    return (
        f"With {row['n']}, and {trials} trial{'s' * int(trials > 1)} of a condition, the model's "
        f"power is {row['power']:.2f} ({row['low']:.2f} to {row['high']:.2f}){which}."
    )


def named(row: Any) -> str:
    one, other, old, young = (row[c] for c in ("condition", "versus", "month", "versus_month"))
    if row["test"] == INTERACTION:
        return f"'{one}' against '{other}' from {young} to {old} months"
    if old != young:
        return f"'{one}' at {old} against {young} months"
    return f"'{one}' against '{other}' at {old} months"


def notes(table: pd.DataFrame, config: Config, items: int, longitudinal: bool) -> Iterator[str]:
    sitting = "its own n children" if config.lab.assignment == "between" else "the same n children"
    yield (
        f"Power is the share of {EXPERIMENTS:,} simulated experiments with p < .05, two-sided and "
        f"uncorrected. Each condition has {sitting}, drawn from {config.children:,} simulated "
        "ones, with fresh trial noise and side biases."
    )
    if len(config.ages) > 1:
        ages = "The same children return at each age" if longitudinal else "Each age has its own n"
        yield f"{ages}. An interaction is the change with age in a difference between conditions."
    if lost := table["attrition"].max():
        yield f"n is the number recruited. Each gives no data with a chance of {lost:.0%}."
    if table["items"].max() > items:
        yield (
            f"The design lists {items} item{'s' * (items > 1)}, so further items repeat the same "
            "words and count only as more trials. List them, to have their differences counted."
        )
    yield (
        "low and high are a 95% interval for having simulated only so many children and "
        "experiments. It does not cover the model being wrong. false_positive is the same "
        "experiment with its true effect removed. n_for_80 gives 80% power at the model's d."
    )
    yield (
        "The link from belief to looking is fitted to small published studies, which may overstate "
        f"effects. power_at_published_d is the power at d = {PUBLISHED_D}, the mean over 60 "
        "conditions in Cao & Lewis (2022)."
    )
    for why, rows in table[table["why_no_power"] != ""].groupby("why_no_power"):
        names = list(dict.fromkeys(named(row) for _, row in rows.iterrows()))
        others = f" and {len(names) - 3} more" * (len(names) > 3)
        yield f"No power is given for {'; '.join(names[:3])}{others}: {why}."
