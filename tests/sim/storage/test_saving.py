import errno
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pandas as pd
import pytest

from childsim.errors import ChildsimError
from childsim.sim.storage.folders import scratch_in
from childsim.sim.storage.results import Results, load
from childsim.sim.storage.saving import save_somewhere


def results(finding="found"):
    return Results("run", {"summary": pd.DataFrame({"n": [1]})}, finding)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("out", [None, Path("out")])
def test_two_commands_that_finish_together_both_keep_their_work(out):
    together = Barrier(2)

    def save(finding):
        waits = iter([together.wait])
        try:
            return save_somewhere(results(finding), out, False, lambda *_: next(waits, int)())
        except ChildsimError as error:
            return str(error).partition("results are in ")[2].partition(" instead")[0]

    assert [load(folder).finding for folder in ThreadPoolExecutor(2).map(save, "ab")] == ["a", "b"]


def test_a_full_disk_is_named_and_the_tables_are_kept():
    def illustrate(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(ChildsimError, match=r"write to out: No space .* in run instead, without"):
        save_somewhere(results(), Path("out"), False, illustrate)
    assert load("run").finding == "found"


def test_what_a_killed_save_left_is_cleared_and_a_live_one_is_not(tmp_path):
    code = (
        "import os, pathlib; from childsim.sim.storage.folders import scratch_in\n"
        "with scratch_in(pathlib.Path()): os._exit(9)"
    )
    with scratch_in(tmp_path) as live:
        subprocess.run([sys.executable, "-c", code], check=False)
        assert len(list(tmp_path.glob(".*/"))) == 2
        results().save("out")
        assert list(tmp_path.glob(".*/")) == [live]
    assert [entry.name for entry in tmp_path.iterdir()] == ["out"]
