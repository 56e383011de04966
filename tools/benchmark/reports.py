"""How long a user waits for the figures and the report, and for an explanation."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from time import perf_counter

import childsim

from ..common import Figure

BASIS = "synthetic speech"
DRAW = """
import sys, time, childsim.analysis.trajectories
results, start = childsim.load(sys.argv[1]), time.perf_counter()
from childsim.analysis.reports import illustrate
illustrate(results, sys.argv[1])
print(time.perf_counter() - start)
"""
EXPLAIN = ["explain", "The boy and the girl are gorping", "--age", "21,25"]


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = childsim.run().save(scratch)
        seconds = float(_python(DRAW, str(folder)))
        size = (folder / "report.html").stat().st_size / 1e6
    yield Figure("seconds to draw a default run, with imports", seconds, at_most=4, basis=BASIS)
    yield Figure("megabytes of its report.html", size, at_most=2, basis=BASIS)
    seconds = min(_explain(), _explain())  # the first may compile
    yield Figure("seconds to explain a sentence at two ages", seconds, at_most=4, basis=BASIS)


def _explain() -> float:
    start = perf_counter()
    _python("from childsim.cli import main; main()", *EXPLAIN)
    return perf_counter() - start


def _python(code: str, *arguments: str) -> str:
    return subprocess.check_output([sys.executable, "-c", code, *arguments], text=True)
