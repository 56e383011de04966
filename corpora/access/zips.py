"""Zips, which may not unpack without bound."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ...errors import ChildsimError
from .files import check_size

MAX_ZIP_BYTES = 4_000_000_000
MAX_ZIP_FILES = 100_000
MAX_ZIP_RATIO = 200  # transcripts shrink about twentyfold at the most
ZIP_ERRORS = (BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


class Zips:
    """Keeps the latest zips open, since listing a large one takes longer than reading a member."""

    MOST_OPEN = 64

    def __init__(self) -> None:
        self._open: dict[Path, ZipFile] = {}

    def members(self, path: Path) -> list[ZipInfo]:
        return self._archive(path).infolist()

    def read(self, path: Path, name: str) -> bytes:
        archive, place = self._archive(path), f"{path}/{name}"
        member = archive.getinfo(name)
        check_size(member.file_size, place)
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ChildsimError(f"{place} is compressed in an unusual way. Unpack the zip first.")
        try:
            with archive.open(member) as file:
                return file.read(member.file_size)  # never more than was declared and checked
        except ZIP_ERRORS as error:
            cause = "it needs a password" if member.flag_bits & 1 else error
            raise ChildsimError(f"Cannot read {place}: {cause}.") from None

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()

    def _archive(self, path: Path) -> ZipFile:
        if path not in self._open:
            if len(self._open) == self.MOST_OPEN:
                self.close()
            try:
                self._open[path] = ZipFile(path)
            except ZIP_ERRORS as error:
                raise ChildsimError(f"Cannot read the zip {path}: {error}.") from None
        return self._open[path]


def check_expansion(name: str, packed: int, sizes: Sequence[int]) -> None:
    if len(sizes) > MAX_ZIP_FILES:
        raise ChildsimError(f"{name} is over the limit of {MAX_ZIP_FILES:,} files in a zip.")
    if sum(sizes) > min(MAX_ZIP_BYTES, max(MAX_ZIP_RATIO * packed, 20_000_000)):
        raise ChildsimError(
            f"{name} would unpack to {sum(sizes) // 10**6:,} MB, over the limit of "
            f"{MAX_ZIP_BYTES // 10**9} GB or {MAX_ZIP_RATIO} times its own size."
        )
