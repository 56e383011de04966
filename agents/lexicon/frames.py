"""How far a child trusts the class that it has found for a word.

    odds = the word's own odds of being known + the odds of its best-learned frame

A frame is the word before ("are _"), the ending ("_ing"), or a common form itself ("him").
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
from .contexts import FIRST_WORD

WORD_BEFORE, ENDING, ITSELF = range(3)  # the sorts of frame
NO_FRAME = 0  # of the last two sorts
TOKENS, TAUGHT = range(2)  # tallies: all words of a kind in the frame, and those that were known

Frames = tuple[np.int64, np.int64, np.int64]  # one of each sort
Table = NDArray[np.float64]  # by sort of frame, frame and kind


@compiled
def frames_of(form: Any, before: int, common: int) -> Frames:
    itself = FIRST_WORD + form.rank if form.rank < common else NO_FRAME
    return np.int64(before), np.int64(form.ending), np.int64(itself)


@compiled
def trust(frame_odds: Table, kind: int, frames: Frames, word_odds: float) -> float:
    best = 0.0
    for sort in range(3):
        best = max(best, frame_odds[sort, frames[sort], kind])
    return (word_odds + best) / (1 + word_odds + best)


@compiled
def note_frames(tallies: Table, kind: int, frames: Frames, hearings: float, known: float) -> None:
    for sort in range(3):
        tallies[sort, frames[sort], kind, TOKENS] += hearings
        tallies[sort, frames[sort], kind, TAUGHT] += hearings * (1 if sort == ITSELF else known)
