"""A word belongs with the words that keep the same company.

A word's profile is the square root of its positive pointwise mutual information with each common
word, before it and after it. It is compared by cosine, once centred, with the summed profile of
each category's members, itself left out.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
from .parameters import MeaningParameters

BEFORE, AFTER, TOPIC = range(3)
BLOCK = 64  # rows that are worked on while they are in the processor's cache

Table = NDArray[np.float32]


def new_neighbours(words: int, parameters: MeaningParameters, sides: int = 2) -> Table:
    """Counts by word, side and neighbour. The last neighbour is the edge of the utterance."""
    return np.zeros((words, sides, parameters.neighbour_words + 1), np.float32)


@compiled
def note_neighbours(
    neighbours: Table, offsets: Any, words: NDArray[np.int32], is_noted: Any, window: int
) -> None:
    """For each token that `is_noted`. `words` are numbered from the commonest."""
    edge = neighbours.shape[2] - 1
    for utterance in range(len(offsets) - 1):
        start, end = offsets[utterance], offsets[utterance + 1]
        for place in range(start, end):
            word = words[place]
            if is_noted[place] and word < len(neighbours):
                for other in range(max(place - window, start), min(place + window + 1, end)):
                    counts = (words[other] < edge) & (words[other] != word)
                    side = AFTER if other > place else BEFORE
                    neighbours[word, side, min(words[other], edge)] += counts
                neighbours[word, BEFORE, edge] += place == start
                neighbours[word, AFTER, edge] += place == end - 1


@compiled
def note_topics(neighbours: Table, words: NDArray[np.int32], window: int) -> None:
    """Only a transcript has topics: the utterances that a child hears are drawn at random."""
    for place, word in enumerate(words):
        for other in words[max(place - window, 0) : place + window + 1]:
            if other < neighbours.shape[2] and other != word:
                neighbours[word, TOPIC, other] += 1


def profiles(
    neighbours: Table, words: NDArray[np.int64], parameters: MeaningParameters
) -> tuple[Table, Table]:
    """A centred row of length 1 for each word, and how far its company counts as evidence."""
    table, different = neighbours[words], np.empty(len(words), np.float32)
    usual = table.sum(axis=0) ** parameters.context_smoothing + 1e-9
    rarity = usual.sum(axis=1, keepdims=True) / usual
    for first in range(0, len(words), BLOCK):
        rows = table[first : first + BLOCK]
        met = np.bitwise_count(np.packbits(rows[:, :TOPIC] > 0, axis=2))
        different[first : first + BLOCK] = met.sum(axis=(1, 2))
        rows *= 1 / (_sums(rows)[..., None] + 1e-9)
        rows *= rarity
        np.log(np.maximum(rows, 1, out=rows), out=rows)
        rows *= 1 / (_sums(rows).sum(axis=1)[:, None, None] + 1e-9)
        np.sqrt(rows, out=rows)
    table = table.reshape(len(words), usual.size)
    table -= _sums(table.T) / max(len(words), 1)
    table *= 1 / np.sqrt(np.vecdot(table, table) + 1e-9)[:, None]
    return table, different / (different + parameters.half_profile)


def likeness(table: Table, members: Table) -> Table:
    """For each profile and category, the cosine. `members` holds each word's share in each."""
    centres = members.T @ table
    dots = table @ centres.T
    others = (centres**2).sum(axis=1) - 2 * members * dots + members**2  # their squared length
    return np.where(others > 1e-4, dots - members, 0) / np.sqrt(np.maximum(others, 1e-4))


def _sums(table: Table) -> Table:
    """Along the last axis. A product is several times as quick as `sum`."""
    return table @ np.ones(table.shape[-1], np.float32)
