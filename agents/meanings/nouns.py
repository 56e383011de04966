"""The child places its nouns: by analogy with other nouns, and by the slots that they fill."""

import numpy as np
from numpy.typing import NDArray

from ..compiled import single
from .categories import Categories
from .entries import Slots, judge_nouns
from .neighbours import PROFILED, Neighbours
from .parameters import MeaningParameters
from .profiles import likeness, profiles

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
    used &= ~entries["is_pronoun"]
    if parameters.analogy and parameters.neighbours:
        _compare(entries, neighbours, np.flatnonzero(used[:PROFILED]), categories, parameters)
    acting, roles = (entries[field][used].sum() for field in ("acting", "roles"))
    slots.usual_acting[0] = (acting + 0.5) / (roles + 1)
    judge_nouns(slots, entries, np.flatnonzero(used & ~entries["is_seed_noun"]))
    nouns = np.flatnonzero(used)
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
    found, beliefs = profiles(neighbours, nouns), entries["belief"][nouns, : len(categories)]
    evidence = (found.sizes / (found.sizes + single(parameters.half_profile)))[:, None]
    typical = entries["known"][nouns] * entries["as_noun"][nouns] / entries["analysed"][nouns]
    inferred = parameters.inferred_member * parameters.several_unknowns * evidence * beliefs**2
    members = np.where(entries["is_seed_noun"][nouns, None], beliefs, inferred * typical[:, None])
    cosines = likeness(found, members.astype(np.float32))
    cosines -= cosines.max(axis=1, keepdims=True, initial=-1)
    odds = parameters.profile_sharpness * cosines + parameters.size_prior * categories.log_sizes
    entries["analogy"][nouns, : len(categories)] = np.exp(evidence * odds)
