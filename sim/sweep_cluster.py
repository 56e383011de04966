"""Batches on a Dask cluster, whose workers need childsim and none of the user's files."""

import logging
from collections.abc import Mapping
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any

from ..corpora.errors import ChildsimError
from .sweep_batch import Failure, compute
from .sweep_local import Keep, Work

CONNECT_SECONDS = 10
LEAST_AHEAD = 8


def run_on_cluster(work: Work, sources: Mapping[str, bytes], keep: Keep, address: str) -> None:
    try:
        import dask
        import distributed
    except ImportError:
        raise ChildsimError("--scheduler needs Dask: pip install 'childsim[cluster]'.") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise ChildsimError(f"No Dask scheduler answers at {address}.") from None
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
        try:
            _run(client, work, sources, keep)
        except (CancelledError, distributed.comm.CommClosedError, RuntimeError):
            if client.status == "running":
                raise
            raise _lost(address) from None


def _run(client: Any, work: Work, sources: Mapping[str, bytes], keep: Keep) -> None:
    """Only a few batches are out at once, so that memory stays flat."""
    from distributed import as_completed

    # As tasks, not scattered data: the scheduler can then supply them again after any loss.
    supplied = {
        name: client.submit(bytes, content, key=f"childsim-sources-{name}")
        for name, content in sources.items()
    }
    if not client.nthreads():
        logging.getLogger(__name__).warning("The scheduler has no workers yet. Waiting for one.")
    out: dict[Any, Any] = {}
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
            keep(out.pop(future), _answer(future, client))
            future.release()
        top_up()


def _answer(future: Any, client: Any) -> bytes | Failure:
    from distributed import KilledWorker

    address = client.scheduler.address if client.scheduler else "its address"
    try:
        return future.result()
    except KilledWorker:
        return Failure("Every worker that took it died. It may have run out of memory.")
    except (CancelledError, OSError):
        raise _lost(address) from None
    except Exception as error:
        return Failure(f"{type(error).__name__} on the cluster: {error}")


def _lost(address: str) -> ChildsimError:
    return ChildsimError(f"Lost the scheduler at {address}. The same command resumes the study.")
