"""How fast corpora are read and reopened. Each reading is timed in a fresh process."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..common import Figure, corpora, english_pool

OURS = (
    "import bs4.dammit, childsim.corpora.assembly, childsim.corpora.loading as loading",
    "loading.load(paths)",
)
OURS_WITH_IMPORTS = ("", "from childsim.corpora.loading import load; load(paths)")
PYLANGACQ = (
    "import pathlib, pylangacq",
    "files = [str(file) for path in paths for file in pathlib.Path(path).rglob('*.cha')]\n"
    "for file in files: pylangacq.CHAT.from_files([file], strict=False).utterances()",
)
SCRIPT = """import resource, sys, time
paths = sys.argv[1:]
{}
start = time.perf_counter()
{}
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)"""
REPEATS = 3


def figures() -> Iterator[Figure]:
    chat = [path for path in english_pool() if path.is_dir()]
    ours, peer = _best(OURS, chat), _best(PYLANGACQ, chat)
    yield Figure("tagged CHAT, 314 files: seconds", ours)
    yield Figure("tagged CHAT: times pylangacq's time", ours / peer, at_most=2)
    with TemporaryDirectory() as folder:
        small, large = (_copies(Path(folder, str(count)), count) for count in (2, 20))
        growth = _best(OURS, [large]) / _best(OURS, [small])
        yield Figure("ten times the files: times as long", growth, at_most=11)
        yield Figure("290,000 utterances: peak MB", _run(OURS, [large], folder)[1])
        reopening = min(_run(OURS_WITH_IMPORTS, [large], folder)[0] for _ in range(REPEATS))
        yield Figure("290,000 utterances, cached: seconds with imports", reopening, at_most=0.5)
    for path in ("brown-srl", "childes-db", "ud", "chat/Naima"):
        yield Figure(f"{path}, first reading: seconds", _best(OURS, [corpora() / path], 1))


def _copies(folder: Path, count: int) -> Path:
    """Eve's 14,682 utterances, said to `count` children of ages too far apart to be repeats."""
    folder.mkdir()
    for file in (corpora() / "chat/Eve").iterdir():
        for copy in range(count):
            text = re.sub(r"\|CHI\|\d", f"|CHI|{2 * copy}", file.read_text("utf-8"))
            (folder / f"{copy}-{file.name}").write_text(text, "utf-8")
    return folder


def _best(code: tuple[str, str], paths: Sequence[Path], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        with TemporaryDirectory() as empty_cache:
            times.append(_run(code, paths, empty_cache)[0])
    return min(times)


def _run(code: tuple[str, str], paths: Sequence[Path], cache: str) -> tuple[float, float]:
    command = [sys.executable, "-W", "ignore", "-c", SCRIPT.format(*code), *map(str, paths)]
    output = subprocess.check_output(command, env=os.environ | {"CHILDSIM_CACHE": cache})
    seconds, megabytes = map(float, output.split())
    return seconds, megabytes
