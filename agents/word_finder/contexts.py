"""Every context that each noun of an input stands in, indexed once so that hearing only counts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import NOUN_KIND, VERB_KIND, Inventory, Sentences
from ..compiled import compiled
from ..meanings.parameters import MeaningParameters
from .slots import NO_SLOT, SLOTS

# A context is a channel with one or two numbers: a form, lexemes, or a verb and its slot.
CHANNELS = 7
SLOT, ROLE, BEFORE, AFTER, TWO_BEFORE, NEARBY, TOPIC = range(CHANNELS)
NEARBY_WORDS, TOPIC_UTTERANCES, TOPIC_NOUNS = 5, 2, 20  # on either side
NEIGHBOUR_KEYS = 3 + 2 * NEARBY_WORDS
BITS = 28
EDGE = 2**BITS - 1  # stands for the start or the end of the utterance
COMMON_NOUN = int(WordClass.NOUN)


class Contexts(NamedTuple):
    """Context `c` has the entries `starts[c]:starts[c + 1]`, one for each word, in order."""

    keys: NDArray[np.int64]  # sorted
    channels: NDArray[np.int64]
    needs: NDArray[np.int64]  # two lexemes that a child must know; one past the last for none
    starts: NDArray[np.int64]
    words: NDArray[np.int32]


class Tokens(NamedTuple):
    """The noun tokens of utterance `u` are `first[u]:first[u + 1]`."""

    first: NDArray[np.int64]
    positions: NDArray[np.int64]
    nouns: NDArray[np.int32]
    starts: NDArray[np.int64]  # into `entries`
    entries: NDArray[np.int32]  # of its neighbours
    context_of_filler: NDArray[np.int64]
    context_of_role: NDArray[np.int64]
    first_verb: NDArray[np.int64]  # as `first`, into `verbs`
    verbs: NDArray[np.int32]


class Counts(NamedTuple):
    entries: NDArray[np.int32]
    verb_uses: NDArray[np.int32]
    heard: NDArray[np.bool_]  # the memory as it was last counted
    fillers: NDArray[np.int32]  # for each noun token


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


def neighbours(
    speech: Sentences, positions: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The keys of these tokens' neighbours, and where each token's begin."""
    keys, starts = (
        np.empty(len(positions) * NEIGHBOUR_KEYS, np.int64),
        np.zeros(len(positions) + 1, np.int64),
    )
    utterances = np.searchsorted(speech.offsets, positions, side="right") - 1
    all_neighbour_keys(speech, utterances, positions, keys, starts)
    return keys[: starts[-1]], starts


