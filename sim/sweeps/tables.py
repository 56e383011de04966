"""Joins a study's batches into whole tables, a few at a time, so that memory stays flat."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ..storage.tables import write_csv
from .plan import Batch
from .store import SweepFolder

CHUNK_ROWS, CHUNK_BATCHES = 100_000, 64
PER_CELL = ("input", "design_words")


class Chunk(NamedTuple):
    """Whole children, in the order of the cells. Each table has a column `cell`, from 1."""

    tables: dict[str, pa.Table]
    notes: dict[int, list[str]]  # of the cells that begin here
    whole_up_to: int  # the last cell that has no more to come


def chunks(folder: SweepFolder, batches: Sequence[Batch], children: int) -> Iterator[Chunk]:
    """A table that describes a cell stands once for each batch, with the batch's `children`."""
    held: dict[str, list[pa.Table]] = defaultdict(list)
    notes: dict[int, list[str]] = {}
    rows = count = 0
    for batch in batches:
        part, cell = folder.read(batch), batch.cell + 1
        if batch.children.start == 0:
            notes[cell] = part.notes
        for name, table in part.tables.items():
            added = {
                "cell": cell,
                **({"children": len(batch.children)} if name in PER_CELL else {}),
            }
            for column, value in added.items():
                table = table.append_column(column, [np.full(len(table), value)])
            held[name].append(table)
            rows += len(table)
        count += 1
        if rows >= CHUNK_ROWS or count == CHUNK_BATCHES or batch is batches[-1]:
            tables = {
                name: pa.concat_tables(parts, promote_options="permissive")
                for name, parts in held.items()
            }
            yield Chunk(tables, notes, cell - (batch.children.stop < children))
            held, notes, rows, count = defaultdict(list), {}, 0, 0


class TableWriter(ExitStack):
    """Appends to NAME.parquet, and perhaps NAME.csv, with a column for each varied key."""

    def __init__(self, folder: Path, cells: pd.DataFrame, *, csv: bool) -> None:
        super().__init__()
        self.folder, self.csv = folder, csv
        self.cells = pa.Table.from_pandas(cells, preserve_index=False)
        self.parquet: dict[str, pq.ParquetWriter] = {}
        self.text: dict[str, TextIO] = {}

    def write(self, name: str, rows: pa.Table | pd.DataFrame) -> None:
        if not len(rows):
            return
        if isinstance(rows, pd.DataFrame):
            rows = pa.Table.from_pandas(rows, preserve_index=False)
        labels = self.cells.take(rows["cell"].to_numpy() - 1)
        own = {column: rows[column] for column in rows.column_names if column != "speech"}
        table = pa.table(own | {column: labels[column] for column in labels.column_names})
        if first := name not in self.parquet:
            self._open(name, table.schema)
        self.parquet[name].write_table(table.cast(self.parquet[name].schema))
        if self.csv:
            write_csv(table.to_pandas(), self.text[name], header=first)

    def _open(self, name: str, schema: pa.Schema) -> None:
        file = self.folder / f"{name}.parquet"
        self.parquet[name] = self.enter_context(pq.ParquetWriter(file, schema))
        if self.csv:
            text = file.with_suffix(".csv").open("w", encoding="utf-8", newline="")
            self.text[name] = self.enter_context(text)
