"""ELAN's tab-delimited export: a tier, its participant, times and an annotation a row."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from ...errors import ChildsimError, NotATranscript
from ..access.files import SEPARATORS, column_name, find_header, table_rows
from ..corpus import UNKNOWN_AGE
from ..metadata.selection import Selection
from ..metadata.speakers import ADULT, UNIDENTIFIED, Speaker, is_a_role, labelled
from ..recording import Recording
from ..text.dialogue import Line
from . import columns, plain_text, times

FORMAT = "ELAN"
_TIME_HEADING = re.compile(r"(begin_time|end_time|duration)(_|$)")
_WORDS_OF_A_SPEECH_TIER = re.compile(r"tx|txt|ortho?|trans|default|spch|tier|main")
_NOTATION = re.compile(r"(.+?)_(hh_mm_ss_ms|ss_msec|msec|pal|ntsc)")
_ADDRESSEES = re.compile(r"(?<![a-z])(xds|addressee)(?![a-z])", re.I)
_FILE = re.compile(r".*\.eaf", re.I)
_SAMPLED_LINES = 20
_LEAST_COLUMNS = 4


class Annotation(NamedTuple):
    line: int
    tier: str
    participant: str
    onset: str
    offset: str
    text: str
    file: str  # where several were exported together


def is_export(text: str) -> bool:
    return bool(_header(text) or _layout(text))


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    return recordings(
        _headed(text, file) if _header(text) else _headless(text, file), file, selection
    )


def recordings(
    annotations: Iterable[Annotation], file: str, selection: Selection
) -> list[Recording]:
    by_file: dict[str, list[Annotation]] = {}
    for annotation in annotations:
        by_file.setdefault(annotation.file, []).append(annotation)
    if not by_file:
        raise NotATranscript(f"{file} has no annotation with a time.")
    return [_recording(own, file, part, selection) for part, own in by_file.items()]


def _recording(
    annotations: list[Annotation], file: str, part: str, selection: Selection
) -> Recording:
    recording = Recording(file, FORMAT, "", UNKNOWN_AGE, "", part)
    recording.seconds = times.seconds((one.onset, one.offset) for one in annotations)
    addressees = {
        (one.onset, one.offset, column_name(owner)): one.text
        for one in annotations
        if _ADDRESSEES.search(one.tier)
        for owner in (_ADDRESSEES.sub("", one.tier), one.participant)
        if column_name(owner) or not column_name(_ADDRESSEES.sub("", one.tier) + one.participant)
    }
    speakers = {
        own: speaker_of(*own) for own in {(one.tier, one.participant) for one in annotations}
    }
    if set(speakers.values()) - {None, ADULT}:  # beside named speakers, "default" may be anyone
        speakers = {own: UNIDENTIFIED if who == ADULT else who for own, who in speakers.items()}
    lines = sorted(one.line for one in annotations)  # a file goes tier by tier, and talk by time
    annotations.sort(key=lambda one: times.time(one.onset) or 0)
    for line, one in zip(lines, annotations, strict=True):
        if speaker := speakers[one.tier, one.participant]:
            owners = map(column_name, (one.tier, speaker.code, one.participant, ""))
            coded = (addressees.get((one.onset, one.offset, owner)) for owner in owners)
            addressee = next(filter(None, coded), "")
            plain_text.hear(recording, Line(line, speaker, one.text), selection, addressee)
        else:
            recording.dropped["on a tier that is not speech"] += 1
    return recording


def speaker_of(tier: str, participant: str) -> Speaker | None:
    """Tiers such as MOT, tx@MOT and Mother-speech hold speech. xds@MOT and MOT-gaze hold codes."""
    if _ADDRESSEES.search(tier):
        return None
    words = [word for word in re.split(r"[\W_]+", tier) if word]
    rest = [word for word in words if not _means_speech(word)]
    label = "_".join(rest)
    own, declared = labelled(label), labelled(participant)
    if not rest or column_name(label) == column_name(participant):
        return declared if participant else ADULT
    if len(rest) > 1 and (
        "@" in tier or own.is_adult and not own.role.endswith("_Adult") or _has_a_role(rest[:-1])
    ):
        return None
    if not own.is_of_unknown_age:
        return own
    return None if not declared.is_of_unknown_age else own


def _has_a_role(words: list[str]) -> bool:
    return any(map(is_a_role, words))


def _means_speech(word: str) -> bool:
    return bool(
        columns.for_speech([word.lower()]) or _WORDS_OF_A_SPEECH_TIER.fullmatch(word.lower())
    )


def _header(text: str) -> tuple[int, str, list[str]] | None:
    """A table with ELAN's times and a column of speakers is an ordinary table."""

    def is_elans(names: list[str]) -> bool:
        names = _in_english(names)
        own = {"tier", "participant"} if "tier" in names else set()
        is_timed = any(name.startswith("begin_time") for name in names)
        return is_timed and set(columns.for_speakers(names)) <= own

    found = find_header(text, is_elans)
    return found and (found[0], found[1], _in_english(found[2]))


