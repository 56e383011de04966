"""From paths to `Speech`: the way in to every format."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from ..errors import ChildsimError
from .assembly import assemble, cached, find_sources
from .selection import Selection
from .speech import Speech

EVERY_ADULT = Selection()


def load(paths: Sequence[str | Path], selection: Selection = EVERY_ADULT) -> Speech:
    """Speech to learn from, out of files, folders, zips and fetched corpora of any format."""
    speech = read(paths, selection)
    if speech.unusable:
        raise ChildsimError(speech.unusable)
    return speech


def read(
    paths: Sequence[str | Path], selection: Selection = EVERY_ADULT, *, details: bool = False
) -> Speech:
    """As `load`, but speech that lacks tags is returned, not refused."""
    if not paths:
        raise ChildsimError("No corpus was given.")
    with ExitStack() as open_zips:
        sources = find_sources([paths] if isinstance(paths, str | Path) else paths, open_zips)
        contents = [(one.name, one.digest, one.named, one.among_transcripts) for one in sources]
        has_tagger = find_spec("HanTa") is not None
        speech = cached(
            repr((contents, selection, has_tagger)), lambda: assemble(sources, selection)
        )
    return speech if details else replace(speech, details=None)
