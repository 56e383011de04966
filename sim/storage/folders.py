"""Putting files into a user's folder, where only childsim's own are ever replaced."""

import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

from ...errors import ChildsimError

RESULTS = Path("results")
MANIFEST = "results.json"
CONFIG = "config.toml"
CHECKPOINTS = "checkpoints"
FIGURES = "figures"
REPORT = "report.html"
DRAWN = ".drawn"  # among the figures, lists those that childsim drew
SCRATCH = ".childsim-"

# What each command may write, so that a clash is found before the work and not after it.
_COHORT = "trajectory trials words cues input design_words summary"
_LAB = "conditions published baselines precision training untouched_trials"
TABLES = {
    "run": f"{_COHORT} {_LAB} verdicts recovery comprehension acquisition mastery mastery_ages",
    "session": f"{_COHORT} {_LAB} contrasts by_item timecourse onsets gaze_samples",
    "fit": "estimates errors topics predictions",
    "power": "power trials design_words",
    "words": "words names unparsed sentences",
    "connor2009": "table1 table2 feedback_labels better_cues forgetting",
    "hastings1991": "summary verbs words failures ablations",
    "sweep": "summary effects looking curves sensitivity cells varied failures "
    "mastery_ages training speech_cues",
}
# How the files that no manifest lists show that they are childsim's.
SIGNATURES = {
    CONFIG: b"# childsim ",
    REPORT: b"<title>childsim: ",
    "fitted.toml": b"# Written by `childsim",
}


class NameTaken(ChildsimError):
    """A file of the user's stands where one of childsim's would go."""


@contextmanager
def claimed_folder(kind: str, parent: Path) -> Iterator[Path]:
    """The first free one of run, run-2, ... It is made at once, so no other command takes it."""
    with writing_to(parent):
        parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            folder = parent / (f"{kind}-{number}" if number > 1 else kind)
            with suppress(FileExistsError):
                folder.mkdir()
                break
        for other in parent.glob(f"{kind}*/"):
            _clear_scratch(other)
    try:
        yield folder
    except BaseException:
        with suppress(OSError):
            folder.rmdir()
        raise


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """A full disk raises an error that names no file."""
    try:
        yield
    except OSError as error:
        raise ChildsimError(f"Cannot write to {folder}: {error.strerror or error}.") from error


def check_writable(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.exists():
        raise ChildsimError(f"{nearest} is a link to nothing. Mend it, or choose another --out.")
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise ChildsimError(
            f"Cannot write to {folder}: {error.strerror}. Choose another --out."
        ) from None


def check_free(folder: Path, overwrite: bool, kind: str = "") -> None:
    """Refuse a folder in which results of this kind cannot be saved, or not without loss."""
    check_writable(folder)
    if not folder.exists() or not contents(folder):
        return
    if (folder / CHECKPOINTS / "study.json").is_file():
        raise ChildsimError(f"{folder} holds a sweep. Choose another --out.")
    if MANIFEST not in (own := own_files(folder)):
        raise ChildsimError(
            f"{folder} exists and holds no results of childsim's. Choose another --out."
        )
    if not overwrite:
        raise ChildsimError(
            f"{folder} holds earlier results. Choose another --out, or add --overwrite."
        )
    if kind:
        check_names(folder, usual_files(kind), own)


def contents(folder: Path) -> list[Path]:
    return [entry for entry in folder.iterdir() if not entry.name.startswith(SCRATCH)]


def usual_files(kind: str) -> list[str]:
    tables = [f"{name}.csv" for name in TABLES.get(kind, "").split()]
    return [*tables, MANIFEST, CONFIG, REPORT, f"{FIGURES}/{DRAWN}"]


def check_names(folder: Path, names: Iterable[str], own: Collection[str]) -> None:
    for name in names:
        file = folder / name
        if os.path.lexists(file.parent) and not file.parent.is_dir():
            file = file.parent
        elif not os.path.lexists(file) or (name in own and _is_plain(file)):
            continue
        raise NameTaken(f"{file} was not written by childsim, which needs its name. Move it away.")


def own_files(folder: Path) -> set[str]:
    """What childsim wrote here, by its path within the folder."""
    own = _listed_in_manifest(folder) | own_drawings(folder)
    return own | {name for name in SIGNATURES if _is_signed(folder, name)}


def own_drawings(folder: Path) -> set[str]:
    own = {REPORT} if _is_signed(folder, REPORT) else set()
    if (listing := folder / FIGURES / DRAWN).is_file():
        names = {DRAWN, *listing.read_text("utf-8", "replace").splitlines()}
        own |= {f"{FIGURES}/{f.name}" for f in listing.parent.iterdir() if f.name in names}
    return own


def files_in(draft: Path) -> list[str]:
    return [file.relative_to(draft).as_posix() for file in draft.rglob("*") if file.is_file()]


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A lock shows that it is in use, so that what a killed command left can be cleared."""
    _clear_scratch(folder)
    scratch = folder / f"{SCRATCH}{uuid4().hex}"
    try:
        with FileLock(f"{scratch}.lock"):
            scratch.mkdir()
            yield scratch
    finally:
        _remove(scratch)


def _clear_scratch(folder: Path) -> None:
    for scratch in folder.glob(f"{SCRATCH}*/"):
        with suppress(OSError), FileLock(f"{scratch}.lock", timeout=0):  # Timeout is an OSError
            _remove(scratch)


def _remove(scratch: Path) -> None:
    shutil.rmtree(scratch, ignore_errors=True)
    with suppress(OSError):
        Path(f"{scratch}.lock").unlink()


def publish(draft: Path, folder: Path, own: Collection[str]) -> None:
    """Swap the files `own` for the draft's, or on any failure leave them as they were.

    The folder itself stays, and so do its mode and links. The manifest leaves first and comes
    last, so a mixture never loads.
    """
    new = sorted(files_in(draft), key=lambda name: name == MANIFEST)
    old = sorted((n for n in own if _is_plain(folder / n)), key=lambda name: name != MANIFEST)
    check_names(folder, new, old)
    for name in set(new) & set(old):
        shutil.copymode(folder / name, draft / name)
    with scratch_in(folder) as earlier, ExitStack() as undoing:
        moves = [(folder / name, earlier / name) for name in old]
        for source, target in moves + [(draft / name, folder / name) for name in new]:
            target.parent.mkdir(exist_ok=True)
            undoing.callback(_move_back, source, target)
            shutil.move(source, target)
        undoing.pop_all()


def _move_back(source: Path, target: Path) -> None:
    if not source.exists():
        shutil.move(target, source)


def _is_plain(file: Path) -> bool:
    return file.is_file() and not file.is_symlink()


def _is_signed(folder: Path, name: str) -> bool:
    if not _is_plain(folder / name):
        return False
    with (folder / name).open("rb") as file:
        opening = file.read(1_000)
    return SIGNATURES[name] in opening if name == REPORT else opening.startswith(SIGNATURES[name])


def _listed_in_manifest(folder: Path) -> set[str]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if not {"format", "version", "kind", "speech", "finding"} <= manifest.keys():
            return set()
        listed = {MANIFEST, *manifest.get("files", ())}
        listed |= {f"{name}.csv" for name in manifest["tables"]}
        listed |= {f"{name}.parquet" for name in manifest.get("parquet", ())}
    except (AttributeError, KeyError, OSError, TypeError, ValueError):
        return set()
    return listed & {entry.name for entry in folder.iterdir()}
