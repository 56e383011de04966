"""Batches on this machine's cores. Each worker is a pool of one, so a crash costs one batch."""

import os
import re
import signal
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Thread

from loky import BrokenProcessPool, ProcessPoolExecutor

from .batch import Failure, Task, compute
from .plan import Batch

Work = Iterator[tuple[Batch, Task]]
Keep = Callable[[Batch, bytes | Failure], object]

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def run_locally(work: Work, sources: Mapping[str, bytes], keep: Keep, workers: int) -> None:
    pools = [_new_pool() for _ in range(workers)]
    running: dict[Future[bytes | Failure], tuple[int, Batch]] = {}

    def start_next(worker: int) -> None:
        if following := next(work, None):
            batch, task = following
            running[pools[worker].submit(compute, task, sources[task.sources])] = worker, batch

    try:
        for worker in range(workers):
            start_next(worker)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                worker, batch = running.pop(future)
                try:
                    answer = future.result()
                except BrokenProcessPool as crash:
                    answer, pools[worker] = _failure(crash), _new_pool()
                keep(batch, answer)
                start_next(worker)
    finally:
        for pool in pools:
            pool.shutdown(kill_workers=True)


def _new_pool() -> ProcessPoolExecutor:
    threads = {name: os.environ.get(name, count) for name, count in ONE_THREAD.items()}
    env = threads | {"PYTHONSAFEPATH": "1"}  # a user's random.py must not stand in for Python's
    return ProcessPoolExecutor(1, initializer=_start_worker, initargs=(os.getpid(),), env=env)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the sweep, which ends its workers
    os.dup2(2, 1)  # what a user's learner prints must not get among the results
    Thread(target=_exit_when_orphaned, args=(parent,), daemon=True).start()


def _exit_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(0)


def _failure(crash: BrokenProcessPool) -> Failure:
    found = re.search(r"\{\w+\((-?\d+)\)\}", str(crash))
    if not found:
        return Failure("The worker died.")
    code = int(found[1])
    how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
    return Failure(f"The worker {how}." + " It may have run out of memory." * (code == -9))
