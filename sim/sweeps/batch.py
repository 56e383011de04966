"""Computing one batch, wherever that happens, and the bytes in which its tables travel."""

import io
import json
import pickle
from collections.abc import Mapping
from dataclasses import replace
from threading import Lock
from typing import NamedTuple
from zipfile import ZipFile

import pyarrow as pa

from ... import __version__
from ...errors import ChildsimError
from ..cohort import raise_cohort
from ..configuration.config import Config
from ..preparation.inputs import Inputs, inputs_key
from ..preparation.setup import Setup
from ..storage.results import Results
from ..twins import on_halves, untouched

NOTES = "notes.json"
PACKING = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
UNPACKING = pa.ipc.IpcReadOptions(use_threads=False)


class Task(NamedTuple):
    config: Config
    children: range
    sources: str  # a hash of their content
    unscored: tuple[int, ...] = ()  # the probe's propositions that some cell of the study hears
    splits: int = 0
    version: str = __version__


class Failure(NamedTuple):
    cause: str


class Part(NamedTuple):
    """The tables and notes of one batch."""

    tables: Mapping[str, pa.Table]
    notes: list[str]


class _InputsCache:
    """A process keeps its latest inputs, since batches are sorted by their inputs."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.kept: dict[tuple[object, ...], Inputs] = {}

    def inputs(self, task: Task, sources: bytes) -> Inputs:
        wanted = task.sources, inputs_key(task.config), task.unscored
        with self.lock:
            if wanted not in self.kept:
                self.kept.clear()
                caregiver, unscored = task.config.caregiver, task.unscored
                self.kept[wanted] = replace(
                    pickle.loads(sources), caregiver=caregiver, unscored=unscored
                )
            return self.kept[wanted]


INPUTS = _InputsCache()


def compute(task: Task, sources: bytes) -> bytes | Failure:
    if task.version != __version__:
        return Failure(f"The worker has childsim {__version__}, and the study {task.version}.")
    try:
        setup = Setup(task.config, INPUTS.inputs(task, sources))
        results = raise_cohort(setup, children=task.children, workers=1)
        twins = untouched(setup, children=task.children, workers=1)
        twins |= on_halves(setup, task.splits, children=task.children, workers=1)
        return pack(results.with_tables(**twins))
    except ChildsimError as error:
        return Failure(str(error))
    except Exception as error:
        return Failure(f"{type(error).__name__}: {error}")


def pack(results: Results) -> bytes:
    """A zip of Arrow tables: one file, so that it is saved whole, and with checksums."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(NOTES, json.dumps(results.notes))
        for name, frame in results.tables.items():
            if len(frame):
                table = pa.table({column: pa.array(frame[column]) for column in frame})
                sink = pa.BufferOutputStream()
                with pa.ipc.new_stream(sink, table.schema, options=PACKING) as stream:
                    stream.write_table(table)
                archive.writestr(name, sink.getvalue().to_pybytes())
    return packed.getvalue()


def unpack(packed: bytes) -> Part:
    with ZipFile(io.BytesIO(packed)) as archive:
        tables = {
            name: pa.ipc.open_stream(archive.read(name), options=UNPACKING).read_all()
            for name in archive.namelist()
            if name != NOTES
        }
        return Part(tables, json.loads(archive.read(NOTES)))
