"""Nouns are placed by analogy with other nouns, and by the slots that they fill."""

import numpy as np
from numpy.typing import NDArray

from .analogy import Table, likeness, profiles
from .categories import Categories
from .entries import Slots, judge_nouns
from .parameters import MeaningParameters
from .senses import Hypothesis


def revise_nouns(
    entries: NDArray[np.void],
    neighbours: Table,
    slots: Slots,
    categories: Categories,
    parameters: MeaningParameters,
) -> None:
    nouns = np.flatnonzero(
        (entries["as_noun"] >= 0.5)
        & (entries["known"] >= parameters.least_known)
        & ~entries["is_pronoun"]
    )
    if parameters.analogy and parameters.neighbours:
        _compare(entries, neighbours, nouns[nouns < len(neighbours)], categories, parameters)
    acting, roles = (entries[field][nouns].sum() for field in ("acting", "roles"))
    slots.usual_acting[0] = (acting + 0.5) / (roles + 1)
    judge_nouns(slots, entries, nouns[~entries["is_seed_noun"][nouns]])
    usual = (entries["as_noun"][nouns] * entries["known"][nouns]) @ entries["belief"][nouns]
    usual[: len(categories)] += 1
    slots.usual[:] = usual / usual.sum()


def noun_hypotheses(
    beliefs: NDArray[np.floating], categories: Categories, parameters: MeaningParameters
) -> list[Hypothesis]:
    """The categories that are near enough to the best, best first."""
    near = np.flatnonzero(beliefs * parameters.tolerance >= beliefs.max())
    ranked = near[np.argsort(-beliefs[near], kind="stable")]
    return [Hypothesis(int(categories.concepts[k]), float(beliefs[k])) for k in ranked]


def _compare(
    entries: NDArray[np.void],
    neighbours: Table,
    nouns: NDArray[np.int64],
    categories: Categories,
    parameters: MeaningParameters,
) -> None:
    """A seed is a member of its category. Another noun counts as far as it is believed."""
    table, weight = profiles(neighbours, nouns, parameters)
    belief = entries["belief"][nouns, : len(categories)]
    share = parameters.inferred_member * parameters.several_unknowns
    share *= entries["known"][nouns] * entries["as_noun"][nouns] / entries["hearings"][nouns]
    members = np.where(entries["is_seed_noun"][nouns, None], belief, share[:, None] * belief**2)
    cosines = likeness(table, (weight[:, None] * members).astype(np.float32))
    cosines -= cosines.max(axis=1, keepdims=True)
    odds = parameters.profile_sharpness * cosines + parameters.size_prior * categories.log_sizes
    entries["analogy"][nouns, : len(categories)] = np.exp(weight[:, None] * odds)
