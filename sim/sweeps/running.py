"""Computes whichever batches of a study its folder still lacks."""

import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import ChildsimError
from ..cohort import Progress, available_cores, raise_cohort
from ..configuration.config import BUILT_IN_LEARNERS
from ..preparation.setup import Setup
from .batch import INPUTS, Failure, Task
from .cluster import run_on_cluster
from .local import run_locally
from .plan import Batch, Plan
from .store import SweepFolder

TIMED_DOSE = 100_000


class Shard(NamedTuple):
    """Shard N of N is also shard 0, so that a job array may count from either."""

    number: int = 1
    of: int = 1

    @classmethod
    def parse(cls, text: str) -> "Shard":
        match = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)
        if not match or int(match[1]) > int(match[2]) or not int(match[2]):
            raise ChildsimError(f"--shard takes I/N with I from 1 to N, such as 3/8, not '{text}'.")
        return cls(int(match[1]), int(match[2]))

    def share(self, batches: Sequence[Batch]) -> Sequence[Batch]:
        return batches[(self.number - 1) % self.of :: self.of]


def runs(batches: Sequence[Batch]) -> int:
    return sum(len(batch.children) for batch in batches)


def compute_missing(
    plan: Plan,
    batches: Sequence[Batch],
    folder: SweepFolder,
    *,
    workers: int | None,
    scheduler: str | None,
    progress: Progress | None,
) -> None:
    missing = [batch for batch in batches if not folder.has(batch)]
    missing.sort(key=lambda batch: plan.cells[batch.cell].inputs)
    total = runs(batches)
    done = total - runs(missing)

    def advance(count: int) -> None:
        nonlocal done
        done += count
        if progress:
            progress(done, total)

    def still_missing(batch: Batch) -> bool:
        """Another sweep may be at work in the same folder."""
        if found := folder.has(batch):
            advance(len(batch.children))
        return not found

    def keep(batch: Batch, answer: bytes | Failure) -> None:
        folder.keep(batch, answer)
        advance(len(batch.children))

    advance(0)
    if not missing:
        return
    for batch in missing:
        folder.forget_failure(batch)
    work = ((batch, _task(plan, batch)) for batch in missing if still_missing(batch))
    if scheduler:
        run_on_cluster(work, plan.sources, keep, scheduler)
    else:
        run_locally(work, plan.sources, keep, min(workers or available_cores(), len(missing)))


def estimate_seconds(plan: Plan, batches: Sequence[Batch]) -> float:
    """On one core. One child of each learner is timed, and scaled by the speech to be heard."""
    costs: dict[str, list[float]] = {}
    setting_up, seconds = 0.0, 0.0
    learners = {cell: plan.study.config(cell).learner for cell in {batch.cell for batch in batches}}
    for batch in batches:
        if (learner := learners[batch.cell]) not in costs:
            setting_up, *costs[learner] = _time(plan, batch)
        fixed, each = costs[learner]
        cell = plan.cells[batch.cell]
        lives = 1 + bool(cell.training) + 2 * cell.splits / plan.study.children
        seconds += len(batch.children) * lives * (fixed + each * cell.utterances)
    return seconds + setting_up * len({plan.cells[batch.cell].inputs for batch in batches})


def _task(plan: Plan, batch: Batch) -> Task:
    cell, config = plan.cells[batch.cell], plan.study.config(batch.cell)
    return Task(
        config, batch.children, cell.sources, plan.unscored.get(cell.probe, ()), cell.splits
    )


def _time(plan: Plan, batch: Batch) -> tuple[float, float, float]:
    """Seconds to prepare the speech, to measure a child, and for each utterance that it hears."""
    task, started = _task(plan, batch), time.perf_counter()
    inputs = INPUTS.inputs(task, plan.sources[task.sources])
    setting_up = time.perf_counter() - started

    def child(dose: int) -> tuple[float, int]:
        fixed = {"utterances_per_month": dose, "dose_spread": 0, "family_doses": ""}
        config = task.config.changed({"input": fixed})
        setup, started = Setup(config, inputs), time.perf_counter()
        measures = raise_cohort(setup, children=[0], workers=1).trajectory
        heard = measures.loc[measures["measure"] == "utterances_heard", "value"].max()
        return time.perf_counter() - started, heard

    most = TIMED_DOSE if task.config.learner.lower() in BUILT_IN_LEARNERS else TIMED_DOSE // 10
    dose = min(task.config.input.utterances_per_month, most)
    child(dose // 10)  # compiles, and fills the caches
    (short, few), (long, many) = child(dose // 10), child(dose)
    each = max(long - short, 0) / (many - few) if many > few else long / max(many, 1)
    return setting_up, max(long - each * many, 0), each
