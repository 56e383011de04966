"""Raises a cohort a child at a time on each core, so that only its tables grow with its size."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from ..errors import ChildsimError
from .measures.record import Record, tabulate
from .model import ChildhoodModel
from .results import Results
from .setting import Setting

MOST_CHILD_MONTHS = 300_000

Progress = Callable[[int, int], object]  # told how much is done, of how much


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def raise_cohort(
    setting: Setting,
    *,
    children: Iterable[int] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Results:
    """The kernels release the interpreter's lock, so the workers are threads."""
    numbers = list(range(setting.config.children) if children is None else children)
    if len(numbers) * len(setting.months) > MOST_CHILD_MONTHS:
        raise ChildsimError(
            f"{len(numbers):,} children for {len(setting.months)} months is over the limit of "
            f"{MOST_CHILD_MONTHS:,} child-months. Use `childsim sweep`, which writes as it goes."
        )
    abandoned, records = Event(), []

    def raise_child(number: int) -> Record:
        model = ChildhoodModel(setting, children=[number])
        while model.running and not abandoned.is_set():
            model.step()
        record = model.record(model.agents[0])
        model.close()
        return record

    pool = ThreadPoolExecutor(workers or available_cores())
    try:
        for record in pool.map(raise_child, numbers):
            records.append(record)
            if progress:
                progress(len(records), len(numbers))
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
    return tabulate(records, setting)
