"""The transcript files that paths stand for: files, folders, zips and fetched corpora."""

import hashlib
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from ...errors import ChildsimError, suggestion
from ..fetching import downloads, fetched_folder
from ..files import check_size, read_bytes
from ..readers import Source

TRANSCRIPT_SUFFIXES = (".cha", ".cex", ".xml", ".conllu")
SUFFIXES = (*TRANSCRIPT_SUFFIXES, ".csv", ".tsv", ".txt")
MAX_ZIP_BYTES = 4_000_000_000
MAX_ZIP_FILES = 100_000
MAX_ZIP_RATIO = 200  # transcripts shrink about twentyfold at the most
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


def find_sources(paths: Sequence[str | Path], open_zips: ExitStack) -> list[Source]:
    """In an order that depends only on the files' own names and contents."""
    sources = []
    for path in paths:
        found = list(_sources(_resolve(path), open_zips, named=True))
        if not found:
            raise ChildsimError(f"{path} holds no transcripts ({', '.join(SUFFIXES)}).")
        among = any(source.name.lower().endswith(TRANSCRIPT_SUFFIXES) for source in found)
        sources += [replace(source, among_transcripts=among) for source in found]
    return sorted(sources, key=_order)


def _order(source: Source) -> tuple[list[str], str, str, bool, bool]:
    name = source.name
    return natural(name), name, source.digest, not source.named, source.among_transcripts


def natural(name: str) -> list[str]:
    """A sort key that puts eve2 before eve10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]


def _resolve(given: str | Path) -> Path:
    path = Path(os.path.expanduser(given))  # noqa: PTH111, as Path raises on an unknown ~user
    if str(given) and os.path.exists(path):  # noqa: PTH110, as Path raises on a long name
        return path
    name, *inside = path.parts or ("",)
    if name in downloads() and not fetched_folder(name).is_dir():
        raise ChildsimError(f"{name} is not here yet. Run: childsim corpus fetch {name}")
    if name in downloads() and fetched_folder(name).joinpath(*inside).exists():
        return fetched_folder(name).joinpath(*inside)
    hint = "" if inside else suggestion(name, downloads())
    raise ChildsimError(f"No such file or folder: {given}.{hint}")


def _sources(path: Path, open_zips: ExitStack, named: bool) -> Iterator[Source]:
    if path.is_dir():
        for file in _walk(path):
            yield from _sources(file, open_zips, named=False)
    elif path.suffix.lower() == ".zip":
        yield from _zipped(path, open_zips)
    elif not path.is_file():
        raise ChildsimError(f"Cannot read {path}: it is not an ordinary file.")
    else:
        yield _source(str(path), path.name, partial(read_bytes, path), named)


def _walk(root: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise ChildsimError(f"Cannot read {error.filename}: {error.strerror}.")

    seen = set()
    for folder, folders, names in os.walk(root, onerror=refuse, followlinks=True):
        seen.add(Path(folder).resolve())
        folders[:] = [
            name
            for name in sorted(folders)
            if not _is_hidden(name) and Path(folder, name).resolve() not in seen
        ]
        for name in sorted(names):
            if name.lower().endswith((*SUFFIXES, ".zip")) and not _is_hidden(name):
                yield Path(folder, name)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX")) and name != ".."


def _source(path: str, name: str, read: Callable[[], bytes], named: bool) -> Source:
    return Source(path, name, read, hashlib.sha256(read()).hexdigest(), named)


def _zipped(path: Path, open_zips: ExitStack) -> Iterator[Source]:
    try:
        archive = open_zips.enter_context(zipfile.ZipFile(path))
    except _ZIP_ERRORS as error:
        raise ChildsimError(f"Cannot read the zip {path}: {error}.") from None
    members = [
        member
        for member in archive.infolist()
        if member.filename.lower().endswith((*SUFFIXES, ".zip"))
        and not any(map(_is_hidden, PurePosixPath(member.filename).parts))
    ]
    _check_expansion(path, members)
    for member in members:
        place = f"{path}/{member.filename}"
        if member.filename.lower().endswith(".zip"):
            raise ChildsimError(f"{place} is a zip inside a zip. Unpack the outer one first.")
        check_size(member.file_size, place)
        read = partial(_read_member, archive, member, place)
        yield _source(place, PurePosixPath(member.filename).name, read, named=False)


def _check_expansion(path: Path, members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_ZIP_FILES:
        raise ChildsimError(f"{path} is over the limit of {MAX_ZIP_FILES:,} files in a zip.")
    limit = min(MAX_ZIP_BYTES, max(MAX_ZIP_RATIO * path.stat().st_size, 20_000_000))
    if (size := sum(member.file_size for member in members)) > limit:
        raise ChildsimError(
            f"{path} would unpack to {size // 10**6:,} MB, over the limit of "
            f"{MAX_ZIP_BYTES // 10**9} GB or {MAX_ZIP_RATIO} times its own size."
        )


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, place: str) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ChildsimError(f"{place} is compressed in an unusual way. Unpack the zip first.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)  # never more than was declared and checked
    except _ZIP_ERRORS as error:
        cause = "it needs a password" if member.flag_bits & 1 else error
        raise ChildsimError(f"Cannot read {place}: {cause}.") from None
