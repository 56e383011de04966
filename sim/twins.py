"""The same children raised again: on each half of the corpus, or without their training."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from .cohort import Progress, available_cores, raise_cohort
from .preparation.setup import Setup

MEASURED = ("trajectory", "trials")
HALVES, UNTOUCHED = "halves_", "untouched_"  # before the names of their tables

Tables = dict[str, pd.DataFrame]


def untouched(
    setup: Setup,
    *,
    children: Iterable[int] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Tables:
    if not setup.training:
        return {}
    twins = copy(setup)
    twins.training = None
    results = raise_cohort(twins, children=children, workers=workers, progress=progress)
    return {UNTOUCHED + name: results.tables[name] for name in MEASURED}


def on_halves(
    setup: Setup, splits: int, *, children: range | None = None, workers: int | None = None
) -> Tables:
    """Split s is lived by child s, counting round the cohort, and its halves are 2s and 2s + 1.

    That number stands in the column `child`.
    """
    config, recordings = setup.config, setup.inputs.recordings
    own = [s for s in range(splits) if children is None or s % config.children in children]
    if not own or not recordings or recordings.sample.transcripts < 2:
        return {}
    if config.lab.assignment != "within":
        setup = Setup(config.changed({"lab.assignment": "within"}), setup.inputs)

    def raised(number: int, utterances: NDArray[np.int64]) -> list[pd.DataFrame]:
        half = copy(setup)
        half.stream, half.scored_months = setup.stream_of(utterances), setup.months[-1:]
        results = raise_cohort(half, children=[number // 2 % config.children], workers=1)
        return [results.tables[name].assign(child=number) for name in MEASURED]

    numbers = [2 * split + side for split in own for side in range(2)]
    pool = ThreadPoolExecutor(workers or available_cores())
    try:
        with threadpool_limits(1):
            found = list(pool.map(raised, numbers, recordings.halves(config.seed, own)))
    finally:
        pool.shutdown(cancel_futures=True)
    return {
        HALVES + name: pd.concat(parts, ignore_index=True)
        for name, parts in zip(MEASURED, zip(*found, strict=True), strict=True)
    }
