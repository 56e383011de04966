"""A word belongs with the words that keep the same company.

A word's profile is the square root of its positive pointwise mutual information with each common
word, before it and after it. It is compared by cosine, once centred, with the summed profile of
each category's members, itself left out.
"""

from math import prod

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
from .parameters import MeaningParameters

BEFORE, AFTER, TOPIC = range(3)

Table = NDArray[np.float32]


def new_neighbours(words: int, parameters: MeaningParameters, sides: int = 2) -> Table:
    """Counts by word, side and neighbour. The last neighbour is the edge of the utterance."""
    return np.zeros((words, sides, parameters.neighbour_words + 1), np.float32)


@compiled
def note_neighbours(neighbours: Table, words: NDArray[np.int32], place: int, window: int) -> None:
    """`words` are those of one utterance, numbered from the commonest."""
    word, edge = words[place], neighbours.shape[2] - 1
    if word < len(neighbours):
        for other in range(max(place - window, 0), min(place + window + 1, len(words))):
            if words[other] < edge and words[other] != word:
                neighbours[word, AFTER if other > place else BEFORE, words[other]] += 1
        neighbours[word, BEFORE, edge] += place == 0
        neighbours[word, AFTER, edge] += place == len(words) - 1


@compiled
def note_topics(neighbours: Table, words: NDArray[np.int32], window: int) -> None:
    """Only a transcript has topics: the utterances that a child hears are drawn at random."""
    for place, word in enumerate(words):
        for other in words[max(place - window, 0) : place + window + 1]:
            if other < neighbours.shape[2] and other != word:
                neighbours[word, TOPIC, other] += 1


def evidence(counts: Table, parameters: MeaningParameters) -> Table:
    """How far each word's company counts, by the number of its different neighbours."""
    different = np.count_nonzero(counts[:, :TOPIC], axis=(1, 2))
    return (different / (different + parameters.half_profile)).astype(np.float32)


def likeness(counts: Table, members: Table, parameters: MeaningParameters) -> Table:
    """For each word and category, the cosine. `members` holds each word's share in each."""
    profiles = _profiles(counts, parameters.context_smoothing)
    centres = members.T @ profiles
    dots = profiles @ centres.T
    others = (centres**2).sum(axis=1) - 2 * members * dots + members**2  # their squared length
    return np.where(others > 1e-4, dots - members, 0) / np.sqrt(np.maximum(others, 1e-4))


def _profiles(counts: Table, smoothing: float) -> Table:
    """Rows of length 1."""
    usual = counts.sum(axis=0) ** smoothing + 1e-9
    usual /= usual.sum(axis=1, keepdims=True)
    table = counts / usual
    table /= counts.sum(axis=2, keepdims=True) + 1e-9
    np.log(np.maximum(table, 1, out=table), out=table)
    table /= table.sum(axis=(1, 2), keepdims=True) + 1e-9
    table = np.sqrt(table, out=table).reshape(len(table), prod(counts.shape[1:]))
    table -= table.sum(axis=0) / max(len(table), 1)
    table /= np.sqrt(np.einsum("ij,ij->i", table, table) + 1e-9)[:, None]
    return table
