"""How fast corpora are read and reopened. Each reading is timed in a fresh process."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from ..common import Figure, corpora, dense_pool, english_pool

OURS = (
    "import chardet, childsim.corpora.assembly, childsim.corpora.loading as loading",
    "loading.load(paths)",
)
OURS_WITH_IMPORTS = ("", "from childsim.corpora.loading import load; load(paths)")
PYLANGACQ = (
    "import pathlib, pylangacq",
    "files = [str(file) for path in paths for file in pathlib.Path(path).rglob('*.cha')]\n"
    "for file in files: pylangacq.CHAT.from_files([file], strict=False).utterances()",
)
SCRIPT = """import os, sys, time
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
paths = sys.argv[1:]
{}
start, used = time.perf_counter(), sum(os.times()[:4])
{}
peaks = [getrusage(who).ru_maxrss for who in (RUSAGE_SELF, RUSAGE_CHILDREN)]
print(time.perf_counter() - start, sum(os.times()[:4]) - used, max(peaks) / 1024)"""
REPEATS = 2
# Version 0.1 read the dense pool on one core in this many times pylangacq's time for its files.
RELEASED_TIMES_THE_PEER = 3.4


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # of all its processes
    megabytes: float  # of the largest


def figures() -> Iterator[Figure]:
    chat = [path for path in english_pool() if path.is_dir()]
    ours, peer = _best(OURS, chat), _best(PYLANGACQ, chat)
    yield Figure("tagged CHAT, 314 files: seconds", ours)
    yield Figure("tagged CHAT: times pylangacq's time", ours / peer, at_most=2)
    with TemporaryDirectory() as folder:
        small, large = (_copies(Path(folder, str(count)), count) for count in (2, 20))
        growth = _best(OURS, [large]) / _best(OURS, [small])
        yield Figure("ten times the files: times as long", growth, at_most=11)
        yield Figure("290,000 utterances: peak MB", _run(OURS, [large], folder).megabytes)
        reopening = min(_run(OURS_WITH_IMPORTS, [large], folder).seconds for _ in range(REPEATS))
        yield Figure("290,000 utterances, cached: seconds with imports", reopening, at_most=0.5)
    for path in ("brown-srl", "childes-db", "ud", "chat/Naima"):
        yield Figure(f"{path}, first reading: seconds", _best(OURS, [corpora() / path], 1))
    yield from _dense_pool()


def _dense_pool() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        whole, quarter, cache = (Path(folder, name) for name in ("whole", "quarter", "cache"))
        for path in dense_pool().glob("*.zip"):
            with ZipFile(path) as archive:
                archive.extractall(whole)
                archive.extractall(quarter, sorted(archive.namelist())[::4])
        peer = _run(PYLANGACQ, [whole], str(cache))
        small, large = (_run(OURS, paths, str(cache)) for paths in ([quarter], [dense_pool()]))
        cached = min(_run(OURS_WITH_IMPORTS, [dense_pool()], str(cache)) for _ in range(REPEATS))
    yield Figure("dense pool: pylangacq, seconds", peer.seconds)
    released = RELEASED_TIMES_THE_PEER * peer.seconds
    yield Figure("dense pool, first reading: seconds", large.seconds)
    yield Figure("dense pool, first reading: CPU seconds", large.cpu_seconds)
    yield Figure("dense pool, first reading: peak MB of a process", large.megabytes)
    yield Figure("dense pool: share of version 0.1's time", large.seconds / released, at_most=0.5)
    for name, field in [("CPU time", "cpu_seconds"), ("memory", "megabytes")]:
        growth = getattr(large, field) / getattr(small, field)
        yield Figure(
            f"from a quarter of the dense pool to all: times the {name}", growth, at_most=4
        )
    yield Figure("dense pool, cached: seconds with imports", cached.seconds, at_most=0.8)
    yield Figure("dense pool, cached: peak MB", cached.megabytes)


def _copies(folder: Path, count: int) -> Path:
    """Eve's 14,682 utterances, said to `count` children of ages too far apart to be repeats."""
    folder.mkdir()
    for file in (corpora() / "chat/Eve").iterdir():
        for copy in range(count):
            text = re.sub(
                r"\|CHI\|\d;\d+", f"|CHI|{copy // 4};{copy % 4 * 3}", file.read_text("utf-8")
            )
            (folder / f"{copy}-{file.name}").write_text(text, "utf-8")
    return folder


def _best(code: tuple[str, str], paths: Sequence[Path], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        with TemporaryDirectory() as empty_cache:
            times.append(_run(code, paths, empty_cache).seconds)
    return min(times)


def _run(code: tuple[str, str], paths: Sequence[Path], cache: str) -> Cost:
    command = [sys.executable, "-W", "ignore", "-c", SCRIPT.format(*code), *map(str, paths)]
    output = subprocess.check_output(command, env=os.environ | {"CHILDSIM_CACHE": cache})
    return Cost(*map(float, output.split()))
