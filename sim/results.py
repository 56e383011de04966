"""What a command found, and the folder that keeps it: written whole or not at all."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd
import tomli_w

from .. import __version__
from ..corpora.files import read_text, read_toml
from ..errors import ChildsimError
from .tables import read_csv, text_columns, write_csv

FORMAT_VERSION = 1
MANIFEST = "results.json"
CONFIG = "config.toml"
CHECKPOINTS = "checkpoints"
FIGURES = "figures"
REPORT = "report.html"
DRAWN = ".drawn"  # among the figures, lists those that childsim drew


@dataclass(frozen=True, repr=False)
class Results:
    """Tables by name, each also an attribute: `results.trials` is `results.tables["trials"]`."""

    kind: str
    tables: Mapping[str, pd.DataFrame]
    finding: str = ""
    notes: tuple[str, ...] = ()
    config: Mapping[str, Any] = field(default_factory=dict)
    speech: str = ""  # "real" or "synthetic"
    version: str = __version__
    files: Mapping[str, str] = field(default_factory=dict)  # further text to save, by file name
    parquet: Mapping[str, Path] = field(default_factory=dict)  # large tables, read when asked for

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name in self.__dict__.get("parquet", ()):
            return _read_parquet(self.parquet[name])
        if name not in self.__dict__.get("tables", ()):
            raise AttributeError(f"These results have no table '{name}'.")
        return self.tables[name]

    def __repr__(self) -> str:
        names = ", ".join([*self.tables, *self.parquet])
        return f"Results of {self.kind}. {self.finding}\nTables: {names}"

    def with_tables(self, **tables: pd.DataFrame) -> "Results":
        """Each table says whether it came from real or synthetic speech, wherever it is sent."""
        speech = {"speech": self.speech} if self.speech else {}
        labelled = {name: table.assign(**speech) for name, table in tables.items()}
        return replace(self, tables={**self.tables, **labelled})

    def save(
        self,
        folder: str | Path,
        *,
        overwrite: bool = False,
        illustrate: Callable[["Results", Path], object] | None = None,
    ) -> Path:
        with _whole_or_nothing(Path(folder), overwrite) as draft:
            self.write(draft)
            if illustrate:
                illustrate(self, draft)
        return Path(folder)

    def write(self, folder: Path) -> None:
        for name, table in self.tables.items():
            write_csv(table, folder / f"{name}.csv")
        for name, file in self.parquet.items():
            if file.parent.resolve() != folder.resolve():
                shutil.copyfile(file, folder / f"{name}.parquet")
        for name, content in self.files.items():
            (folder / name).write_text(content, "utf-8")
        if self.config:
            settings = f"# childsim {self.version}" + f", {self.speech} speech" * bool(self.speech)
            (folder / CONFIG).write_text(f"{settings}\n{tomli_w.dumps(self.config)}", "utf-8")
        manifest = {
            "format": FORMAT_VERSION,
            "version": self.version,
            "kind": self.kind,
            "speech": self.speech,
            "finding": self.finding,
            "notes": self.notes,
            "tables": {name: text_columns(table) for name, table in self.tables.items()},
            "parquet": list(self.parquet),
        }
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=2), "utf-8")


def load(folder: str | Path) -> Results:
    """The results that a command saved."""
    folder = Path(folder)
    if not (folder / MANIFEST).is_file():
        if (folder / CHECKPOINTS).is_dir():
            raise ChildsimError(f"{folder}: this sweep is unfinished. Its command resumes it.")
        raise ChildsimError(f"{folder}: not a folder of results (it has no {MANIFEST}).")
    try:
        manifest = json.loads(read_text(folder / MANIFEST))
        if manifest["format"] > FORMAT_VERSION:
            raise ChildsimError(
                f"{folder}: written by childsim {manifest['version']}; upgrade to open it."
            )
        return Results(
            manifest["kind"],
            {
                name: read_csv(folder / f"{name}.csv", text)
                for name, text in manifest["tables"].items()
            },
            manifest["finding"],
            tuple(manifest["notes"]),
            read_toml(folder / CONFIG) if (folder / CONFIG).exists() else {},
            manifest["speech"],
            manifest["version"],
            parquet={
                name: folder.resolve() / f"{name}.parquet" for name in manifest.get("parquet", ())
            },
        )
    except (AttributeError, KeyError, OSError, TypeError, ValueError) as error:
        raise ChildsimError(f"{folder}: these results are damaged ({error}).") from None


def fresh_folder(kind: str) -> Path:
    """The first of results/run, results/run-2, ... that does not exist yet."""
    folder, number = Path("results", kind), 1
    while folder.exists():
        number += 1
        folder = Path("results", f"{kind}-{number}")
    return folder


def check_free(folder: Path, overwrite: bool) -> None:
    """Refuse a folder whose contents saving would destroy."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    if (folder / CHECKPOINTS).is_dir():
        raise ChildsimError(f"{folder} holds a sweep. Choose another --out.")
    if not (folder / MANIFEST).is_file():
        raise ChildsimError(f"{folder} exists and holds no results. Choose another --out.")
    if not overwrite:
        raise ChildsimError(
            f"{folder} holds earlier results. Choose another --out, or add --overwrite."
        )


def drawn_figures(folder: Path) -> list[Path]:
    """What childsim put in figures/. Anything else there is the user's."""
    if not (listing := folder / FIGURES / DRAWN).is_file():
        return []
    names = {DRAWN, *read_text(listing).splitlines()}
    return [file for file in listing.parent.iterdir() if file.name in names]


def _read_parquet(file: Path) -> pd.DataFrame:
    try:
        return pd.read_parquet(file)
    except (OSError, ValueError) as error:
        raise ChildsimError(f"{file}: this table is missing or damaged ({error}).") from None


@contextmanager
def _whole_or_nothing(folder: Path, overwrite: bool) -> Iterator[Path]:
    check_free(folder, overwrite)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as scratch:
        draft, earlier = Path(scratch, "draft"), Path(scratch, "earlier")
        draft.mkdir()
        yield draft
        check_free(folder, overwrite)
        try:
            if folder.exists():
                _keep_users_files(folder, draft)
                folder.rename(earlier)
            draft.rename(folder)
        finally:
            if earlier.exists() and not folder.exists():
                earlier.rename(folder)


def _keep_users_files(folder: Path, draft: Path) -> None:
    """Overwriting replaces what childsim wrote, and keeps whatever else was put beside it."""
    if not (folder / MANIFEST).is_file():
        return
    manifest = json.loads(read_text(folder / MANIFEST))
    written = {f"{name}.csv" for name in manifest["tables"]}
    written |= {f"{name}.parquet" for name in manifest.get("parquet", ())}
    written |= {CONFIG, REPORT}
    _copy_missing(folder, draft, {*(folder / name for name in written), *drawn_figures(folder)})


def _copy_missing(source: Path, target: Path, left_out: set[Path]) -> None:
    for entry in set(source.iterdir()) - left_out:
        copy = target / entry.name
        if entry.is_dir():
            copy.mkdir(exist_ok=True)
            _copy_missing(entry, copy, left_out)
        elif not os.path.lexists(copy):
            shutil.copy2(entry, copy)
