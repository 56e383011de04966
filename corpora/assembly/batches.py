"""Reads and tags files in batches, on every core when there is enough to read."""

import gc
import os
import signal
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from multiprocessing import current_process
from threading import Thread
from typing import NamedTuple

from ...errors import ChildsimError, NotATranscript
from ..access.progress import watcher
from ..access.zips import Zips
from ..annotation.tagging import tag_where_needed
from ..metadata.selection import Selection
from ..readers import Source, read_source
from ..recording import Token
from .choosing import leave_out_unwanted
from .compact import Compact, TokenTable, compact
from .sources import contents

BATCH_BYTES = 1_000_000, 6_000_000  # the least and the most
LEAST_BYTES_A_WORKER = 2_000_000  # less is read before a worker has started
BATCHES_A_WORKER = 8


class ReadBatch(NamedTuple):
    recordings: list[Compact]
    tokens: list[Token]  # what the recordings' numbers stand for
    skipped: list[tuple[Source, str]]  # each with the message that says why


def read_all(sources: Sequence[Source], selection: Selection, table: TokenTable) -> ReadBatch:
    """The result is the same on any number of cores."""
    total, done = sum(source.size for source in sources), 0
    workers = min(len(sources), total // LEAST_BYTES_A_WORKER)
    if workers > 1:
        from loky import cpu_count

        workers = 1 if current_process().daemon else min(workers, cpu_count())
    least, most = BATCH_BYTES
    size = min(max(total // (BATCHES_A_WORKER * max(workers, 1)), least), most)
    batches = list(_batches(sources, size))
    everything = ReadBatch([], table.tokens, [])
    watcher().advance(done, total)
    with closing(_readings(batches, selection, workers)) as readings:
        for batch, reading in zip(batches, readings, strict=True):
            numbers = table.numbers(reading.tokens)
            for recording in reading.recordings:
                recording.tokens = numbers[recording.tokens]
            everything.recordings.extend(reading.recordings)
            everything.skipped.extend(reading.skipped)
            done += sum(source.size for source in batch)
            watcher().advance(done, total)
    return everything


@contextmanager
def collector_paused() -> Iterator[None]:
    """ReadBatch makes millions of small objects, and hardly a cycle for the collector to find."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _batches(sources: Sequence[Source], size: int) -> Iterator[list[Source]]:
    batch: list[Source] = []
    held = 0
    for source in sources:
        batch.append(source)
        if (held := held + source.size) >= size:
            yield batch
            batch, held = [], 0
    if batch:
        yield batch


def _readings(
    batches: list[list[Source]], selection: Selection, workers: int
) -> Generator[ReadBatch, None, None]:
    if workers < 2 or len(batches) < 2:
        yield from (_read_batch(batch, selection) for batch in batches)
        return
    from loky import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        workers, initializer=_start_worker, env={"OPENBLAS_NUM_THREADS": "1"}
    )
    try:
        waiting = [pool.submit(_read_batch, batch, selection) for batch in batches]
        while waiting:
            yield waiting.pop(0).result()
    except ChildsimError as error:
        raise error from None  # without the worker's traceback
    except BrokenProcessPool:
        raise ChildsimError(
            "A process that read the corpus died, perhaps for want of memory."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _start_worker() -> None:
    """Ctrl-C is left to the caller, which ends its workers. If it is killed, they end too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=[os.getppid()], daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _read_batch(sources: list[Source], selection: Selection) -> ReadBatch:
    table = TokenTable()
    reading = ReadBatch([], table.tokens, [])
    with closing(Zips()) as zips, collector_paused():
        for source in sources:
            try:
                recordings = read_source(source, contents(source, zips), selection)
            except NotATranscript as error:
                reading.skipped.append((source, str(error)))
                continue
            leave_out_unwanted(recordings, selection)
            tag_where_needed(recordings)
            reading.recordings.extend(compact(recording, table) for recording in recordings)
    return reading
