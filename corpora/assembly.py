"""Reads each source, and makes one body of speech of them all."""

from . import chat, talkbank, childes_db
from .files import parse_table, decode
from .packing import pack


def assemble(sources, selection):
    recordings = []
    for s in sources:
        if s.name.endswith(".csv"):
            recordings += childes_db.read(
                parse_table(decode(s.read(), s.path), s.path, childes_db.is_header, "gloss"),
                s.path,
                selection,
            )
        else:
            recordings += (talkbank if s.name.endswith(".xml") else chat).read(
                s.read(), s.path, selection
            )
    recordings = sorted((r for r in recordings if r.turns), key=lambda r: (r.age < 0, r.age))
    return pack(recordings, [s.path for s in sources])
