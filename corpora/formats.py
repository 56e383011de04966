"""Tells a file's format by what it holds, and hands it to that format's reader."""

import re
from pathlib import PurePath

from . import chat, plain_text
from .errors import NotATranscript
from .files import decode, find_header, parse_table
from .recording import Recording
from .selection import Selection
from .sources import Source

_CHAT = re.compile(r"^(@UTF8|@Begin|@Participants:|\*[A-Z]{3}:\s)", re.M)
_CONLLU = re.compile(r"^1\t([^\t\n]*\t){5}[\d_]+(\t[^\t\n]*){3}$", re.M)
_PAPERWORK = re.compile(r"0?(read.?me|licen[cs]e|notes?|metadata|citation|changelog)\b", re.I)


def read_source(source: Source, selection: Selection) -> list[Recording]:
    """Readers are imported as needed: lxml and pandas take longer to load than a file to read."""
    file, suffix = source.path, PurePath(source.name).suffix.lower()
    text = decode(source.read(), file)
    start = text[:5_000].lstrip()
    if not start and not text.strip():
        raise NotATranscript(f"{file} is empty.")
    if suffix == ".xml" or start.startswith(("<?xml", "<CHAT")):
        from . import talkbank

        return talkbank.read(text, file, selection)
    is_table = suffix in (".csv", ".tsv")
    if suffix in (".cha", ".cex") or (not is_table and _CHAT.search(start)):
        return chat.read(text, file, selection)
    if suffix == ".conllu" or (not is_table and _CONLLU.search(start)):
        from . import dependencies

        return dependencies.read(text, file, selection)
    if recordings := _read_table(text, file, selection, is_table):
        return recordings
    if suffix not in (".txt", ".text", ""):
        raise NotATranscript(f"{file} has no rows of speech in a known format.")
    if not source.named and _PAPERWORK.match(source.name):
        raise NotATranscript(f"{file} is not taken for speech, because of its name.")
    return plain_text.read(text, file, selection)


def _read_table(text: str, file: str, selection: Selection, must_be: bool) -> list[Recording]:
    from . import childes_db, spreadsheet

    for reader in (childes_db, spreadsheet):
        if find_header(text, reader.is_header):
            table = parse_table(text, file, reader.is_header, spreadsheet.NEEDS)
            if table.empty:
                raise NotATranscript(f"{file} has a header and no rows.")
            return reader.read(table, file, selection)
    if must_be:
        raise NotATranscript(f"{file} has no header row with the columns {spreadsheet.NEEDS}.")
    return []
