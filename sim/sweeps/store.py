"""A sweep's folder. Whatever appears in it appears whole, by renaming a finished draft."""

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
from ..results import CHECKPOINTS, MANIFEST, drawn_figures
from .batch import Failure, Part, unpack
from .plan import Batch


class SweepFolder:
    def __init__(self, path: Path, identity: Mapping[str, str]) -> None:
        self.path, self.identity = path, identity
        self.checkpoints = path / CHECKPOINTS
        self.label = self.checkpoints / "study.json"

    def check(self) -> None:
        """Refuse a folder that holds anything but this very study."""
        if not self.path.exists():
            return
        taken = not self.path.is_dir() or any(e != self.checkpoints for e in self.path.iterdir())
        if not self.label.exists():
            if taken or any(self.checkpoints.glob("*.zip")):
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

    def claim(self) -> None:
        self.check()
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        if not self.label.exists():
            with self._lock():
                self.check()
                self._write(self.label, json.dumps(self.identity, indent=2).encode())
        self.check()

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
            for scrap in self.checkpoints.glob("*.tmp"):
                if scrap.with_suffix("").with_suffix("").exists():
                    scrap.unlink(missing_ok=True)

    def _replace_with(self, draft: Path) -> None:
        (self.path / MANIFEST).unlink(missing_ok=True)
        for figure in drawn_figures(self.path):
            figure.unlink()
        for entry in sorted(draft.rglob("*"), key=lambda entry: (entry.name == MANIFEST, entry)):
            target = self.path / entry.relative_to(draft)
            if entry.is_dir():
                target.mkdir(exist_ok=True)
            else:
                entry.replace(target)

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
