"""A reader for each format. All of them give `Recording`s."""

from .formats import OWN_RESULTS, plain_text_in, read_source
from .source import SUFFIXES, TRANSCRIPT_SUFFIXES, Source

__all__ = [
    "OWN_RESULTS",
    "SUFFIXES",
    "TRANSCRIPT_SUFFIXES",
    "Source",
    "plain_text_in",
    "read_source",
]
