"""A sweep's folder. Each file is written under another name and then renamed."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile

from filelock import FileLock

from ...errors import ChildsimError
from ..storage.folders import (
    CHECKPOINTS,
    MANIFEST,
    check_names,
    check_writable,
    contents,
    files_in,
    own_files,
    publish,
    usual_files,
)
from .batch import Failure, Part, unpack
from .plan import Batch

STUDY = "study.toml"
LARGE_TABLES = (
    "trajectory trials words cues recovery input design_words outcomes cell_notes mastery "
    "untouched_trajectory untouched_trials"
)


class SweepFolder:
    def __init__(self, path: Path, identity: Mapping[str, str]) -> None:
        self.path, self.identity = path, identity
        self.checkpoints = path / CHECKPOINTS
        self.label = self.checkpoints / "study.json"
        self.listing = self.checkpoints / "published.txt"

    def check(self) -> None:
        """Refuse a folder that holds anything but this very study."""
        if not self.path.exists():
            return
        taken = not self.path.is_dir() or any(e != self.checkpoints for e in contents(self.path))
        if not self.label.exists():
            if taken or (self._holds_other_checkpoints() and not self.label.exists()):
                raise ChildsimError(
                    f"{self.path} exists and holds no sweep to resume. Choose another --out."
                )
            return
        try:
            theirs = dict(json.loads(self.label.read_bytes()))
        except (TypeError, ValueError):
            raise ChildsimError(f"{self.label} is damaged. Choose another --out.") from None
        for name, value in self.identity.items():
            if theirs.get(name) != value:
                raise ChildsimError(
                    f"{self.path} holds runs from a different {name}. "
                    "Choose another --out, or delete the folder."
                )

    def claim(self, csv: bool) -> None:
        self.check()
        check_writable(self.path)
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        if not self.label.exists():
            with self._lock():
                self.check()
                self._write(self.label, json.dumps(self.identity, indent=2).encode())
        self.check()
        endings = ("parquet", "csv") if csv or self.has_csv() else ("parquet",)
        large = [f"{name}.{ending}" for name in LARGE_TABLES.split() for ending in endings]
        with self._lock():
            check_names(self.path, [*usual_files("sweep"), *large, STUDY], self._own_files())

    def has_csv(self) -> bool:
        return "trajectory.csv" in self._own_files()

    def has(self, batch: Batch) -> bool:
        return self._part(batch).exists()

    def failure(self, batch: Batch) -> str | None:
        """Why it failed when last tried, unless it has succeeded since."""
        with suppress(FileNotFoundError):
            cause = self._part(batch).with_suffix(".failed").read_text("utf-8")
            return None if self.has(batch) else cause
        return None

    def forget_failure(self, batch: Batch) -> None:
        self._part(batch).with_suffix(".failed").unlink(missing_ok=True)

    def keep(self, batch: Batch, answer: bytes | Failure) -> None:
        if isinstance(answer, Failure):
            cause = answer.cause.encode(errors="replace")
            self._write(self._part(batch).with_suffix(".failed"), cause)
        else:
            self._write(self._part(batch), answer)

    def read(self, batch: Batch) -> Part:
        file = self._part(batch)
        try:
            return unpack(file.read_bytes())
        except (BadZipFile, EOFError, KeyError, NotImplementedError, ValueError):
            file.unlink()
            raise ChildsimError(
                f"{file} was damaged, and is removed. The same command computes it again."
            ) from None

    @contextmanager
    def publishing(self) -> Iterator[Path]:
        """A draft whose files replace the folder's. Without its manifest, nothing loads it."""
        draft = self.checkpoints / "draft"
        with self._lock():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                yield draft
                self._replace_with(draft)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            for leftover in self.checkpoints.glob("*.tmp"):
                if leftover.with_suffix("").with_suffix("").exists():
                    leftover.unlink(missing_ok=True)

    def _replace_with(self, draft: Path) -> None:
        """The files are listed before they move, so that they are known after a kill."""
        own, new = self._own_files(), files_in(draft)
        check_names(self.path, new, own)
        self._write(self.listing, "\n".join(sorted({*own, *new})).encode())
        publish(draft, self.path, own)
        self._write(self.listing, "\n".join(new).encode())

    def _own_files(self) -> set[str]:
        own = own_files(self.path)
        if self.listing.exists():
            return own | set(self.listing.read_text("utf-8").splitlines())
        return own | {STUDY} if MANIFEST in own else own

    def _holds_other_checkpoints(self) -> bool:
        starting = ("lock", self.label.name)
        return any(not file.name.startswith(starting) for file in self.checkpoints.glob("*"))

    def _part(self, batch: Batch) -> Path:
        return self.checkpoints / f"{batch.name}.zip"

    def _lock(self) -> FileLock:
        return FileLock(self.checkpoints / "lock")

    def _write(self, target: Path, content: bytes) -> None:
        draft = target.with_name(f"{target.name}.{uuid4().hex}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except FileNotFoundError:
            if not target.exists():  # else another sweep got there first, and tidied up
                raise
        finally:
            draft.unlink(missing_ok=True)
