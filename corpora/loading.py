"""From paths to `Speech`: the way in to every format."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from ..errors import ChildsimError
from .access.progress import watcher
from .assembly import assemble, cached, find_sources
from .metadata.selection import Selection
from .speech import Speech

EVERY_ADULT = Selection()


def load(paths: Sequence[str | Path], selection: Selection = EVERY_ADULT) -> Speech:
    """As `read`, for learners that need tags: speech with too few of them is refused."""
    speech = read(paths, selection)
    if speech.unusable:
        raise ChildsimError(speech.unusable)
    return speech


def read(
    paths: Sequence[str | Path], selection: Selection = EVERY_ADULT, *, details: bool = False
) -> Speech:
    """The speech in files, folders, zips and fetched corpora of any format, tagged or not."""
    if not paths:
        raise ChildsimError("No corpus was given.")
    found = find_sources([paths] if isinstance(paths, str | Path) else paths, selection)
    has_tagger = find_spec("HanTa") is not None
    speech = cached(repr((found.key, selection, has_tagger)), lambda: assemble(found, selection))
    watcher().finish(speech.private_notes)
    return speech if details else replace(speech, details=None)
