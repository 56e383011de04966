"""`childsim power`: how often a planned experiment would find what the model predicts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...errors import ChildsimError
from ...randomness import key
from ...sim.cohort import Progress, raise_cohort
from ...sim.config import Config, configure
from ...sim.results import Results
from ...sim.setting import Setting
from ..looking import design_notes
from .simulation import (
    EXPERIMENTS,
    MOST_NEEDED,
    Comparison,
    estimates,
    power_at,
    sample_needed,
)

PUBLISHED_D = 0.24  # Cao & Lewis (2022), across 60 conditions
POPULATION, LEAST_POPULATION, LARGEST_SAMPLE, MOST_SAMPLES = 128, 4, 2_000, 50
MOST_CONDITIONS_PAIRED = 8


def power(
    design: str | Path,
    age: float,
    n: str | int | Sequence[int] = (16, 32, 64),
    *,
    config: Config | str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Results:
    """`n` children sit each condition. Options are as for `run`; `children` is the population."""
    sizes = _sizes(n)
    planned = _configure(config, settings, options | {"designs": [design], "ages": [age]})
    setting = Setting(planned.changed({"lab.assignment": "within"}))
    population = raise_cohort(setting, workers=workers, progress=progress)
    table = power_table(population.trials, planned, sizes)
    results = replace(
        population,
        kind="power",
        tables={"trials": population.trials},
        config=planned.model_dump(mode="json"),
        notes=(*population.notes, *design_notes(population.design_words), *_notes(planned)),
    ).with_tables(power=table)
    return replace(results, finding=_finding(results, planned))


def power_table(trials: pd.DataFrame, config: Config, sizes: Sequence[int]) -> pd.DataFrame:
    """From the trials of children who each sat every condition of one design, at one age."""
    expected = trials.pivot(index="child", columns="condition", values="expected")
    rows = []
    for names in _compared(list(trials["condition"].unique())):
        pair = "Welch" if config.lab.assignment == "between" else "paired"
        test = pair if len(names) == 2 else "one-sample"
        comparison = Comparison(expected[names].to_numpy(), test, config.looking)
        seed = key(config.seed, "power", *names)
        for size, found in zip(sizes, estimates(comparison, sizes, seed), strict=True):
            label = {
                "condition": names[0],
                "versus": [*names, "chance"][1],
                "test": test,
                "n": size,
            }
            exact = {
                "n_for_80": sample_needed(found.d, test),
                "power_at_published_d": power_at(PUBLISHED_D, size, test),
            }
            rows.append(label | found._asdict() | exact)
    return pd.DataFrame(rows)


def _compared(names: list[str]) -> Iterator[list[str]]:
    """Each condition with chance, then each pair. Of many conditions, each with the first."""
    yield from ([name] for name in names)
    for pair in combinations(names, 2):
        if len(names) <= MOST_CONDITIONS_PAIRED or pair[0] == names[0]:
            yield list(pair)


def _configure(
    config: Config | str | Path | None, settings: Mapping[str, Any] | None, options: dict[str, Any]
) -> Config:
    """A config file's cohort was chosen for a run, and is no measure of the population wanted."""
    population = configure(config).changed({"children": POPULATION})
    planned = configure(population, settings, **options)
    if planned.children < LEAST_POPULATION:
        raise ChildsimError(
            f"--children is the population that samples are drawn from: give {LEAST_POPULATION} "
            "or more, and better a hundred. --n is the experiment's size."
        )
    return planned


def _sizes(n: str | int | Sequence[int]) -> list[int]:
    typed = re.split(r"[,;\s]+", n) if isinstance(n, str) else map(str, np.atleast_1d(n))
    items = [item for item in typed if item]
    sizes = sorted({int(item) if re.fullmatch(r"[0-9]{1,9}", item) else 0 for item in items})
    if not 0 < len(sizes) <= MOST_SAMPLES or sizes[0] < 2 or sizes[-1] > LARGEST_SAMPLE:
        raise ChildsimError(
            f"--n takes up to {MOST_SAMPLES} whole numbers from 2 to {LARGEST_SAMPLE:,}, "
            f"such as 16,32,64, not '{n}'."
        )
    return sizes


def _notes(config: Config) -> Iterator[str]:
    sitting = "its own n children" if config.lab.assignment == "between" else "the same n children"
    yield (
        f"Power is the share of {EXPERIMENTS:,} simulated experiments with p < .05, two-sided and "
        f"uncorrected. Each condition has {sitting}, drawn from {config.children:,} simulated "
        "ones, with fresh trial noise and side biases."
    )
    yield (
        "low and high are a 95% interval for having simulated only so many children and "
        "experiments. It does not cover the model being wrong. false_positive is the same "
        "experiment with its true effect removed. n_for_80 gives 80% power at the model's d."
    )
    yield (
        "The link from belief to looking is fitted to small published studies, which may overstate "
        f"effects. The last column is the power at d = {PUBLISHED_D}, the mean over 60 conditions "
        "in Cao & Lewis (2022)."
    )


def _finding(results: Results, config: Config) -> str:
    """Of the largest contrast between conditions, or with chance if there is one condition."""
    table = results.power[results.power["n"] == results.power["n"].max()]
    pairs = table[table["test"] != "one-sample"]
    compared = pairs if len(pairs) else table
    row = compared.loc[compared["d"].abs().fillna(0).idxmax()]
    what = "the largest contrast" if len(compared) > 1 else "the contrast"
    needed = f"over {MOST_NEEDED:,}" if np.isnan(row["n_for_80"]) else f"{row['n_for_80']:,.0f}"
    sized = (
        "has no d, since looking does not vary."
        if np.isnan(row["d"])
        else f"needs {needed} children in each condition for 80% power at the model's d of "
        f"{abs(row['d']):.2f}, and {sample_needed(PUBLISHED_D, row['test'])} at the published "
        f"{PUBLISHED_D}."
    )
    return (
        f"At {config.ages[0]} months, on {results.speech} speech, {what}, '{row['condition']}' "
        f"against '{row['versus']}', {sized} With {row['n']}, the model's power is "
        f"{row['power']:.2f} ({row['low']:.2f} to {row['high']:.2f})."
    )
