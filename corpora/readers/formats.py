"""Tells a file's format by what it holds, and hands it to that format's reader."""

import re
from pathlib import Path, PurePath

from ...errors import NotATranscript
from ..files import decode, find_header, parse_table, read_text
from ..recording import Recording
from ..selection import Selection
from . import chat, plain_text
from .source import Source

_CHAT = re.compile(r"^(@UTF8|@Begin|@Participants:|\*[A-Z]{3}:\s)", re.M)
_CONLLU = re.compile(r"^1\t([^\t\n]*\t){5}[\d_]+(\t[^\t\n]*){3}$", re.M)
_PAPERWORK = re.compile(
    r"[\d_ -]*(read.?me|licen[cs]e|notes?|metadata|citation|changelog|code.?book|info)(?![a-z])",
    re.I,
)
_TEXT_SUFFIXES = (".txt", ".text", "")


def read_source(source: Source, selection: Selection) -> list[Recording]:
    """Readers are imported as needed: lxml and pandas take longer to load than a file to read."""
    file = source.path
    text = decode(source.read(), file)
    if not text or text.isspace():
        raise NotATranscript(f"{file} is empty.")
    match _format(text, PurePath(source.name).suffix.lower()):
        case "xml":
            from . import talkbank

            return talkbank.read(text, file, selection)
        case "chat":
            return chat.read(text, file, selection)
        case "conllu":
            from . import treebank

            return treebank.read(text, file, selection)
        case "table":
            return _read_table(text, file, selection)
        case "text":
            _check_not_paperwork(source, text)
            return plain_text.read(text, file, selection)
    raise NotATranscript(f"{file} has no rows of speech in a known format.")


def plain_text_in(path: Path) -> str | None:
    """The file's text, unless it is in some other format."""
    if (suffix := path.suffix.lower()) not in _TEXT_SUFFIXES or not path.is_file():
        return None
    text = read_text(path)
    return text if _format(text, suffix) == "text" else None


def _format(text: str, suffix: str) -> str:
    start = text[:5_000].lstrip()
    if suffix == ".xml" or start.startswith(("<?xml", "<CHAT")):
        return "xml"
    if suffix in (".csv", ".tsv"):
        return "table"
    if suffix in (".cha", ".cex") or _CHAT.search(start):
        return "chat"
    if suffix == ".conllu" or _CONLLU.search(start):
        return "conllu"
    if find_header(text, _heads_a_table):
        return "table"
    return "text" if suffix in _TEXT_SUFFIXES else ""


def _heads_a_table(names: list[str]) -> bool:
    from . import childes_db, columns, spreadsheet

    is_dialogue = columns.for_speech(names) and columns.for_speakers(names)
    return bool(is_dialogue) or childes_db.is_header(names) or spreadsheet.is_header(names)


def _check_not_paperwork(source: Source, text: str) -> None:
    if not source.named and _PAPERWORK.match(source.name):
        raise NotATranscript(f"{source.path} is not taken for speech, because of its name.")
    if source.among_transcripts and not plain_text.names_a_speaker(text):
        raise NotATranscript(
            f"{source.path} lies among transcripts and names no speaker. "
            "If it is speech, give its own path too."
        )


def _read_table(text: str, file: str, selection: Selection) -> list[Recording]:
    from . import childes_db, spreadsheet

    for reader in (childes_db, spreadsheet):
        if find_header(text, reader.is_header):
            table = parse_table(text, file, reader.is_header, spreadsheet.NEEDS)
            if table.empty:
                raise NotATranscript(f"{file} has a header and no rows.")
            return reader.read(table, file, selection)
    raise NotATranscript(f"{file} has no header row with the columns {spreadsheet.NEEDS}.")
