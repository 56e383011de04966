"""A word belongs with the words that keep the same company.

A word's profile is the square root of its positive pointwise mutual information with each common
word, before it and after it. It is compared by cosine, once centred, with the summed profile of
each category's members, itself left out. Seed words are whole members, and others as far as they
are believed.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..compiled import ONE, ZERO, compiled, filled, lowest_bit, single, vectorised
from ..memory import NONE

WINDOW = 3
PROFILED = 5_000  # the commonest words get a profile, as nouns and as verbs
NEIGHBOURS = 1024  # its columns: the commonest words and the utterance's edge; a multiple of 32
EDGE = NEIGHBOURS - 1
CONTEXT_SMOOTHING = 0.75  # the power of a neighbour's rate (Levy, Goldberg & Dagan 2015)

Table = NDArray[np.float32]


def new_counts(wanted: bool) -> NDArray[np.uint16]:
    return np.zeros((PROFILED * wanted, 2 * NEIGHBOURS), np.uint16)


@compiled
def count_neighbours(counts: NDArray[np.uint16], ranks: Any, length: int, place: int) -> None:
    """`ranks` holds the rank of each word of the utterance."""
    own = ranks[place]
    if own == NONE or own >= PROFILED:
        return
    for other in range(max(place - WINDOW, 0), min(place + WINDOW + 1, length)):
        if ranks[other] != own and 0 <= ranks[other] < EDGE:
            _count(counts, own, ranks[other] + NEIGHBOURS * (other > place))
    if place == 0:
        _count(counts, own, EDGE)
    if place == length - 1:
        _count(counts, own, NEIGHBOURS + EDGE)


@compiled
def _count(counts: NDArray[np.uint16], word: int, column: int) -> None:
    counts[word, column] += 1
    if counts[word, column] == 0xFFFF:
        for each in range(2 * NEIGHBOURS):
            counts[word, each] >>= 1


class Profiles(NamedTuple):
    rows: csr_array  # each of length 1
    sizes: NDArray[np.int32]  # how many different neighbours each word has had


def profiles(counts: NDArray[np.uint16], words: NDArray[np.int64]) -> Profiles:
    room = len(words) * 2 * NEIGHBOURS + 1
    starts, columns = np.zeros(len(words) + 1, np.int32), np.empty(room, np.int32)
    values, totals = np.empty(room, np.float32), np.zeros(2 * NEIGHBOURS, np.float32)
    _gather(counts, words, starts, columns, values, totals)
    usual = totals.reshape(2, -1) ** CONTEXT_SMOOTHING + single(1e-9)
    _weigh(starts, columns, values, (usual / usual.sum(axis=1, keepdims=True)).ravel())
    found = (values[: starts[-1]], columns[: starts[-1]], starts)
    return Profiles(csr_array(found, shape=(len(words), 2 * NEIGHBOURS)), np.diff(starts))


def likeness(found: Profiles, members: Table) -> Table:
    """For each word and category, the cosine. `members` holds each word's share in each."""
    rows = found.rows
    mean = rows.T @ np.full(rows.shape[0], 1 / max(rows.shape[0], 1), np.float32)
    along = rows @ mean
    lengths = np.sqrt(np.maximum((found.sizes > 0) - 2 * along + mean @ mean, 1e-6))[:, None]
    scaled = members / lengths
    centres = rows.T @ scaled - np.outer(mean, scaled.sum(axis=0))
    dots = (rows @ centres - mean @ centres) / lengths
    others = (centres**2).sum(axis=0) - 2 * members * dots + members**2
    return np.where(others > 1e-4, (dots - members) / np.sqrt(np.maximum(others, 1e-4)), 0)


@compiled
def _gather(
    counts: NDArray[np.uint16],
    words: NDArray[np.int64],
    starts: NDArray[np.int32],
    columns: NDArray[np.int32],
    values: Table,
    totals: Table,
) -> None:
    size = 0
    for row, word in enumerate(words):
        for first in range(0, 2 * NEIGHBOURS, 64):  # most cells are empty
            cells = filled(counts[word], first)
            while cells:
                columns[size] = first + lowest_bit(cells)
                size, cells = size + 1, cells & (cells - 1)
        for cell in range(starts[row], size):
            values[cell] = counts[word, columns[cell]]
            totals[columns[cell]] += values[cell]
        starts[row + 1] = size


@vectorised
def _weigh(starts: Any, columns: Any, values: Table, usual: Table) -> None:
    """Counts become information, each side of the word to the length √½."""
    for row in range(len(starts) - 1):
        middle = starts[row]
        while middle < starts[row + 1] and columns[middle] < NEIGHBOURS:
            middle += 1
        for after in range(2):
            first, last = middle if after else starts[row], starts[row + 1] if after else middle
            total, squares = ZERO, single(1e-9)
            for cell in range(first, last):
                total += values[cell]
            for cell in range(first, last):
                lift = values[cell] / (total * usual[columns[cell]])
                information = np.log(lift) if lift > ONE else ZERO
                values[cell], squares = np.sqrt(information), squares + information
            for cell in range(first, last):
                values[cell] /= np.sqrt(single(2) * squares)
