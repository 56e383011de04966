"""Utterances laid end to end, so that the processor need not guess where each one stops."""

import numpy as np
from numpy.typing import NDArray

from ..environment.heard import Utterances
from .compiled import AHEAD, compiled, prefetch
from .memory import LONGEST, SHORT
from .utterance import Utterance, mark_out, new_utterance

BATCH = 128  # utterances

Numbers = NDArray[np.int64]


def new_batch() -> tuple[Utterance, Numbers]:
    """Room for its words, and for where each utterance starts among them."""
    return new_utterance(BATCH * LONGEST), np.zeros(BATCH + 1, np.int64)


@compiled
def take_in(
    batch: Utterance,
    starts: Numbers,
    speech: Utterances,
    tags: NDArray[np.uint8],
    utterances: Numbers,
    first: int,
) -> int:
    """Fill the batch with these utterances, from the `first`. Returns how many it holds."""
    size = min(BATCH, len(utterances) - first)
    for number in range(size):
        start, end = fetch(speech, utterances, first + number)
        place, length = starts[number], min(end - start, LONGEST)
        copy_words(speech.forms[start:], batch.reading.forms[place:], length)
        if len(tags):
            copy_words(tags[start:], batch.tags[place:], length)
        mark_out(batch, place, length)
        starts[number + 1] = place + length
    return size


@compiled
def measure(speech: Utterances, utterances: Numbers) -> tuple[int, int]:
    """Their words in all, and the most in any one."""
    words, longest, last = 0, 0, len(utterances) - 1
    for number, utterance in enumerate(utterances):
        prefetch(speech.offsets, utterances[min(number + 32 * AHEAD, last)], 1)
        length = speech.offsets[utterance + 1] - speech.offsets[utterance]
        words, longest = words + length, max(longest, length)
    return words, longest


@compiled
def fetch(speech: Utterances, utterances: Numbers, number: int) -> tuple[int, int]:
    """Where this utterance starts and ends. Later ones are sent for."""
    last = len(utterances) - 1
    prefetch(speech.offsets, utterances[min(number + 16 * AHEAD, last)], 1)
    prefetch(speech.forms, speech.offsets[utterances[min(number + 8 * AHEAD, last)]], 2)
    return speech.offsets[utterances[number]], speech.offsets[utterances[number] + 1]


@compiled
def copy_words(source: NDArray[np.integer], target: NDArray[np.integer], length: int) -> None:
    """The target has room for SHORT words at least."""
    if length <= SHORT <= len(source):
        for place in range(SHORT):
            target[place] = source[place]
    else:
        for place in range(length):
            target[place] = source[place]
