"""The time and peak memory of a fresh process."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile
from time import perf_counter
from typing import NamedTuple


class Used(NamedTuple):
    seconds: float
    mb: float
    output: str


def command(folder: str, *arguments: str) -> Used:
    return _measure(folder, [str(Path(sys.executable).with_name("childsim")), *arguments])


def python(folder: str, code: str) -> Used:
    return _measure(folder, [sys.executable, "-c", code])


def _measure(folder: str, arguments: list[str]) -> Used:
    with TemporaryFile("w+") as output, TemporaryFile("w+") as errors:
        start = perf_counter()
        process = subprocess.Popen(arguments, cwd=folder, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = perf_counter() - start, status
        output.seek(0), errors.seek(0)
        if status:
            raise SystemExit(f"{' '.join(arguments)} failed:\n{errors.read()}")
        return Used(seconds, usage.ru_maxrss / 1024, output.read())
