"""How a child's time and memory grow with the corpus and the dose, and a cohort of a hundred."""

import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from tempfile import TemporaryDirectory

import numpy as np

from childsim import configure
from childsim.sim.cohort import raise_cohort
from childsim.sim.preparation.setup import Setup

from ..common import Figure, dense_pool
from ..processes import command, python
from .learners import CHILD, child_rate

COHORT = 100


def figures() -> Iterator[Figure]:
    # This comes first, since a process's peak memory counts that of the one that started it.
    with TemporaryDirectory() as folder:
        python(folder, f"from childsim.corpora.loading import load; load([{str(dense_pool())!r}])")
        size = ["--children", str(COHORT), "--workers", "2"]
        used = command(folder, "run", "--corpus", str(dense_pool()), *size)
    yield Figure(
        f"{COHORT} children on the dense pool, two cores: seconds", used.seconds, at_most=60
    )
    yield Figure("  peak MB", used.mb, at_most=1200)

    whole = Setup(configure(corpus=dense_pool()))
    speech = whole.inputs.corpus
    fourth = speech.take(np.flatnonzero(speech.transcript_of % 4 == 0))
    quarter = Setup(whole.config, replace(whole.inputs, corpus=fourth))
    rate, megabytes = child_rate(whole), _megabytes(whole)
    slower = child_rate(quarter) / rate
    yield Figure(
        "a child, from a quarter of the dense pool to all: times as long", slower, at_most=1.5
    )
    yield Figure(
        "  times the memory",
        megabytes / _megabytes(quarter),
        at_most=1.5,
        basis=f"{megabytes:.0f} MB",
    )

    tenth = {"input.utterances_per_month": whole.config.input.utterances_per_month // 10}
    quiet = Setup(whole.config.changed(tenth), whole.inputs)
    slower = 10 * child_rate(quiet) / rate
    yield Figure("a child, from a tenth of the dose to all: times as long", slower, at_most=11)
    yield Figure("  times the memory", megabytes / _megabytes(quiet))


def _megabytes(setup: Setup) -> float:
    """The most that raising one child allocates, beside what all children share."""
    tracemalloc.start()
    raise_cohort(setup, children=[CHILD], workers=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
