"""Who says each line of typed text, and the refusal of text that is evidently not speech."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...errors import ChildsimError, NotATranscript
from ..metadata.speakers import (
    ADULT,
    UNIDENTIFIED,
    Speaker,
    cannot_tell,
    is_a_label,
    labelled,
    target_child,
)
from .chat_words import plain_punctuation
from .sentences import sentences, unbraced

LEAST_LABELLED = 0.2  # in fewer lines than this, a word and a colon are speech: "Look: a hen"
TITLE_LINES = 5
EXPORT = (
    "Export it as SRT or WebVTT, as CHAT, as a table with the columns speaker and utterance, or "
    "as lines such as 'MOT: Look at the hen.'"
)
_CLOCK = r"\d{1,3}(?::\d\d){1,3}(?:[.,]\d+)?(?: ?[AaPp][Mm]\b)?"
_MOMENT = rf"(?:{_CLOCK}|\d{{1,9}}(?:\.\d{{1,9}})?(?: ?m?s\b)?)"
_SPAN = rf"{_MOMENT}(?: ?(?:-{{1,2}}>|[-–_,]|to)? ?{_MOMENT})?"
_BRACKETED_TIME = rf"[\[(] ?{_SPAN} ?[\])]"
_OPENING = re.compile(rf"\s*(?:{_BRACKETED_TIME}|\d{{1,6}}[.):](?=\s))\s*")  # or a list's number
_BARE_TIME = re.compile(rf"(?=\d{{1,9}}[:.]\d){_SPAN}(?:\s+[-–|]|:)?(?:\s+|$)")
_STAMP = re.compile(r"#?\b\d{1,2}:\d\d:\d\d(?:[.,-]\d+)?\b#?")
_DATE = re.compile(rf"[\[(]?\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}},? ?(?:{_CLOCK})?[\])]? ?-? ?")
_COMMENT = re.compile(r"#(?!\d\d?:)|%\w+:|@\w")
_LATER_LABEL = re.compile(r"(?<=[.!?] )\*?\[?([A-Z]\w{1,15})\]?:")
_NAME = r"[^\W\d_][^\s:,.!?;*()\[\]<>\"]{0,19}(?: [^\s:,.!?;*()\[\]<>\"]{1,20}){0,2}?"
_LABEL = re.compile(
    rf"\s*(?:{_SPAN}(?:\s+[-–|])?\s+)?(?:[-–]|>>)? ?\*{{0,2}}[\[(<]?(?P<name>{_NAME})[\])>]?"
    rf"(?: ?{_BRACKETED_TIME}| +{_CLOCK}| [\[(][^()\[\]]{{1,30}}[\])])?\*{{0,2}} ?"
    r"(?::(?!/)\*{0,2}|\t(?=\s*\S))"
)
_BRACKETED_LABEL = re.compile(rf"\s*(?:{_SPAN}\s+)?[\[(<](?P<name>{_NAME})[\])>](?=\s*\S)")
_UNMARKED_LABEL = re.compile(
    r"\s*([A-Z][A-Z_\d]*)(?:[ ,;|]|$)(?!is )|\s*(\w+(?: \d+)?) ?(?:[-–;|,]\S|[-–] )"
)
_SALT_CODES = ("C", "E", "P", "M", "F")
_SALT_HEADER = re.compile(r"\$ ?\w+(?:, ?\w+)+\s*$")
_LABEL_ABOVE = re.compile(rf"\s*{_NAME}\s+{_CLOCK}$")
_TABLE_ROW = re.compile(r"(?!\d+\.\t)[\d;.]{1,8} ?[\t,;|]|[^\t]*\t+[\d:.]+\t[^\t]*\t")
_MARKUP = re.compile(
    r"\s*(?:\"\w+\":|</?\w[^<>]*>[^<]*</|\{?\\\w|[\w.\[\] ]{1,40}= |(?=.*\d)[\d\W]+$)"
)


class Line(NamedTuple):
    number: int
    speaker: Speaker
    said: str


def numbered(text: str, first: int = 1) -> list[tuple[int, str]]:
    """The lines that are neither empty nor a comment, with a new one at each change of speaker."""
    lines = enumerate(map(str.strip, plain_punctuation(text).split("\n")), first)
    spoken = ((number, line) for number, line in lines if line and not _COMMENT.match(line))
    return [(number, turn) for number, line in spoken for turn in turns_in(line)]


def turns_in(line: str) -> list[str]:
    starts = [label.start() for label in _LATER_LABEL.finditer(line) if is_a_label(label[1])]
    return [line[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]


def attributed(lines: Sequence[tuple[int, str]], fewest_speakers: int = 1) -> list[Line]:
    """Without times and labels. A line without a label is the last speaker's."""
    texts = [_after(_OPENING, _after(_DATE, line.strip())) for _, line in lines]
    labels = list(map(_label, texts))
    names = Counter(label["name"] for label in labels if label)
    is_dense = names.total() >= LEAST_LABELLED * len(lines)
    is_dialogue = any(map(is_a_label, names)) or (
        is_dense and names.total() > 1 and len(names) >= fewest_speakers
    )
    is_timed = sum(bool(_BARE_TIME.match(text)) for text in texts) >= max(2, len(texts) / 3)
    speaker = UNIDENTIFIED if is_dialogue and (is_dense or any(labels[:TITLE_LINES])) else ADULT
    found = []
    for (number, _), text, label in zip(lines, texts, labels, strict=True):
        name = label["name"] if label else ""
        is_used = is_dialogue and (is_dense or names[name] > 1 or is_a_label(name))
        if label and (is_used or not labelled(name).is_of_unknown_age):
            speaker, text = labelled(name), text[label.end() :]
        elif is_timed:
            text = _after(_BARE_TIME, text)
        found.append(Line(number, speaker, _STAMP.sub(" ", text)))
    return found


