"""Raises a cohort a child at a time on each core, so that only its tables grow with its size."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from threadpoolctl import threadpool_limits

from ..errors import ChildsimError
from .measures.record import Record, tabulate
from .model import ChildhoodModel
from .preparation.setup import Setup
from .storage.results import Results

MOST_CHILD_MONTHS = 300_000

Progress = Callable[[int, int], object]  # told how much is done, of how much


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def raise_cohort(
    setup: Setup,
    *,
    children: Iterable[int] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Results:
    return tabulate(records(setup, children=children, workers=workers, progress=progress), setup)


def records(
    setup: Setup,
    *,
    children: Iterable[int] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    model: Callable[..., ChildhoodModel] = ChildhoodModel,
) -> list[Record]:
    """The kernels release the interpreter's lock, so the workers are threads."""
    numbers = list(range(setup.config.children) if children is None else children)
    if len(numbers) * len(setup.months) > MOST_CHILD_MONTHS:
        raise ChildsimError(
            f"{len(numbers):,} children for {len(setup.months)} months is over the limit of "
            f"{MOST_CHILD_MONTHS:,} child-months. Use `childsim sweep`, which writes as it goes."
        )
    abandoned, workers, raised = Event(), workers or available_cores(), []

    def raised_alone(number: int) -> list[Record]:
        """Children of one model would push each other out of the processor's cache."""
        alone = model(setup, children=[number])
        while alone.running and not abandoned.is_set():
            alone.step()
        concluded = alone.concluded()
        alone.close()
        return concluded

    pool = ThreadPoolExecutor(workers)
    try:
        with threadpool_limits(1):
            for record in pool.map(raised_alone, numbers):
                raised += record
                if progress:
                    progress(len(raised), len(numbers))
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
    return raised
