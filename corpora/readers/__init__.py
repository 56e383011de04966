"""A reader for each format. All of them give `Recording`s."""

from .formats import plain_text_in, read_source
from .plain_text import turns, without_asides
from .source import Source

__all__ = ["Source", "plain_text_in", "read_source", "turns", "without_asides"]