def transcribed(text: str, file: str) -> list[Line]:
    """The lines of a file that should hold plain speech."""
    return checked(numbered(text), file)


def checked(lines: Sequence[tuple[int, str]], file: str) -> list[Line]:
    found = attributed(lines)
    said = [(line.number, line.said) for line in found]
    signs: list[tuple[Sequence[tuple[int, str]], Callable[[str], object], float, str]] = [
        (lines, _SALT_HEADER.match, 0, "a SALT transcript, which CLAN's SALT2CHAT converts"),
        (lines, _stands_above, 0.2, "Otter's layout, with the speaker above the speech"),
        (lines, _TABLE_ROW.match, 0.5, "a table without its header, such as age_months,utterance"),
        (said, _hides_a_label, 0.5, "speakers' labels with no colon after them"),
        (said, lambda text: "\t" in text.strip(), 0.5, "a table without a header that is known"),
        (said, _MARKUP.match, 0.5, "markup, settings or numbers"),
    ]
    for texts, shows, share, cause in signs:
        if len(cases := [number for number, text in texts if shows(text)]) > share * len(lines):
            refusal = NotATranscript if shows == _MARKUP.match else ChildsimError
            raise refusal(
                f"{file}, line {cases[0]}: this is not plain speech, but {cause}. {EXPORT}"
            )
    return found


def adult_sentences(text: str, file: str) -> list[tuple[int, str]]:
    """Each with its line's number. Speakers who may be the child are refused."""
    lines = transcribed(text, file)
    if doubt := cannot_tell((line.speaker for line in lines), can_choose=False):
        raise ChildsimError(f"{file}: {doubt}.")
    adults = [line for line in lines if line.speaker.is_adult]
    return [(line.number, one) for line in adults for one in sentences(unbraced(line.said))]


def scripted(texts: Sequence[str]) -> list[str]:
    """What is said to a child on purpose: every line but the child's own, whoever speaks it."""
    lines = attributed([line for text in texts for line in numbered(text)], 2)
    return [said for _, who, said in lines if who == UNIDENTIFIED or target_child([who]) != who]


def _label(line: str) -> re.Match[str] | None:
    """Not "Bear said:", nor the "at 3" of "at 3:30"."""
    if label := _LABEL.match(line):
        name = label["name"]
        is_a_name = all(not word[0].islower() for word in name.split()[1:])
        is_a_clock = name[-1].isdigit() and line[label.end() : label.end() + 1].isdigit()
        if (
            not labelled(name).is_of_unknown_age
            or is_a_label(name)
            or (is_a_name and not is_a_clock)
        ):
            return label
    label = _BRACKETED_LABEL.match(line)
    return label if label and _is_written_as_a_label(label["name"]) else None


def _is_written_as_a_label(name: str) -> bool:
    return name[0].isupper() and is_a_label(name)


def _stands_above(line: str) -> bool:
    is_alone = re.fullmatch(r"[A-Z]\w+( \d+)?", line) and is_a_label(line)
    return bool(is_alone or _LABEL_ABOVE.match(line))


def _hides_a_label(said: str) -> bool:
    found = _UNMARKED_LABEL.match(said)
    name = found and (found[1] or found[2])
    return bool(name) and (name in _SALT_CODES or _is_written_as_a_label(str(name)))


def _after(opening: re.Pattern[str], line: str) -> str:
    found = opening.match(line)
    return line[found.end() :] if found else line
