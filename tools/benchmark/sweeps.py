"""Studies: a second worker, the time outside the model, flat memory, and the cost of twins."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from childsim import ChildhoodModel
from childsim.sim.inputs import read_inputs
from childsim.sim.setting import Setting
from childsim.sim.sweeps.study import read_study

from ..common import Figure, corpora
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
TRAINING = 'age = 21\nsentences = "The cat and the dog are running"\ntimes = 1000\nmonths = 2'
TRAINED = """
children = 16
ages = [22, 25]
training = "training.toml"

[vary]
"input.utterances_per_month" = [50000, 100000]
"""
TIMED_EVERY = 5


def figures() -> Iterator[Figure]:
    """The whole command is timed: start, check, runs, tables, figures and report."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _sweep(_study(folder, cells=2, children=1, last=9, dose=1000), workers=1)  # compiles
        study = _study(folder, cells=10, children=100, last=36, dose=100_000)
        (one, _), (two, _) = _sweep(study, workers=1), _sweep(study, workers=2)
        yield Figure("1,000 default runs on one worker, seconds", one)
        yield Figure("Two workers against one", one / two, at_least=1.8)
        outside = 1 - _seconds_in_the_model(study) / one
        yield Figure("Share of one worker's time outside the model", outside, at_most=0.1)
        few, many = (
            _sweep(_study(folder, cells=cells, children=100, last=13, dose=1000), workers=2)[1]
            for cells in (10, 100)
        )
        yield Figure("Peak memory of all processes at 1,000 small runs, MB", few)
        yield Figure("Peak memory at 10,000 small runs against that", many / few, at_most=1.2)
        yield from _with_twins(folder)


def _with_twins(folder: Path) -> Iterator[Figure]:
    """Comparisons of corpora, training studies and power, each as a whole command."""
    families = [str(corpora() / "chat" / name) for name in ("Eve", "Naomi", "Anne")]
    (folder / "families.toml").write_text(f"children = 16\n[vary]\ncorpus = {families}")
    (folder / "training.toml").write_text(TRAINING)
    (folder / "trained.toml").write_text(TRAINED)
    run, ages = ["run", "--corpus", families[-1]], ["--ages", "22,25"]
    planned = ["power", "--design", "gertner-fisher-2012", "--age", "21,25", "--attrition", "0.2"]
    jobs = {
        "Three families compared, 16 children each": ["sweep", "families.toml"],
        "A run on one family": run,
        "  without its margins": [*run, "--set", "input.splits=0"],
        "A session with training and twins": ["session", *ages, "--training", "training.toml"],
        "  without": ["session", *ages],
        "Training at two doses, 16 children each": ["sweep", "trained.toml"],
        "Power of an interaction, for three numbers of trials": [*planned, "--trials", "2,4,8"],
    }
    for name, arguments in jobs.items():
        yield Figure(f"{name}, seconds", command(str(folder), *arguments).seconds)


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
    ChildhoodModel(Setting(study.config(0), inputs), children=[0]).run_model()
    for cell in range(len(study.cells)):
        setting = Setting(study.config(cell), inputs)
        started = time.perf_counter()
        for child in range(cell % TIMED_EVERY, study.children, TIMED_EVERY):
            model = ChildhoodModel(setting, children=[child])
            model.run_model()
            model.close()
        seconds += time.perf_counter() - started
    return seconds * TIMED_EVERY
