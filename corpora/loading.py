"""From paths to `Speech`: the way in to every format."""

from collections.abc import Sequence
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

from ..errors import ChildsimError
from .cache import cached
from .selection import Selection
from .sources import Source, find_sources
from .speech import Speech

EVERY_ADULT = Selection()


def load(paths: Sequence[str | Path], selection: Selection = EVERY_ADULT) -> Speech:
    """Speech to learn from, out of files, folders, zips and fetched corpora of any format."""
    speech = read(paths, selection)
    if speech.unusable:
        raise ChildsimError(speech.unusable)
    return speech


def read(paths: Sequence[str | Path], selection: Selection = EVERY_ADULT) -> Speech:
    """As `load`, but speech that lacks tags is returned to be looked at, not refused."""
    if not paths:
        raise ChildsimError("No corpus was given.")
    with ExitStack() as open_zips:
        sources = find_sources([paths] if isinstance(paths, str | Path) else paths, open_zips)
        contents = [(one.name, one.digest, one.named, one.among_transcripts) for one in sources]
        has_tagger = find_spec("HanTa") is not None
        return cached(repr((contents, selection, has_tagger)), lambda: _parse(sources, selection))


def _parse(sources: list[Source], selection: Selection) -> Speech:
    from .assembly import assemble  # a cached corpus opens without the readers' libraries

    return assemble(sources, selection)
