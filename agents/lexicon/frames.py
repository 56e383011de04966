"""How far a child trusts what a token's frames say of it.

Where a word stands gives it a class from the first hearing. Acting on that class takes confidence:

    odds = the word's own odds of being known + the odds of its best-learned frame

A frame is the word before ("are _"), the ending ("_ing"), or a very common form itself ("him").
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...environment.stems import MOST_ENDINGS
from ..compiled import ONE, compiled
from .classes import CONTEXTS, FRAME_WORDS

FIRST_ENDING = CONTEXTS
FIRST_FORM = FIRST_ENDING + MOST_ENDINGS + 1
NO_FRAME = FIRST_FORM + FRAME_WORDS
FRAMES = NO_FRAME + 1
TOKENS, TAUGHT = range(2)  # tallies: all words of a kind in the frame, and those that were known

Table = NDArray[np.float32]


@compiled
def frames_of(form: Any, before: int) -> tuple[int, int, int]:
    ending = FIRST_ENDING + form.ending if form.ending else NO_FRAME
    return before, ending, FIRST_FORM + min(form.rank, FRAME_WORDS)


@compiled
def confidence(frame_odds: Table, kind: int, frames: tuple[int, int, int], odds: float) -> float:
    before, ending, own = frames
    total = odds + max(frame_odds[before, kind], frame_odds[ending, kind], frame_odds[own, kind])
    return total / (ONE + total)


@compiled
def note_frames(
    tallies: Table, kind: int, frames: tuple[int, int, int], share: float, known: float
) -> None:
    before, ending, own = frames
    for frame, taught in ((before, share * known), (ending, share * known), (own, share)):
        tallies[frame, kind, TOKENS] += share
        tallies[frame, kind, TAUGHT] += taught
