"""Words in context: a form with the word before it and the word after it.

A common neighbour is a context in its own right, and a rarer one counts by its ending. Hearings
that are alike in all this are classed once, and weighted by their number.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...environment.heard import Utterances
from ...environment.stems import MOST_ENDINGS
from ...kernels import compiled

EDGE, UNHEARD, FIRST_ENDING = range(3)  # of the utterance; a word that has not yet been said
FIRST_WORD = FIRST_ENDING + MOST_ENDINGS + 1
UNTAGGED = 3

IN_CONTEXT = np.dtype(
    [
        ("form", "u4"),
        ("before", "u2"),
        ("after", "u2"),
        ("tag", "u4"),  # UNTAGGED, but for taught nouns and the control with tags
        ("hearings", "u4"),
        ("log_lengths", "f8"),  # summed over the utterances of those hearings
    ],
    align=True,
)


class InContext(NamedTuple):
    """Utterance `u` is the `words` with the numbers `tokens[offsets[u]:offsets[u + 1]]`."""

    offsets: NDArray[np.int64]
    tokens: NDArray[np.int32]
    words: NDArray[np.void]  # in order of form


@compiled
def context_of(form: Any, common: int) -> int:
    return FIRST_WORD + form.rank if form.rank < common else FIRST_ENDING + form.ending


def in_context(
    speech: Utterances, forms: NDArray[np.void], common: int, tags: NDArray[np.uint8]
) -> InContext:
    """`tags` is empty outside the control with tags."""
    keys, contexts = np.empty(len(speech.forms), np.int64), FIRST_WORD + common
    _number(speech, forms, common, tags, keys)
    tokens, distinct = pd.factorize(keys, sort=True)
    words = np.zeros(len(distinct), IN_CONTEXT)
    words["form"], words["before"], words["after"], words["tag"] = np.unravel_index(
        distinct, (len(forms), contexts, contexts, UNTAGGED + 1)
    )
    return InContext(speech.offsets, tokens.astype(np.int32), words)


def stretch_of(speech: InContext, utterances: NDArray[np.int64]) -> InContext:
    """These utterances, with their own words in context and the hearings of each."""
    lengths = speech.offsets[utterances + 1] - speech.offsets[utterances]
    offsets = np.append(0, np.cumsum(lengths))
    tokens, is_heard = np.empty(offsets[-1], np.int32), np.zeros(len(speech.words), np.bool_)
    _gather(speech, utterances, tokens, is_heard)
    heard, numbers = np.flatnonzero(is_heard), np.empty(len(is_heard), np.int32)
    numbers[heard] = np.arange(len(heard))
    stretch = InContext(offsets, numbers.take(tokens), speech.words.take(heard))
    _count(stretch)
    return stretch


@compiled
def _number(speech: Utterances, forms: Any, common: int, tags: Any, keys: Any) -> None:
    contexts = FIRST_WORD + common
    for utterance in range(len(speech.offsets) - 1):
        start, end = speech.offsets[utterance], speech.offsets[utterance + 1]
        for at in range(start, end):
            before = context_of(forms[speech.forms[at - 1]], common) if at > start else EDGE
            after = context_of(forms[speech.forms[at + 1]], common) if at + 1 < end else EDGE
            key = (np.int64(speech.forms[at]) * contexts + before) * contexts + after
            keys[at] = key * (UNTAGGED + 1) + (tags[at] if len(tags) else UNTAGGED)


@compiled
def _gather(speech: InContext, utterances: Any, tokens: Any, is_heard: Any) -> None:
    size = 0
    for utterance in utterances:
        for at in range(speech.offsets[utterance], speech.offsets[utterance + 1]):
            tokens[size], size = speech.tokens[at], size + 1
    for token in tokens:
        is_heard[token] = True


@compiled
def _count(stretch: InContext) -> None:
    for utterance in range(len(stretch.offsets) - 1):
        start, end = stretch.offsets[utterance], stretch.offsets[utterance + 1]
        log_length = np.log(end - start)
        for at in range(start, end):
            word = stretch.words[stretch.tokens[at]]
            word.hearings += 1
            word.log_lengths += log_length
