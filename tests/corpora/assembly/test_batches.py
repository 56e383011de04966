import os
import subprocess
import sys

from childsim.corpora.access.progress import Watcher, watched_by
from childsim.corpora.loading import read

SCRIPT = """import sys, loky
from childsim.corpora.assembly import batches
from childsim.corpora.loading import read
from childsim.errors import ChildsimError
batches.BATCH_BYTES, batches.LEAST_BYTES_A_WORKER, loky.cpu_count = (1, 1), 1, lambda: 2
batches.read_source = None  # only a worker can read
print(read(sys.argv[2:]).fingerprint)
try:
    read(sys.argv[1:])
except ChildsimError as error:
    print(error)
"""


def test_workers_read_the_same_from_a_script_without_a_main_guard(cases, write, tmp_path):
    paths = [cases / name for name in ("clitics.cha", "iobj_control.conllu", "ud_mor.cha")]
    command = [sys.executable, write("script.py", SCRIPT), write("bad.cha", "*MOT hi"), *paths]
    environment = os.environ | {"CHILDSIM_CACHE": str(tmp_path / "cache")}
    done = subprocess.run(command, env=environment, text=True, capture_output=True, check=True)
    fingerprint, error = done.stdout.splitlines()
    assert fingerprint == read(paths).fingerprint
    assert "bad.cha, line 1" in error and not done.stderr


def test_a_watcher_follows_the_first_reading_only(write, chat):
    class Steps(Watcher, list):
        def advance(self, done, total):
            self.append(done / total)

    path = write("watched.cha", chat("watch me ."))
    with watched_by(steps := Steps()):
        read([path])
        read([path])
    assert steps == [0, 1]
