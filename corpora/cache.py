"""Parsed corpora on disk, under a hash of the files and of the code that read them."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from .files import cache_folder
from .speech import Speech

KEPT_CORPORA = 50


def cached(contents: str, parse: Callable[[], Speech]) -> Speech:
    """A cache that is damaged or cannot be written costs time and nothing else."""
    key = hashlib.sha256(_code_digest() + contents.encode(errors="replace")).hexdigest()
    file = cache_folder() / "parsed" / f"{key}.pickle"
    with suppress(OSError):
        stored = file.read_bytes()
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            with suppress(OSError):
                file.touch()
            return pickle.loads(stored[32:])
    speech = parse()
    with suppress(OSError):
        _store(pickle.dumps(speech), file)
    return speech


def _store(data: bytes, file: Path) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # transcripts are private
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.write_bytes(hashlib.sha256(data).digest() + data)
        draft.replace(file)
    by_last_use = sorted(file.parent.glob("*.pickle"), key=lambda old: old.stat().st_mtime)
    for old in by_last_use[:-KEPT_CORPORA]:
        old.unlink()


@cache
def _code_digest() -> bytes:
    here = Path(__file__).parent
    code = sorted([*here.glob("*.py"), *here.glob("data/*.toml")])
    return hashlib.sha256(b"".join(map(Path.read_bytes, code)) + np.__version__.encode()).digest()
