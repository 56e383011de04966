"""The child places its nouns: by analogy with other nouns, and by the slots that they fill."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..compiled import compiled, single
from ..memory import CATEGORIES, by_category
from ..vectors import store
from .categories import Categories
from .entries import Slots, judge_nouns
from .neighbours import PROFILED, Neighbours
from .parameters import MeaningParameters
from .profiles import Table, likeness, profiles

LEAST_USES = 0.5  # as a noun, for there to be anything to judge
LEAST_KNOWN = 0.02  # a word less known than this is not worth comparing yet


def revise_nouns(
    entries: NDArray[np.void],
    neighbours: Neighbours,
    slots: Slots,
    categories: Categories,
    parameters: MeaningParameters,
) -> None:
    used = (entries["as_noun"] >= LEAST_USES) & (entries["known"] >= LEAST_KNOWN)
    nouns = np.flatnonzero(used & ~entries["is_pronoun"])
    if parameters.analogy and parameters.neighbours:
        _compare(entries, neighbours, nouns[nouns < PROFILED], categories, parameters)
    acting, roles = (entries[field][nouns].sum() for field in ("acting", "roles"))
    slots.usual_acting[0] = (acting + 0.5) / (roles + 1)
    judge_nouns(slots, entries, nouns[~entries["is_seed_noun"][nouns]])
    usual = (entries["as_noun"][nouns] * entries["known"][nouns]) @ entries["belief"][nouns]
    usual[: len(categories)] += 1
    slots.usual[:] = usual / usual.sum()


def _compare(
    entries: NDArray[np.void],
    neighbours: Neighbours,
    nouns: NDArray[np.int64],
    categories: Categories,
    parameters: MeaningParameters,
) -> None:
    found = profiles(neighbours, nouns)
    evidence = found.sizes / (found.sizes + single(parameters.half_profile))
    members = np.empty((len(nouns), CATEGORIES), np.float32)
    inferred = single(parameters.inferred_member * parameters.several_unknowns) * evidence
    _memberships(entries, nouns, inferred, members)
    cosines = likeness(found, members)[:, : len(categories)].T.copy()  # long rows are quicker
    cosines -= cosines.max(axis=0, initial=-1)
    sizes = (parameters.size_prior * categories.log_sizes[:, None]).astype(np.float32)
    odds = single(parameters.profile_sharpness) * cosines + sizes
    entries["analogy"][nouns, : len(categories)] = np.exp(evidence * odds).T


@compiled
def _memberships(entries: Any, nouns: NDArray[np.int64], inferred: Table, members: Table) -> None:
    """A seed is a whole member. Another counts as far as it is known, a noun, and believed."""
    for row, noun in enumerate(nouns):
        entry, belief = entries[noun], by_category(entries[noun].belief)
        share = inferred[row] * entry.known * entry.as_noun / entry.analysed
        store(members[row], belief if entry.is_seed_noun else share * belief * belief)
