"""Tells a file's format by what it holds, and hands it to that format's reader."""

import re
from pathlib import Path

from ...errors import ChildsimError, NotATranscript
from ..access.files import decode, find_header, parse_table, read_text
from ..metadata.selection import Selection
from ..metadata.speakers import is_a_label
from ..recording import Recording
from ..text.dialogue import EXPORT, attributed, numbered
from ..text.sentences import check_spaced
from . import babylm, captions, chat, elan, plain_text
from .source import BABYLM_SUFFIXES, WORKBOOK_SUFFIXES, Source

OWN_RESULTS = "is a table of childsim's own results"
_CHAT = re.compile(r"^(@UTF8|@Begin|@Participants:|\*[A-Z]{3}:\s)", re.M)
_CONLLU = re.compile(r"^1\t([^\t\n]*\t){5}[\d_]+(\t[^\t\n]*){3}$", re.M)
_PAPERWORK = re.compile(
    r"[\d_ -]*(read.?me|licen[cs]e|notes?|metadata|citation|changelog|code.?book|info)(?![a-z])",
    re.I,
)
_JSON = re.compile(r'(\[\s*)?\{\s*"')
_TEXT_SUFFIXES = (".txt", ".text", ".slt", "")


def read_source(source: Source, data: bytes, selection: Selection) -> list[Recording]:
    if source.suffix in WORKBOOK_SUFFIXES and data:
        recordings = _read_workbook(source, data, selection)
    else:
        recordings = _read_text(source, decode(data, source.path), selection)
    turns = (turn for recording in recordings for turn in recording.turns)
    check_spaced(([token.word for token in turn.tokens] for turn in turns), source.path)
    for recording in recordings:
        recording.place = recording.place or source.place
    return recordings


def _read_text(source: Source, text: str, selection: Selection) -> list[Recording]:
    """Readers are imported as needed: lxml and pandas take longer to load than a file to read."""
    file = source.path
    if not text or text.isspace():
        raise NotATranscript(f"{file} is empty.")
    match _format(text, source.suffix):
        case "xml":
            from . import talkbank

            return talkbank.read(text, file, selection)
        case "eaf":
            from . import eaf

            return eaf.read(text, file, selection)
        case "captions":
            return captions.read(text, file, selection)
        case "json":
            return captions.read_whisper(text, file, selection)
        case "babylm":
            return babylm.read(text, file, selection)
        case "chat":
            return chat.read(text, file, selection)
        case "conllu":
            from . import treebank

            return treebank.read(text, file, selection)
        case "table":
            return _read_table(text, file, selection)
        case "text":
            _check_is_speech(source, text)
            return plain_text.read(text, file, selection)
    raise NotATranscript(f"{file} has no rows of speech in a known format. {EXPORT}")


def _read_workbook(source: Source, data: bytes, selection: Selection) -> list[Recording]:
    from . import workbook

    recordings: list[Recording] = []
    skipped, causes = [], []
    for sheet, text in workbook.sheets(data, source.path):
        file = f"{source.path}, sheet {sheet!r}"
        try:
            if text is None:
                raise NotATranscript(f"{file} is hidden.")
            recordings += _read_table(text, file, selection) if text.strip(",\n") else []
        except NotATranscript as error:
            causes.append(error)
            skipped.append((f"{source.place}#{sheet}", str(error).removeprefix(file).strip(" :.")))
    if not recordings:
        raise causes[0] if causes else NotATranscript(f"{source.path} is empty.")
    recordings[0].skipped_parts = skipped
    return recordings


def plain_text_in(path: Path) -> str | None:
    """The file's text, unless it is in some other format."""
    if (suffix := path.suffix.lower()) not in _TEXT_SUFFIXES or not path.is_file():
        return None
    text = read_text(path)
    return text if _format(text, suffix) == "text" else None


def _format(text: str, suffix: str) -> str:
    start = text[:5_000].lstrip()
    if suffix == ".eaf" or "<ANNOTATION_DOCUMENT" in start:
        return "eaf"
    if suffix in (".srt", ".vtt") or captions.TIMING.search(start):
        return "captions"
    if suffix == ".json" or _JSON.match(start):
        return "json"
    if suffix == ".xml" or start.startswith(("<?xml", "<CHAT")):
        return "xml"
    if suffix in (".csv", ".tsv"):
        return "table"
    if suffix not in (".cha", ".cex") and babylm.PATH_LINE.search(text):
        return "babylm"
    if suffix in BABYLM_SUFFIXES:
        return "text"
    if suffix in (".cha", ".cex") or _CHAT.search(start):
        return "chat"
    if suffix == ".conllu" or _CONLLU.search(start):
        return "conllu"
    if elan.is_export(text) or find_header(text, _heads_a_table):
        return "table"
    return "text" if suffix in _TEXT_SUFFIXES else ""


def _heads_a_table(names: list[str]) -> bool:
    from . import childes_db, spreadsheet

    return childes_db.is_header(names) or spreadsheet.is_header(names) or _is_datavyus(names)


def _is_datavyus(names: list[str]) -> bool:
    return any(name.endswith("_ordinal") and f"{name[:-7]}onset" in names for name in names)


def _check_is_speech(source: Source, text: str) -> None:
    if (
        source.suffix in BABYLM_SUFFIXES
        and not source.named
        and "childes" not in source.name.lower()
    ):
        raise NotATranscript(f"{source.path} is a part of BabyLM that is not from CHILDES.")
    if not source.named and _PAPERWORK.match(source.name):
        raise NotATranscript(f"{source.path} is not taken for speech, because of its name.")
    if source.among_transcripts and not any(
        is_a_label(line.speaker.code) for line in attributed(numbered(text))
    ):
        raise NotATranscript(
            f"{source.path} lies among transcripts and names no speaker. "
            "If it is speech, give its own path too."
        )


def _read_table(text: str, file: str, selection: Selection) -> list[Recording]:
    from . import childes_db, spreadsheet

    if elan.is_export(text):
        return elan.read(text, file, selection)
    for reader in (childes_db, spreadsheet):
        if find_header(text, reader.is_header):
            table = parse_table(text, file, reader.is_header, spreadsheet.NEEDS)
            if table.empty:
                raise NotATranscript(f"{file} has a header and no rows.")
            if "speech" in table and table["speech"].isin(["real", "synthetic"]).all():
                raise NotATranscript(f"{file} {OWN_RESULTS}.")
            return reader.read(table, file, selection)
    if find_header(text, _is_datavyus):
        raise ChildsimError(
            f"{file} is Datavyu's export, whose codes differ from lab to lab. Name the column of "
            "speech 'utterance' and that of who speaks 'speaker', with roles such as MOT and CHI."
        )
    raise NotATranscript(f"{file} has no header row with the columns {spreadsheet.NEEDS}. {EXPORT}")
