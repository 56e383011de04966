"""A thousand children in a run, and thousands in sweeps. It takes about an hour."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from childsim import ChildhoodModel
from childsim.sim.preparation.inputs import read_inputs
from childsim.sim.preparation.setup import Setup
from childsim.sim.sweeps.study import read_study

from ..common import Figure
from ..processes import command

STUDY = """
children = {children}
months = [8, {last}]
designs = ["gertner-fisher-2012"]
"input.utterances_per_month" = {dose}

[sample]
points = {cells}

[vary]
"roles.learning_rate" = {{ low = 0.001, high = 0.004 }}
"""
CELLS, CHILDREN, TIMED_EVERY = 10, 100, 5


def figures() -> Iterator[Figure]:
    """The whole command is timed: start, check, runs, tables, figures and report."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _sweep(_study(folder, cells=2, children=1, last=9, dose=1000), workers=1)  # compiles
        study = _study(folder, cells=CELLS, children=CHILDREN, last=36, dose=100_000)
        (one, _), (two, _) = _sweep(study, workers=1), _sweep(study, workers=2)
        yield Figure("1,000 default runs on one worker, seconds", one)
        yield Figure("Two workers against one", one / two, at_least=1.8)
        outside = 1 - _seconds_in_the_model(study) / one
        yield Figure("Share of one worker's time outside the model", outside, at_most=0.1)
        few, many = (
            _sweep(_study(folder, cells=cells, children=CHILDREN, last=13, dose=1000), workers=2)[1]
            for cells in (CELLS, 10 * CELLS)
        )
        yield Figure("Peak memory of all processes at 1,000 small runs, MB", few)
        yield Figure("Peak memory at 10,000 small runs against that", many / few, at_most=1.2)
        used = command(scratch, "run", "--children", str(CELLS * CHILDREN), "--workers", "2")
        yield Figure("A run of 1,000 children on two cores, minutes", used.seconds / 60, at_most=7)
        yield Figure("  peak MB", used.mb, at_most=2000)


def _study(folder: Path, **size: int) -> Path:
    file = folder / f"{'-'.join(map(str, size.values()))}.toml"
    file.write_text(STUDY.format(**size))
    return file


def _sweep(study: Path, workers: int) -> tuple[float, float]:
    """Seconds, and the most memory that the command and its workers held together."""
    line = [sys.executable, "-P", "-c", "from childsim.cli import main; main()", "sweep"]
    line += [str(study), "--workers", str(workers), "--out", f"{study}-on-{workers}"]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
        time.sleep(0.25)
    if process.returncode:
        raise SystemExit(f"Failed: {' '.join(line)}")
    return time.perf_counter() - started, peak / 1e6


def _seconds_in_the_model(file: Path) -> float:
    """A bare loop that raises every fifth child of each cell and keeps nothing, scaled up."""
    study = read_study(file)
    inputs, seconds = read_inputs(study.config(0)), 0.0
    ChildhoodModel(Setup(study.config(0), inputs), children=[0]).run_model()
    for cell in range(len(study.cells)):
        setup = Setup(study.config(cell), inputs)
        started = time.perf_counter()
        for child in range(cell % TIMED_EVERY, study.children, TIMED_EVERY):
            model = ChildhoodModel(setup, children=[child])
            model.run_model()
            model.close()
        seconds += time.perf_counter() - started
    return seconds * TIMED_EVERY
