"""The CHILDES part of the BabyLM corpus: main lines only, each transcript under its path."""

import re
from pathlib import PurePosixPath

from ..corpus import UNKNOWN_AGE
from ..metadata.ages import in_file_name
from ..metadata.selection import Selection
from ..metadata.speakers import are_all_grown
from ..recording import Recording
from ..text.dialogue import attributed, numbered
from . import plain_text

FORMAT = "BabyLM"
PATH_LINE = re.compile(r"^ *= = = *(\S.*\.cha) *= = =\s*?$", re.M | re.I)
_REMARK = re.compile(r"^[ \t]*\[(?!- ).*\]\W*?$", re.M)


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    """The text before the first path is the end of a transcript that the split has cut."""
    recordings, line = [], 1
    opening, *rest = PATH_LINE.split(text)
    for path, section in zip(["", *rest[::2]], [opening, *rest[1::2]], strict=True):
        if section.strip():
            name = PurePosixPath(path).name
            recording = Recording(file, FORMAT, "", in_file_name(name), "", name, place=path)
            for turn in attributed(numbered(_REMARK.sub("", section), line)):
                plain_text.hear(recording, turn, selection)
            recording.has_no_child = (
                bool(path) and recording.age == UNKNOWN_AGE and are_all_grown(recording.speakers)
            )
            recordings.append(recording)
        line += section.count("\n")
    return recordings
