"""The transcript files that paths stand for: files, folders, zips and fetched corpora."""

import hashlib
import json
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from ...errors import ChildsimError, suggestion
from ..access.fetching import downloads, fetched_folder
from ..access.files import check_size, read_bytes
from ..access.zips import Zips, check_expansion
from ..corpus import UNKNOWN_AGE
from ..metadata.ages import in_file_name
from ..metadata.selection import Selection
from ..readers import OWN_RESULTS, SUFFIXES, TRANSCRIPT_SUFFIXES, Source

EXCLUDED = "was excluded"
_MANIFEST = "results.json"


@dataclass
class Found:
    sources: list[Source] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # a place, and why
    digests: set[str] = field(default_factory=set)  # of the files on disk

    @property
    def key(self) -> str:
        """All that a reading depends on. It stays the same when the corpus is moved."""
        files = [(s.place, s.checksum, s.named, s.among_transcripts) for s in self.sources]
        return repr((files, self.skipped, sorted(self.digests)))


def find_sources(paths: Sequence[str | Path], selection: Selection) -> Found:
    """In an order that depends only on the files' own names and contents."""
    found, unmatched = Found(), set(selection.exclude)
    with closing(Zips()) as zips:
        for given in paths:
            files = list(_listed(_resolve(given), zips, selection))
            results = _result_tables(files, zips)
            readable = []
            for file in files:
                unmatched -= (patterns := selection.excluding(file.place, file.path))
                if reason := EXCLUDED if patterns else _why_not(file, results):
                    found.skipped.append((file.place, reason))
                else:
                    readable.append(file)
            if not readable and not any(selection.excluding(f.place, f.path) for f in files):
                raise ChildsimError(_why_none(given, results))
            among = any(file.suffix in TRANSCRIPT_SUFFIXES for file in readable)
            found.sources += [_checked(file, among, found.digests) for file in readable]
            for archive in {file.file for file in readable if file.member}:
                sizes = [file.size for file in readable if file.file == archive]
                check_expansion(str(archive), archive.stat().st_size, sizes)
                with archive.open("rb") as data:
                    found.digests.add(hashlib.file_digest(data, "sha256").hexdigest())
    if unmatched:
        raise ChildsimError(f"No file's path matches '{min(unmatched)}', which was to be excluded.")
    if not found.sources:
        raise ChildsimError("Every transcript was excluded.")
    found.sources.sort(key=_order)
    found.skipped = sorted(set(found.skipped))
    return found


def contents(source: Source, zips: Zips) -> bytes:
    return zips.read(source.file, source.member) if source.member else read_bytes(source.file)


def _order(source: Source) -> tuple[list[str], str, int, bool, bool, str]:
    name, named = source.name, source.named
    return _natural(name), name, source.checksum, not named, source.among_transcripts, source.place


def _natural(name: str) -> list[str]:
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


def _listed(path: Path, zips: Zips, selection: Selection) -> Iterator[Source]:
    whole = Path(os.path.abspath(path))  # noqa: PTH100, as resolving would rename a link
    if path.is_dir():
        files = [(file, Path(whole.name, file.relative_to(path))) for file in _walk(path)]
    else:
        # A file that is named by an age lies in its child's folder.
        folder = "" if in_file_name(path.name) == UNKNOWN_AGE else whole.parent.name
        files = [(path, Path(folder, path.name))]
    for file, place in files:
        source = Source(file, "", place.as_posix(), named=file == path)
        if source.suffix == ".zip" and not selection.excluding(source.place, source.path):
            yield from _zipped(file, place, zips)
        else:
            yield source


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
        yield from (Path(folder, name) for name in sorted(names) if not _is_hidden(name))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX")) and name != ".."


def _zipped(file: Path, place: Path, zips: Zips) -> Iterator[Source]:
    """A zip stands for a folder of its name, unless all that it holds is in one of its own."""
    members = [
        member
        for member in zips.members(file)
        if not member.filename.endswith("/")
        and not any(map(_is_hidden, PurePosixPath(member.filename).parts))
    ]
    tops = {member.filename.partition("/")[:2] for member in members}
    folder = place.parent if tops == {(place.stem, "/")} else place.with_suffix("")
    for member in members:
        inside = (folder / member.filename.lstrip("/")).as_posix()
        yield Source(file, member.filename, inside, False, member.file_size, member.CRC)


def _why_not(file: Source, results: set[str]) -> str:
    if file.member and file.suffix == ".zip":
        raise ChildsimError(f"{file.path} is a zip inside a zip. Unpack the outer one first.")
    if file.path in results:
        return OWN_RESULTS
    return "" if file.named or file.suffix in SUFFIXES else "is not of a kind that can be read"


def _why_none(given: str | Path, results: set[str]) -> str:
    if results:
        return f"{given} holds childsim's own results, not speech."
    return f"{given} holds no transcripts ({', '.join(SUFFIXES)})."


def _result_tables(files: list[Source], zips: Zips) -> set[str]:
    """The paths of the tables that a manifest of childsim's results lists."""
    beside = [
        Source(file.file.with_name(_MANIFEST), "", _MANIFEST, False) for file in files if file.named
    ]
    tables = set()
    for manifest in files + beside:
        if manifest.name == _MANIFEST and (manifest.member or manifest.file.is_file()):
            with suppress(ChildsimError, ValueError, TypeError, LookupError, RecursionError):
                listed = json.loads(contents(manifest, zips))
                names = [*listed["tables"], *listed["parquet"]] if listed["kind"] else []
                tables |= {f"{manifest.path.removesuffix(_MANIFEST)}{name}.csv" for name in names}
                own = (manifest.path, manifest.path.removesuffix(_MANIFEST) + "checkpoints")
                tables |= {file.path for file in files if names and file.path.startswith(own)}
    return tables & {file.path for file in files}


def _checked(source: Source, among_transcripts: bool, digests: set[str]) -> Source:
    """A zip declares its members' sizes and checksums, so that none is unpacked here."""
    if source.member:
        check_size(source.size, source.path)
        return replace(source, among_transcripts=among_transcripts)
    if not source.file.is_file():
        raise ChildsimError(f"Cannot read {source.file}: it is not an ordinary file.")
    data = read_bytes(source.file)
    digests.add(hashlib.sha256(data).hexdigest())
    return replace(
        source, size=len(data), checksum=zlib.crc32(data), among_transcripts=among_transcripts
    )
