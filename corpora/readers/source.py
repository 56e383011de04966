"""One file, as it is handed to a reader."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    path: str  # for messages only
    name: str
    read: Callable[[], bytes]
    digest: str
    named: bool  # by the user, not just found in a folder or a zip
    among_transcripts: bool = False  # its folder or zip holds CHAT, XML or CoNLL-U
