"""Parsed corpora on disk, under a hash of the files and of the code that read them.

A file is a checksum, a table of sizes, a pickle and then its arrays. These are mapped, not read,
so an array takes memory only once it is used.
"""

import hashlib
import mmap
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import numpy as np

from ..access.files import cache_folder
from ..speech import Speech

KEPT_CORPORA = 50
KEPT_BYTES = 4_000_000_000
_CHECKSUM_BYTES = 4
_ALIGNMENT = 64


def cached(contents: str, parse: Callable[[], Speech]) -> Speech:
    """A cache that is damaged or cannot be written costs time and nothing else."""
    key = hashlib.sha256(_code_digest() + contents.encode(errors="replace")).hexdigest()
    file = cache_folder() / "parsed" / f"{key}.pickle"
    if stored := _open(file):
        return stored
    speech = parse()
    with suppress(OSError):
        _store(speech, file)
    return _open(file) or speech


def _open(file: Path) -> Speech | None:
    try:
        with file.open("rb") as stored:
            if stored.read(_CHECKSUM_BYTES) != _checksum(stored):
                return None
            stored.seek(_CHECKSUM_BYTES)
            sizes, start = pickle.load(stored), stored.tell()
            mapped = memoryview(mmap.mmap(stored.fileno(), 0, access=mmap.ACCESS_COPY))
    except OSError:
        return None
    with suppress(OSError):
        file.touch()
    parts = []
    for size in sizes:
        start += -start % _ALIGNMENT
        parts.append(mapped[start : start + size])
        start += size
    return pickle.loads(parts[0], buffers=parts[1:])


def _checksum(file: BinaryIO) -> bytes:
    checksum = 1
    for block in iter(partial(file.read, 1 << 20), b""):
        checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(_CHECKSUM_BYTES)


def _store(speech: Speech, file: Path) -> None:
    arrays: list[pickle.PickleBuffer] = []
    pickled = pickle.dumps(speech, protocol=5, buffer_callback=arrays.append)
    parts = [memoryview(pickled), *(array.raw() for array in arrays)]
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # transcripts are private
    with TemporaryDirectory(dir=file.parent) as folder:
        with (draft := Path(folder, file.name)).open("w+b") as stored:
            stored.write(bytes(_CHECKSUM_BYTES) + pickle.dumps(list(map(len, parts))))
            for part in parts:
                stored.write(bytes(-stored.tell() % _ALIGNMENT))
                stored.write(part)
            stored.seek(_CHECKSUM_BYTES)
            checksum = _checksum(stored)
            stored.seek(0)
            stored.write(checksum)
        draft.replace(file)
    _prune(file.parent)


def _prune(folder: Path) -> None:
    held = 0
    latest_first = sorted(folder.glob("*.pickle"), key=lambda file: -file.stat().st_mtime)
    for newer, file in enumerate(latest_first):
        held += file.stat().st_size
        if newer >= KEPT_CORPORA or (newer and held > KEPT_BYTES):
            file.unlink()


@cache
def _code_digest() -> bytes:
    package = Path(__file__).parents[1]
    code = sorted([*package.rglob("*.py"), *package.glob("data/*.toml")])
    return hashlib.sha256(b"".join(map(Path.read_bytes, code)) + np.__version__.encode()).digest()
