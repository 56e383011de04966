"""What a child holds in mind while it listens."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .compiled import AHEAD, CACHE_LINE, compiled, prefetch
from .lexicon.classes import UNTAGGED
from .memory import CONJUNCTION, FORM, LONGEST, SHORT, VERB
from .roles.arguments import Reading, new_reading

FORM_LINES = FORM.itemsize // CACHE_LINE

Table = NDArray[np.float32]


class Utterance(NamedTuple):
    """The utterance in mind, or several end to end."""

    reading: Reading
    tags: NDArray[np.uint8]  # UNTAGGED, but for taught nouns and the control with tags
    lengths: NDArray[np.uint8]  # for each word, of its utterance
    ends: NDArray[np.bool_]  # for each word, whether it is its utterance's last
    chances: Table  # for each word, its probability of each kind
    confidence: Table  # for each word, that the child acts on its being a noun, and a verb


def new_utterance(words: int = LONGEST) -> Utterance:
    return Utterance(
        new_reading(words),
        np.full(words, UNTAGGED, np.uint8),
        np.zeros(words, np.uint8),
        np.zeros(words, np.bool_),
        np.zeros((words, CONJUNCTION + 1), np.float32),
        np.zeros((words, VERB + 1), np.float32),
    )


@compiled
def mark_out(said: Utterance, start: int, length: int) -> None:
    """These words are one utterance."""
    lengths, ends = said.lengths[start:], said.ends[start:]
    for block in range(0, length, SHORT):
        for place in range(SHORT):
            lengths[block + place] = length
        for place in range(SHORT):
            ends[block + place] = False
    if length:
        ends[length - 1] = True


@compiled
def from_place(said: Utterance, start: int) -> Utterance:
    forms, kinds, nouns, verbs = said.reading
    return Utterance(
        Reading(forms[start:], kinds[start:], nouns, verbs),
        said.tags[start:],
        said.lengths[start:],
        said.ends[start:],
        said.chances[start:],
        said.confidence[start:],
    )


@compiled
def send_for_words(forms: Any, entries: Any, rows: NDArray[np.uint32], place: int) -> None:
    """The words after this place are fetched early, so that memory keeps no one waiting."""
    last = len(rows) - 1
    prefetch(forms, rows[min(place + 4 * AHEAD, last)], FORM_LINES)
    prefetch(entries, forms[rows[min(place + 2 * AHEAD, last)]].entry, 1)
