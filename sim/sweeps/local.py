"""Batches on this machine's cores, a process each.

Unlike multiprocessing's, these workers never rerun the caller's script, die with their parent
however it is killed, and when one crashes it costs only the batch that it held.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, suppress
from threading import Lock

from .batch import Failure, Task
from .plan import Batch

Work = Iterator[tuple[Batch, Task]]
Keep = Callable[[Batch, bytes | Failure], object]

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def run_locally(work: Work, sources: Mapping[str, bytes], keep: Keep, workers: int) -> None:
    turn = Lock()

    def employ(worker: _Worker) -> None:
        while True:
            with turn:
                batch, task = next(work, (None, None))
            if batch is None or task is None:
                return
            answer = worker.compute(task, sources[task.sources])
            with turn:
                if worker.dismissed:
                    return
                keep(batch, answer)

    with ExitStack() as ending:
        staff = [ending.enter_context(closing(_Worker())) for _ in range(workers)]
        threads = ending.enter_context(ThreadPoolExecutor(workers))
        for worker in staff:
            ending.callback(worker.dismiss)
        for finished in as_completed([threads.submit(employ, worker) for worker in staff]):
            finished.result()


class _Worker:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.holds = ""
        self.dismissed = False
        self.hiring = Lock()

    def compute(self, task: Task, sources: bytes) -> bytes | Failure:
        with self.hiring:
            if self.dismissed:
                return Failure("The sweep was stopped.")
            self.process = process = self.process or _start()
        assert process.stdin and process.stdout
        order = pickle.dumps((task, b"" if self.holds == task.sources else sources))
        self.holds = task.sources
        try:
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            code = self.close()
            how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
            return Failure(f"The worker {how}." + " It may have run out of memory." * (code == -9))

    def dismiss(self) -> None:
        with self.hiring:
            self.dismissed = True
            if self.process:
                self.process.kill()

    def close(self) -> int:
        with self.hiring:
            process, self.process, self.holds = self.process, None, ""
        if not process:
            return 0
        with suppress(OSError), process:
            pass
        return process.wait()


def _start() -> subprocess.Popen[bytes]:
    """In its own session, so that Ctrl-C reaches the sweep alone, which then ends it."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**ONE_THREAD, **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
    )
