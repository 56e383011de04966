"""From many files to one body of speech: finding, reading, linking, repeats and the cache."""

from .assembling import assemble
from .cache import cached
from .repeats import without
from .sources import find_sources

__all__ = ["assemble", "cached", "find_sources", "without"]