def slot_keys(fillers: NDArray[np.integer]) -> NDArray[np.int64]:
    return SLOT << 2 * BITS | (fillers.astype(np.int64) // SLOTS << BITS) | fillers % SLOTS


def role_keys(slots: NDArray[np.integer]) -> NDArray[np.int64]:
    return ROLE << 2 * BITS | EDGE << BITS | slots.astype(np.int64)


def split(keys: NDArray[np.int64]) -> tuple[NDArray[np.int64], ...]:
    return keys >> 2 * BITS, keys >> BITS & EDGE, keys & EDGE


def index(inventory: Inventory, *, in_order: bool) -> tuple[Contexts, Tokens, Counts]:
    """The index, and the counts of one who has heard nothing.

    Where speech is heard `in_order`, the nouns of nearby utterances are contexts too. They are
    counted from the start, so such an index serves only a learner that hears all of the input.
    """
    speech, lexemes = inventory.speech, len(inventory)
    kinds = inventory.kinds[speech.lexemes]
    positions, verb_positions = (np.flatnonzero(kinds == kind) for kind in (NOUN_KIND, VERB_KIND))
    nouns, verbs = speech.lexemes[positions], speech.lexemes[verb_positions]
    first, first_verb = (np.searchsorted(p, speech.offsets) for p in (positions, verb_positions))
    utterances = np.repeat(np.arange(len(first) - 1), np.diff(first))

    near, starts = neighbours(speech, positions)
    parts: list[tuple[NDArray[np.int64], NDArray[np.integer]]] = [
        (near, np.repeat(nouns, np.diff(starts))),
        _topics(speech, positions, utterances, first) if in_order else (near[:0], nouns[:0]),
        _possible_slots(nouns, verbs, first_verb[utterances], first_verb[utterances + 1], lexemes),
    ]
    contexts, entry_of = _tabulate(inventory, parts)
    tokens = Tokens(
        first,
        positions,
        nouns,
        starts,
        entry_of[: len(near)].astype(np.int32),
        find(contexts, slot_keys(np.arange(lexemes * SLOTS))),
        find(contexts, role_keys(np.arange(SLOTS))),
        first_verb,
        verbs,
    )
    topics = entry_of[len(near) : len(near) + len(parts[1][0])]
    nothing_heard = Counts(
        np.bincount(topics, minlength=len(contexts.words)).astype(np.int32),
        np.zeros(lexemes, np.int32),
        np.zeros(len(first) - 1, np.bool_),
        np.zeros(len(positions), np.int32),
    )
    return contexts, tokens, nothing_heard


def index_verbs(
    inventory: Inventory, fillers: NDArray[np.int32]
) -> tuple[Contexts, NDArray[np.int32]]:
    """The verbs' contexts in the whole input, and their counts. A verb's slots hold nouns."""
    lexemes = inventory.speech.lexemes
    positions = np.flatnonzero(inventory.kinds[lexemes] == VERB_KIND)
    near, starts = neighbours(inventory.speech, positions)
    nouns = np.flatnonzero(fillers % SLOTS != NO_SLOT)
    verbs, slots = np.divmod(fillers[nouns], SLOTS)
    contexts, entry_of = _tabulate(
        inventory,
        [
            (near, np.repeat(lexemes[positions], np.diff(starts))),
            (slot_keys(lexemes[nouns] * SLOTS + slots), verbs),
            (role_keys(slots), verbs),
        ],
    )
    return contexts, np.bincount(entry_of).astype(np.int32)


def channels_used(parameters: MeaningParameters) -> int:
    """How many of the channels, from the first, analogy may use."""
    return (CHANNELS if parameters.neighbours else ROLE + 1) * parameters.analogy


def find(contexts: Contexts, keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each key's context, or -1 where the input has none such."""
    if not len(contexts.keys):
        return np.full(len(keys), -1)
    found = np.minimum(np.searchsorted(contexts.keys, keys), len(contexts.keys) - 1)
    return np.where(contexts.keys[found] == keys, found, -1)


def slot_entries(contexts: Contexts) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The verb and slot of each entry of the slot channel, which comes first."""
    slots = np.searchsorted(contexts.channels, SLOT, side="right")
    _, verbs, filled = split(
        np.repeat(contexts.keys[:slots], np.diff(contexts.starts[: slots + 1]))
    )
    return verbs.astype(np.int32), filled


def _tabulate(
    inventory: Inventory, parts: Sequence[tuple[NDArray[np.int64], NDArray[np.integer]]]
) -> tuple[Contexts, NDArray[np.int64]]:
    """From occurrences, as keys and the words in them: the contexts, and each one's entry."""
    lexemes = len(inventory)
    context_of, keys = pd.factorize(np.concatenate([keys for keys, _ in parts]), sort=True)
    words = np.concatenate([words for _, words in parts])
    entry_of, pairs = pd.factorize(context_of * lexemes + words, sort=True)
    starts = np.searchsorted(pairs // lexemes, np.arange(len(keys) + 1))
    words = (pairs % lexemes).astype(np.int32)
    return Contexts(keys, split(keys)[0], _needs(inventory, keys), starts, words), entry_of


def _pair_up(
    starts: NDArray[np.int64], ends: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each row with each number of its range."""
    rows = np.repeat(np.arange(len(starts)), ends - starts)
    return rows, np.arange(len(rows)) - (np.cumsum(ends - starts) - ends)[rows]


def _possible_slots(
    nouns: NDArray[np.int32],
    verbs: NDArray[np.int32],
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    lexemes: int,
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """A noun may fill any slot of any verb in its utterance."""
    noun, verb = _pair_up(starts, ends)
    verb, noun = np.divmod(pd.unique(verbs[verb].astype(np.int64) * lexemes + nouns[noun]), lexemes)
    slots, fillers = np.arange(NO_SLOT + 1, SLOTS), np.unique(noun)
    keys = [slot_keys(verb * SLOTS + slot) for slot in slots]
    keys.append(np.repeat(role_keys(slots), len(fillers)))
    return np.concatenate(keys), np.append(np.tile(noun, len(slots)), np.tile(fillers, len(slots)))


def _topics(
    speech: Sentences,
    positions: NDArray[np.int64],
    utterances: NDArray[np.int64],
    first: NDArray[np.int64],
) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    starts = first[np.maximum(utterances - TOPIC_UTTERANCES, 0)]
    ends = first[np.minimum(utterances + TOPIC_UTTERANCES + 1, len(first) - 1)]
    own = np.arange(len(positions))
    one, other = _pair_up(
        np.maximum(starts, own - TOPIC_NOUNS), np.minimum(ends, own + TOPIC_NOUNS + 1)
    )
    nouns, common = speech.lexemes[positions], speech.classes[positions] == COMMON_NOUN
    wanted = common[one] & common[other] & (nouns[one] != nouns[other])
    return TOPIC << 2 * BITS | EDGE | nouns[other[wanted]].astype(np.int64) << BITS, nouns[
        one[wanted]
    ]


def _needs(inventory: Inventory, keys: NDArray[np.int64]) -> NDArray[np.int64]:
    channels, first, second = split(keys)
    is_form = np.isin(channels, (BEFORE, AFTER)) & (first != EDGE)
    first[is_form] = inventory.lexeme_of_form[first[is_form]]
    second[channels != TWO_BEFORE] = EDGE
    return np.minimum(np.column_stack([first, second]), len(inventory))
