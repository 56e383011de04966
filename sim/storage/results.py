"""What a command found, and the folder that keeps it: written whole or not at all."""

import json
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd
import tomli_w

from ... import __version__
from ...corpora.access.files import read_text, read_toml
from ...errors import ChildsimError
from .folders import (
    CHECKPOINTS,
    CONFIG,
    MANIFEST,
    check_free,
    own_files,
    publish,
    scratch_in,
    writing_to,
)
from .tables import read_csv, text_columns, write_csv

FORMAT_VERSION = 1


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
    routine: tuple[str, ...] = ()  # those of the notes that change no reading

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
        with writing_to(Path(folder)), _whole_or_nothing(Path(folder), overwrite) as draft:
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
            "routine": self.routine,
            "tables": {name: text_columns(table) for name, table in self.tables.items()},
            "parquet": list(self.parquet),
            "files": list(self.files),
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
            routine=tuple(manifest.get("routine", ())),
        )
    except (AttributeError, KeyError, OSError, TypeError, ValueError) as error:
        raise ChildsimError(
            f"{folder}: these results are damaged, or not childsim's ({error})."
        ) from None


def _read_parquet(file: Path) -> pd.DataFrame:
    try:
        return pd.read_parquet(file)
    except (OSError, ValueError) as error:
        raise ChildsimError(f"{file}: this table is missing or damaged ({error}).") from None


@contextmanager
def _whole_or_nothing(folder: Path, overwrite: bool) -> Iterator[Path]:
    check_free(folder, overwrite)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with scratch_in(folder if folder.exists() else folder.parent) as scratch:
        draft = scratch / "draft"
        draft.mkdir()
        yield draft
        check_free(folder, overwrite)
        if folder.exists():
            publish(draft, folder, own_files(folder))
        else:
            draft.rename(folder)
