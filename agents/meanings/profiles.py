"""A word belongs with the words that keep the same company.

A word's profile is the square root of its positive pointwise mutual information with each common
word, before it and after it. It is compared by cosine, once centred, with the summed profile of
each category's members, itself left out. Seed words are whole members, and others as far as they
are believed.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiled import ONE, ZERO, aligned_zeros, compiled, single, vectorised
from ..memory import CATEGORIES, by_category
from ..vectors import add_to, store
from .neighbours import COLUMNS, NEIGHBOURS, Neighbours

CONTEXT_SMOOTHING = 0.75  # the power of a neighbour's rate (Levy, Goldberg & Dagan 2015)

Table = NDArray[Any]  # of singles


class Profiles(NamedTuple):
    """Sparse rows of length 1."""

    starts: NDArray[np.uint32]
    ends: NDArray[np.uint32]
    columns: NDArray[np.uint16]
    values: Table

    @property
    def sizes(self) -> Table:
        """How many different neighbours each word has had."""
        return (self.ends - self.starts).astype(np.float32)


def profiles(neighbours: Neighbours, words: NDArray[np.int64]) -> Profiles:
    starts, columns, counts = neighbours
    heard = Profiles(starts[words], starts[words + 1], columns, counts)
    usual = _column_sums(heard).reshape(2, -1) ** CONTEXT_SMOOTHING + single(1e-9)
    found = heard._replace(values=np.log(counts))
    _weigh(found, counts, np.log(usual / usual.sum(axis=1, keepdims=True)).ravel())
    return found


def likeness(found: Profiles, members: Table) -> Table:
    """For each word and category, the cosine. `members` holds each word's share in each."""
    words, categories = members.shape
    mean, lengths = _column_sums(found) / max(words, 1), np.empty(words, np.float32)
    _centred_lengths(found, mean, single(mean @ mean), lengths)
    cosines = np.empty_like(members)
    for first in range(0, categories, CATEGORIES):  # a user's world may have more kinds of action
        some = np.s_[:, first : first + CATEGORIES]
        cosines[some] = _cosines(found, members[some], mean, lengths)
    return cosines


def _cosines(found: Profiles, members: Table, mean: Table, lengths: Table) -> Table:
    words, categories = members.shape
    shares, dots = (np.zeros((words, CATEGORIES), np.float32) for _ in range(2))
    shares[:, :categories], centres = members, aligned_zeros((COLUMNS, CATEGORIES), np.float32)
    _sum_members(found, shares, lengths, centres)
    centres -= np.outer(mean, (1 / lengths) @ shares)
    others = np.empty_like(dots)
    _without_itself(
        found, shares, lengths, centres, mean @ centres, (centres**2).sum(axis=0), dots, others
    )
    dots *= others > 1e-4
    return (dots / np.sqrt(np.maximum(others, 1e-4)))[:, :categories]


def _column_sums(rows: Profiles) -> Table:
    sums = np.zeros(COLUMNS, np.float32)
    _add_rows(rows, sums)
    return sums


@compiled
def _add_rows(rows: Profiles, sums: Table) -> None:
    for row in range(len(rows.starts)):
        for cell in range(rows.starts[row], rows.ends[row]):
            sums[rows.columns[cell]] += rows.values[cell]


@vectorised
def _weigh(rows: Profiles, counts: Table, log_usual: Table) -> None:
    """Log counts become information, each side of the word to the length √½."""
    columns, values = rows.columns, rows.values
    for row in range(len(rows.starts)):
        cells = range(rows.starts[row], rows.ends[row])
        before = after = single(1e-9)
        for cell in cells:
            before += counts[cell] * (columns[cell] < NEIGHBOURS)
            after += counts[cell] * (columns[cell] >= NEIGHBOURS)
        log_before, log_after = np.log(before), np.log(after)
        for cell in cells:
            values[cell] -= log_usual[columns[cell]]
        before = after = single(1e-9)
        for cell in cells:
            is_after = columns[cell] >= NEIGHBOURS
            values[cell] = max(values[cell] - (log_after if is_after else log_before), ZERO)
            before += values[cell] * (not is_after)
            after += values[cell] * is_after
        before, after = single(0.5) / before, single(0.5) / after
        for cell in cells:
            values[cell] = np.sqrt(values[cell] * (before if columns[cell] < NEIGHBOURS else after))


@vectorised
def _centred_lengths(rows: Profiles, mean: Table, mean_squared: float, lengths: Table) -> None:
    for row in range(len(rows.starts)):
        along, own = ZERO, ONE if rows.ends[row] > rows.starts[row] else ZERO
        for cell in range(rows.starts[row], rows.ends[row]):
            along += rows.values[cell] * mean[rows.columns[cell]]
        lengths[row] = np.sqrt(max(own - single(2) * along + mean_squared, single(1e-6)))


@compiled
def _sum_members(rows: Profiles, shares: Table, lengths: Table, centres: Table) -> None:
    for row in range(len(rows.starts)):
        scaled = by_category(shares[row]) / lengths[row]
        for cell in range(rows.starts[row], rows.ends[row]):
            add_to(centres[rows.columns[cell]], rows.values[cell] * scaled)


@compiled
def _without_itself(
    rows: Profiles,
    shares: Table,
    lengths: Table,
    centres: Table,
    along_mean: Table,
    squares: Table,
    dots: Table,
    others: Table,
) -> None:
    """Each word's dot product with each category's other members, and their squared length."""
    for row in range(len(rows.starts)):
        own, dot = by_category(shares[row]), ZERO - by_category(along_mean)
        for cell in range(rows.starts[row], rows.ends[row]):
            dot = dot + rows.values[cell] * by_category(centres[rows.columns[cell]])
        dot = dot / lengths[row]
        store(dots[row], dot - own)
        store(others[row], by_category(squares) - 2 * own * dot + own * own)
