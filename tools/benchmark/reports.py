"""How long a user waits for the figures and the report."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator

import childsim

from ..common import Figure

BASIS = "synthetic speech"
CHILDREN = 4  # the figures show means, so a larger cohort has the same ones
DRAW = """
import sys, time, childsim.analysis.cohorts.command
results, start = childsim.load(sys.argv[1]), time.perf_counter()
from childsim.analysis.report.command import illustrate
illustrate(results, sys.argv[1])
print(time.perf_counter() - start)
"""


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = childsim.run(children=CHILDREN).save(scratch)
        seconds = float(subprocess.check_output([sys.executable, "-c", DRAW, folder]))
        size = (folder / "report.html").stat().st_size / 1e6
    yield Figure(
        "seconds to draw a run of every design, with imports", seconds, at_most=4, basis=BASIS
    )
    yield Figure("megabytes of its report.html", size, at_most=2, basis=BASIS)
