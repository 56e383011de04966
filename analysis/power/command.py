"""`childsim power`: how often a planned experiment would find what the model predicts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...environment.experiments.schema import MOST_TRIALS
from ...errors import ChildsimError
from ...randomness import key
from ...sim.cohort import Progress, raise_cohort
from ...sim.configuration.config import Config, configure
from ...sim.configuration.idle import idle_notes
from ...sim.preparation.setup import Setup
from ...sim.storage.results import Results
from ..cohorts.notes import design_doubts
from ..outcomes.looking import design_notes
from .comparisons import Comparison, comparisons, why_no_power
from .finding import PUBLISHED_D, finding, notes
from .population import Population, Procedure
from .simulation import estimates, power_at, sample_needed

POPULATION, LEAST_POPULATION, LARGEST_SAMPLE, MOST_SAMPLES = 128, 4, 2_000, 50
MOST_AGES, MOST_ATTRITION, MOST_CHILDREN_DRAWN = 4, 0.9, 2_000_000
WITHHELD = dict.fromkeys(("d", "power", "low", "high", "false_positive", "n_for_80"), np.nan)
KNOWN_MISS = re.compile("known to miss|the paradigm is")

Counts = str | int | Sequence[int]


def power(
    design: str | Path,
    age: float | str | Sequence[float],
    n: Counts = (16, 32, 64),
    *,
    trials: Counts | None = None,
    items: Counts | None = None,
    attrition: float | str = 0.0,
    longitudinal: bool = False,
    config: Config | str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Results:
    """`n` children are recruited to each condition at each age.

    Options are as for `run`; `children` is the population that they are drawn from.
    """
    sizes, lost = _counts(n, "--n", 2, LARGEST_SAMPLE), _share(attrition)
    planned = _configure(config, settings, options | {"designs": [design], "ages": age})
    setup = Setup(planned.changed({"lab.assignment": "within"}), scored=False)
    sat, *others = setup.inputs.designs
    if others:
        raise ChildsimError("--design is the one experiment that is planned, and cannot be all.")
    repeats, listed = sat.trials or planned.lab.trials, max(len(sat.items), 1)
    procedures = [
        Procedure(each, chosen, lost, sat.response == "pointing", planned.looking.side_bias)
        for each, chosen in product(
            _counts(repeats if trials is None else trials, "--trials", 1, MOST_TRIALS),
            _counts(listed if items is None else items, "--items", 1, max(MOST_TRIALS, listed)),
        )
    ]
    names, between = [c.name for c in sat.conditions], planned.lab.assignment == "between"
    compared = list(comparisons(names, planned.ages, between=between, longitudinal=longitudinal))
    _check_size(compared, procedures, sizes)
    raised = raise_cohort(setup, workers=workers, progress=progress)
    table = power_table(raised.trials, repeats, compared, procedures, sizes, planned.seed)
    said = notes(table, planned, listed, longitudinal)
    doubts = [f"In {name}, {doubt}" for name, doubt in design_doubts(raised, setup)]
    results = replace(
        raised,
        kind="power",
        tables={"trials": raised.trials, "design_words": raised.design_words},
        config=planned.model_dump(mode="json"),
        notes=(*doubts, *raised.notes, *design_notes(raised.design_words), *said),
    ).with_tables(power=table)
    # A planner may read no further than the finding.
    misses = [doubt for doubt in doubts if KNOWN_MISS.search(doubt)]
    shared = {condition.adult or "target" for condition in sat.conditions} in (
        {"target"},
        {"other"},
    )
    told = [finding(table, results.speech, shared), *misses, *idle_notes(planned)]
    return replace(results, finding=" ".join(told))


def power_table(
    trials: pd.DataFrame,
    repeats: int,
    compared: Sequence[Comparison],
    procedures: Sequence[Procedure],
    sizes: Sequence[int],
    seed: int,
) -> pd.DataFrame:
    """From the trials of children who each sat every condition of one design `repeats` times."""
    population = Population.of(trials, repeats)

    def rows(comparison: Comparison, plan: Procedure, why_not: str) -> Iterator[dict[str, Any]]:
        groups, chance = comparison.groups, key(seed, "power", *comparison.label().values())
        found = estimates(population, groups, plan, sizes, chance)
        for size, estimate in zip(sizes, found, strict=True):
            completing = size * (1 - plan.attrition)
            yield {
                **comparison.label(),
                **{"trials": plan.trials, "items": plan.items, "attrition": plan.attrition},
                "n": size,
                "groups": len(groups),
                **estimate._asdict(),
                "n_for_80": sample_needed(estimate.d, len(groups), plan.attrition),
                **(WITHHELD if why_not else {}),
                "power_at_published_d": power_at(PUBLISHED_D, completing, len(groups)),
                "why_no_power": why_not,
            }

    reasons = [why_no_power(comparison, trials) for comparison in compared]
    return pd.DataFrame(
        row
        for (comparison, why_not), plan in product(zip(compared, reasons, strict=True), procedures)
        for row in rows(comparison, plan, why_not)
    )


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
    if not 0 < len(planned.ages) <= MOST_AGES:
        raise ChildsimError(f"--age takes 1 to {MOST_AGES} ages in months, such as 21,25.")
    return planned


def _counts(given: Counts, option: str, least: int, most: int) -> list[int]:
    typed = re.split(r"[,;\s]+", given) if isinstance(given, str) else map(str, np.ravel(given))
    items = [item for item in typed if item]
    counts = sorted({int(item) if re.fullmatch(r"[0-9]{1,9}", item) else 0 for item in items})
    if not 0 < len(counts) <= MOST_SAMPLES or counts[0] < least or counts[-1] > most:
        raise ChildsimError(
            f"{option} takes up to {MOST_SAMPLES} whole numbers from {least} to {most:,}, "
            f"such as {least * 8},{least * 16}, not '{given}'."
        )
    return counts


def _share(attrition: float | str) -> float:
    typed = str(attrition).strip().replace(",", ".")
    share = pd.to_numeric(typed.rstrip(" %"), errors="coerce") / (100 if "%" in typed else 1)
    if not 0 <= share <= MOST_ATTRITION:
        raise ChildsimError(
            f"--attrition is the share of children who give no data, from 0 to {MOST_ATTRITION}, "
            f"such as 0.2 or 20%, not '{attrition}'."
        )
    return float(share)


def _check_size(
    compared: Sequence[Comparison], procedures: Sequence[Procedure], sizes: Sequence[int]
) -> None:
    groups = sum(len(comparison.groups) for comparison in compared)
    drawn = groups * len(procedures) * sum(max(size, 100) for size in sizes)
    if drawn > MOST_CHILDREN_DRAWN:
        raise ChildsimError(
            f"{len(compared):,} comparisons for each --n, --trials and --items would take hours. "
            "Give fewer of those, or fewer ages."
        )