def _in_english(names: list[str]) -> list[str]:
    """ELAN translates its headings, but keeps their order and the notations of its times."""
    timed = {place: found for place, n in enumerate(names) if (found := _NOTATION.fullmatch(n))}
    stems = list(dict.fromkeys(found[1] for found in timed.values()))
    if (
        len(stems) not in (2, 3)
        or "begin_time" in stems
        or min(timed) > 2
        or columns.for_speech(names)
    ):
        return names
    english = dict(zip(stems, ("begin_time", "end_time", "duration"), strict=False))
    renamed = dict(enumerate(("tier", "participant")[: min(timed)]))
    renamed |= {place: f"{english[found[1]]}_{found[2]}" for place, found in timed.items()}
    return [renamed.get(place, name) for place, name in enumerate(names)]


def _headed(text: str, file: str) -> Iterator[Annotation]:
    """With a column that names the tier, or with a column for each tier."""
    header = _header(text)
    assert header
    start, separator, names = header
    onset, offset = (
        next((n for n in names if n.startswith(e)), "") for e in ("begin_time", "end_time")
    )
    others = ("", "tier", "participant", "file", "file_path")
    tiers = [name for name in names if name not in others and not _TIME_HEADING.match(name)]
    for line, cells in table_rows(text, file, separator, start, quoted=_is_quoted(text, separator)):
        row = defaultdict(str, zip(names, cells, strict=False))
        if times.time(row[onset]) is None:
            continue
        for name in tiers[:1] if "tier" in names else tiers:
            if row[name]:
                tier = row["tier"] if "tier" in names else name.upper()
                yield Annotation(
                    line, tier, row["participant"], row[onset], row[offset], row[name], row["file"]
                )


def _is_quoted(text: str, separator: str) -> bool:
    """ELAN itself quotes nothing between tabs, so a quotation mark there may be the speaker's."""
    return separator != "\t" or all(
        re.fullmatch(r'"([^"]|"")*"', cell) for cell in re.findall(r'(?<![^\t\n])"[^\t\n]*', text)
    )


def _layout(text: str) -> tuple[str, int, int] | None:
    """The separator, and where the times start and end, if most of the first rows agree."""
    lines = (line for line in text[:50_000].split("\n") if line.strip(' "' + SEPARATORS))
    sample = list(islice((line for line in lines if not _is_media_line(line)), _SAMPLED_LINES))
    for separator in SEPARATORS:
        rows = [next(csv.reader([line], delimiter=separator)) for line in sample]
        found = Counter(filter(None, map(_times_in, rows)))
        above = takewhile(lambda row: not _times_in(row), rows)
        has_header = any(
            sum(map(bool, row)) >= _LEAST_COLUMNS and not any(map(times.time, row)) for row in above
        )
        if 2 * found.total() > len(sample) and not has_header:
            return separator, *min(found, key=lambda span: (-found[span], span))
    return None


def _is_media_line(line: str) -> bool:
    return line.lstrip('"').startswith("#file:")


def _times_in(cells: list[str]) -> tuple[int, int] | None:
    """One or two labels come first, then at least two times, then the annotation."""
    cells = [cell.strip() for cell in cells]
    if len(cells) < _LEAST_COLUMNS or not any(map(str.isalpha, cells[0])):
        return None
    first = 1 if times.time(cells[1]) is not None else 2
    count = len(list(takewhile(lambda cell: times.time(cell) is not None, cells[first:-1])))
    return (first, first + count) if count >= 2 else None


def _headless(text: str, file: str) -> Iterator[Annotation]:
    layout = _layout(text)
    assert layout
    separator, first, end = layout
    # Onset, offset and perhaps duration, each in as many notations as were asked for.
    notations = (end - first) // (3 if (end - first) % 3 == 0 else 2)
    started = False
    for line, cells in table_rows(text, file, separator, 0, quoted=_is_quoted(text, separator)):
        if len(cells) >= end and times.time(cells[first]) is not None:
            started = True
            said, *rest = cells[end:] or [""]
            if any(cell and not _FILE.fullmatch(cell) for cell in rest):
                raise ChildsimError(
                    f"{file}, line {line}: more follows the annotation. Give the table a header."
                )
            participant = cells[1] if first == 2 else ""
            onset, offset = cells[first], cells[first + notations]
            yield Annotation(line, cells[0], participant, onset, offset, said, "".join(rest[:1]))
        elif started and any(cells) and not _is_media_line(cells[0]):
            raise ChildsimError(f"{file}, line {line}: an annotation needs a tier and times.")
