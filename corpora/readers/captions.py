"""What speech recognisers write: SubRip, WebVTT, and the JSON of Whisper and WhisperX."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...errors import ChildsimError, NotATranscript
from ..metadata.selection import Selection
from ..metadata.speakers import ADULT, UNIDENTIFIED, labelled
from ..recording import Recording
from ..text.chat_words import plain_punctuation
from ..text.dialogue import EXPORT, Line, checked, turns_in
from . import plain_text

TIMING = re.compile(r"^[ \t]*\d[\d:.,]{4,12} *-{1,2}> *\d.*$", re.M)
LONGEST_PAUSE = 2.0  # seconds, within a sentence that runs over several cues
LEAST_STOPPED = 0.25  # with fewer cues ending in a stop, a file is taken to be unpunctuated
_VOICE = re.compile(r"<v(?:\.[^\s>]*)? +([^>]+)>")
_TAG = re.compile(r"</?(?:[a-z]|font|lang|ruby|rt)(?:[ .][^<>]*)?>|<[\d:.]+>", re.I)
_STOPPED = re.compile(r"[.!?…\])][\s\"'”’»」』]*$")


class Cue(NamedTuple):
    start: float
    end: float
    line: Line


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    import webvtt

    rows = [*text.split("\n"), ""]
    timings = [n for n, row in enumerate(rows, 1) if TIMING.match(row) and rows[n]]
    form = "vtt" if text.lstrip().startswith("WEBVTT") else "srt"
    try:
        read = webvtt.from_string(text.lstrip(), format=form)
        captions = [caption for caption in read.captions if caption.lines]
    except webvtt.WebVTTError:
        captions = []
    if not captions or len(captions) != len(timings):
        raise ChildsimError(
            f"{file}: {len(captions):,} of {len(timings):,} "
            "cues can be read. Each needs a line such as 00:00:01,000 --> 00:00:02,500, its text, "
            "and an empty line after it."
        )
    # Highlighting and rolling captions show one line in several cues.
    repeats, parts = "<u>" in text or "<c>" in text, []
    shown: list[str] = []
    for number, caption in zip(timings, captions, strict=True):
        earlier, shown = shown, [_TAG.sub("", own) for own in caption.lines]
        new = [own for own in caption.lines if not (repeats and _TAG.sub("", own) in earlier)]
        parts += [(number + 1, caption, *voiced) for own in new for voiced in _voices(own)]
    lines = checked([(number, said) for number, *_, said in parts], file)
    cues, voice = [], UNIDENTIFIED if _VOICE.search(text) else None
    for (_, caption, named, _), line in zip(parts, lines, strict=True):
        voice = labelled(named) if named else voice
        own = line._replace(speaker=voice or line.speaker)
        cues.append(Cue(caption.start_in_seconds, caption.end_in_seconds, own))
    return _recorded(cues, file, "captions", selection)


def read_whisper(text: str, file: str, selection: Selection) -> list[Recording]:
    """A segment's number stands for its line."""
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        refusal = ChildsimError if '"segments"' in text else NotATranscript
        raise refusal(f"{file}, line {error.lineno}: not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise NotATranscript(f"{file} is nested too deeply.") from None
    segments: Any = whole.get("segments") if isinstance(whole, dict) else whole
    try:
        nobody = UNIDENTIFIED if any(one.get("speaker") is not None for one in segments) else ADULT
        cues = [
            Cue(
                float(one["start"]),
                float(one["end"]),
                Line(
                    number,
                    nobody if one.get("speaker") is None else labelled(str(one["speaker"])),
                    plain_punctuation(one["text"].strip()),
                ),
            )
            for number, one in enumerate(segments, 1)
        ]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise NotATranscript(
            f"{file} is not Whisper's JSON, whose segments each have a start, an end and a text. "
            + EXPORT
        ) from None
    return _recorded(cues, file, "Whisper", selection)


def _voices(line: str) -> Iterator[tuple[str, str]]:
    """Each voice tag's name with what follows it, and first what stands before any."""
    parts = ["", *_VOICE.split(line)]
    for name, said in zip(parts[::2], parts[1::2], strict=True):
        if (said := plain_punctuation(html.unescape(_TAG.sub("", said)))).strip() or name:
            yield from ((name.strip(), turn) for turn in turns_in(said))


def _recorded(cues: list[Cue], file: str, form: str, selection: Selection) -> list[Recording]:
    recording = plain_text.recorded(_whole_sentences(cues), file, form, selection)
    recording.seconds = max(cue.end for cue in cues) - min(cue.start for cue in cues) if cues else 0
    return [recording]


def _whole_sentences(cues: list[Cue]) -> Iterator[Line]:
    """A cue ends where the screen is full, so a sentence may go on in the next."""
    is_punctuated = sum(bool(_STOPPED.search(c.line.said)) for c in cues) >= LEAST_STOPPED * len(
        cues
    )
    turn: list[Cue] = []
    for cue, following in zip(cues, [*cues[1:], None], strict=False):
        turn.append(cue)
        if not (
            following
            and following.line.speaker == cue.line.speaker
            and not _STOPPED.search(cue.line.said)
            and (
                following.line.number == cue.line.number
                or (is_punctuated and following.start - cue.end <= LONGEST_PAUSE)
            )
        ):
            yield turn[0].line._replace(said=" ".join(one.line.said for one in turn))
            turn = []
