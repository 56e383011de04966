"""A worker process: pickled tasks on standard input, pickled answers on standard output."""

import os
import pickle
import sys
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO


def serve() -> None:
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a user's learner prints must not get among the answers
    inbox: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(orders, inbox), daemon=True).start()

    from .batch import compute

    sources = b""
    while True:
        task, new_sources = pickle.loads(inbox.get())
        sources = new_sources or sources
        answer = compute(task, sources)
        sys.stdout.flush()
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except BrokenPipeError:
            os._exit(0)


def _listen(orders: BinaryIO, inbox: SimpleQueue[bytes]) -> None:
    """However the sweep ends, its pipe closes, and the worker goes at once."""
    try:
        while True:
            inbox.put(pickle.load(orders))
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve()
