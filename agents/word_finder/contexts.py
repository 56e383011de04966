"""The contexts that each noun and verb of a transcript stands in, and how often."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import NOUN_KIND, VERB_KIND, Inventory, Sentences
from ..compiled import compiled
from .slots import NO_SLOT, SLOTS

# A context is a channel with one or two numbers: a form, lexemes, or a verb and its slot.
SLOT, ROLE, BEFORE, AFTER, TWO_BEFORE, NEARBY, TOPIC = range(7)
# What "nearby" and "topic" span, on either side. Their weights are parameters.
NEARBY_WORDS, TOPIC_UTTERANCES, TOPIC_NOUNS = 5, 2, 20
NEIGHBOUR_KEYS = 3 + 2 * NEARBY_WORDS
BITS = 28
EDGE = 2**BITS - 1  # stands for the start or the end of the utterance

Occurrences = tuple[NDArray[np.int64], NDArray[np.integer]]  # keys, and the word in each


class Contexts(NamedTuple):
    """Context `c` has the entries `starts[c]:starts[c + 1]`, one for each word, in order."""

    keys: NDArray[np.int64]  # sorted
    starts: NDArray[np.int64]
    words: NDArray[np.int32]
    counts: NDArray[np.int32]


@compiled
def key(channel: int, first: int, second: int) -> np.int64:
    return (channel << 2 * BITS) | (np.int64(first) << BITS) | np.int64(second)


@compiled
def neighbour_keys(
    speech: Sentences, start: int, end: int, token: int, keys: NDArray[np.int64], size: int
) -> int:
    """Add a token's neighbours to `keys[:size]`, and return the new size."""
    keys[size] = key(BEFORE, speech.forms[token - 1] if token > start else EDGE, EDGE)
    keys[size + 1] = key(AFTER, speech.forms[token + 1] if token + 1 < end else EDGE, EDGE)
    size += 2
    if token > start:
        earlier = speech.lexemes[token - 2] if token - 1 > start else EDGE
        keys[size] = key(TWO_BEFORE, earlier, speech.lexemes[token - 1])
        size += 1
    for other in range(max(start, token - NEARBY_WORDS), min(end, token + NEARBY_WORDS + 1)):
        if other != token:
            keys[size] = key(NEARBY, speech.lexemes[other], EDGE)
            size += 1
    return size


@compiled
def all_neighbour_keys(
    speech: Sentences,
    utterances: NDArray[np.int64],
    positions: NDArray[np.int64],
    keys: NDArray[np.int64],
    starts: NDArray[np.int64],
) -> None:
    for token in range(len(positions)):
        start, end = speech.offsets[utterances[token]], speech.offsets[utterances[token] + 1]
        starts[token + 1] = neighbour_keys(
            speech, start, end, positions[token], keys, starts[token]
        )


def noun_contexts(inventory: Inventory, fillers: NDArray[np.int32], *, in_order: bool) -> Contexts:
    """Where the utterances are `in_order`, the nouns of nearby ones are contexts too."""
    speech = inventory.speech
    positions = np.flatnonzero(inventory.kinds[speech.lexemes] == NOUN_KIND)
    filling = np.flatnonzero(fillers % SLOTS != NO_SLOT)
    parts = [
        _neighbours(speech, positions),
        (_slot_keys(fillers[filling]), speech.lexemes[filling]),
        (_role_keys(fillers[filling] % SLOTS), speech.lexemes[filling]),
    ]
    if in_order:
        parts.append(_topics(speech, positions))
    return _tabulate(len(inventory), parts)


def verb_contexts(inventory: Inventory, fillers: NDArray[np.int32]) -> Contexts:
    """A verb's slots hold nouns."""
    speech = inventory.speech
    positions = np.flatnonzero(inventory.kinds[speech.lexemes] == VERB_KIND)
    filling = np.flatnonzero(fillers % SLOTS != NO_SLOT)
    verbs, slots = np.divmod(fillers[filling], SLOTS)
    parts = [
        _neighbours(speech, positions),
        (_slot_keys(speech.lexemes[filling] * SLOTS + slots), verbs),
        (_role_keys(slots), verbs),
    ]
    return _tabulate(len(inventory), parts)


def slot_entries(contexts: Contexts) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The verb and slot of each entry of the slot channel, which comes first."""
    slots = np.searchsorted(channels(contexts), SLOT, side="right")
    keys = np.repeat(contexts.keys[:slots], np.diff(contexts.starts[: slots + 1]))
    return (keys >> BITS & EDGE).astype(np.int32), keys & EDGE


def channels(contexts: Contexts) -> NDArray[np.int64]:
    return contexts.keys >> 2 * BITS


def _neighbours(speech: Sentences, positions: NDArray[np.int64]) -> Occurrences:
    keys, starts = (
        np.empty(len(positions) * NEIGHBOUR_KEYS, np.int64),
        np.zeros(len(positions) + 1, np.int64),
    )
    utterances = np.searchsorted(speech.offsets, positions, side="right") - 1
    all_neighbour_keys(speech, utterances, positions, keys, starts)
    return keys[: starts[-1]], np.repeat(speech.lexemes[positions], np.diff(starts))


def _slot_keys(fillers: NDArray[np.integer]) -> NDArray[np.int64]:
    return SLOT << 2 * BITS | (fillers.astype(np.int64) // SLOTS << BITS) | fillers % SLOTS


def _role_keys(slots: NDArray[np.integer]) -> NDArray[np.int64]:
    return ROLE << 2 * BITS | EDGE << BITS | slots.astype(np.int64)


def _tabulate(lexemes: int, parts: Sequence[Occurrences]) -> Contexts:
    context_of, keys = pd.factorize(np.concatenate([keys for keys, _ in parts]), sort=True)
    words = np.concatenate([words for _, words in parts])
    entry_of, pairs = pd.factorize(context_of * lexemes + words, sort=True)
    starts = np.searchsorted(pairs // lexemes, np.arange(len(keys) + 1))
    counts = np.bincount(entry_of).astype(np.int32)
    return Contexts(keys, starts, (pairs % lexemes).astype(np.int32), counts)


def _pair_up(
    starts: NDArray[np.int64], ends: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each row with each number of its range."""
    rows = np.repeat(np.arange(len(starts)), ends - starts)
    return rows, np.arange(len(rows)) - (np.cumsum(ends - starts) - ends)[rows]


def _topics(speech: Sentences, positions: NDArray[np.int64]) -> Occurrences:
    first = np.searchsorted(positions, speech.offsets)
    utterances = np.repeat(np.arange(len(first) - 1), np.diff(first))
    starts = first[np.maximum(utterances - TOPIC_UTTERANCES, 0)]
    ends = first[np.minimum(utterances + TOPIC_UTTERANCES + 1, len(first) - 1)]
    own = np.arange(len(positions))
    one, other = _pair_up(
        np.maximum(starts, own - TOPIC_NOUNS), np.minimum(ends, own + TOPIC_NOUNS + 1)
    )
    nouns, common = speech.lexemes[positions], speech.classes[positions] == WordClass.NOUN
    wanted = common[one] & common[other] & (nouns[one] != nouns[other])
    keys = TOPIC << 2 * BITS | EDGE | nouns[other[wanted]].astype(np.int64) << BITS
    return keys, nouns[one[wanted]]
