"""Batches on a Dask cluster, whose workers need childsim and none of the user's files."""

import logging
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager
from itertools import islice
from typing import Any

from ...errors import ChildsimError
from .batch import Failure, compute
from .local import Keep, Work
from .plan import Batch

CONNECT_SECONDS = 10
LEAST_AHEAD = 8


def run_on_cluster(work: Work, sources: Mapping[str, bytes], keep: Keep, address: str) -> None:
    with _connected(address) as client:
        for batch, answer in _answers(client, work, sources, address):
            keep(batch, answer)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        import dask
        import distributed
    except ImportError:
        raise ChildsimError(
            "--scheduler needs Dask: pip install '.[cluster]' in childsim's folder."
        ) from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise ChildsimError(f"No Dask scheduler answers at {address}.") from None
    log = logging.getLogger("distributed.client")
    log.addFilter(_has_no_traceback)
    try:
        with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
            yield client
    finally:
        log.removeFilter(_has_no_traceback)


def _answers(
    client: Any, work: Work, sources: Mapping[str, bytes], address: str
) -> Iterator[tuple[Batch, bytes | Failure]]:
    try:
        yield from _in_flight(client, work, sources)
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | OSError):
            raise
        lost = f"Lost the scheduler at {address}. The same command resumes the study."
        raise ChildsimError(lost) from error


def _in_flight(
    client: Any, work: Work, sources: Mapping[str, bytes]
) -> Iterator[tuple[Batch, bytes | Failure]]:
    """Only a few batches are out at once, so that memory stays flat."""
    from distributed import as_completed

    # As tasks, not scattered data: the scheduler can then supply them again after any loss.
    supplied = {
        name: client.submit(bytes, content, key=f"childsim-sources-{name}")
        for name, content in sources.items()
    }
    if not client.nthreads():
        logging.getLogger(__name__).warning("The scheduler has no workers yet. Waiting for one.")
    out: dict[Any, Batch] = {}
    finishing = as_completed(loop=client.loop)

    def top_up() -> None:
        room = max(2 * sum(client.nthreads().values()), LEAST_AHEAD) - len(out)
        for batch, task in islice(work, max(room, 0)):
            future = client.submit(compute, task, supplied[task.sources], pure=False)
            out[future] = batch
            finishing.add(future)

    top_up()
    for finished in finishing.batches():
        for future in finished:
            yield out.pop(future), _answer(future)
            future.release()
        top_up()


def _answer(future: Any) -> bytes | Failure:
    from distributed import KilledWorker

    if future.status != "error":
        return future.result()
    if isinstance(error := future.exception(), KilledWorker):
        return Failure("Every worker that took it died. It may have run out of memory.")
    return Failure(f"{type(error).__name__} on the cluster: {error}")


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """A lost scheduler is reported in a line, without Dask's account of trying to reconnect."""
    return not record.exc_info
