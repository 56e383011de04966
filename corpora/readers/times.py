"""When utterances were spoken, as tables give it, and so how long a recording is."""

import re
from collections.abc import Iterable
from statistics import median

from ..metadata.ages import number

_CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,3}):(\d\d(?:[.,]\d+)?)(?::\d\d)?")  # frames may follow
_LONGEST_USUAL_SECONDS = 60


def time(cell: str) -> float | None:
    """From a number, or in seconds from hours:minutes:seconds."""
    if clock := _CLOCK.fullmatch(cell):
        return 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3].replace(",", "."))
    return float(cell) if re.fullmatch(r"[0-9]{1,12}", cell) else number(cell)


def seconds(times: Iterable[tuple[str, str]]) -> float:
    """From the first onset to the last offset. The length of utterances tells ms from seconds."""
    spans = [
        (start, end)
        for onset, offset in times
        if (start := time(onset)) is not None and (end := time(offset)) is not None and end > start
    ]
    if not spans:
        return 0.0
    in_milliseconds = median(end - start for start, end in spans) > _LONGEST_USUAL_SECONDS
    whole = max(end for _, end in spans) - min(start for start, _ in spans)
    return whole / 1000 if in_milliseconds else whole
