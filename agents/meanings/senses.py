"""Two senses weighed against one general sense, and a subconcept where no node is tight enough."""

import numpy as np
from numpy.typing import NDArray

from ...environment.world.hierarchy import NO_CONCEPT
from .slot_constraints import SlotConstraints

SECOND_SENSE = np.log(1 / 10)
NEW_SUBCONCEPT = np.log(1 / 100)
LEAST_SUPPORT = 1.3  # more than one example
LEAST_FILLER_WORDS = 3
CANDIDATE_SENSES = 24


def senses(
    fits: NDArray[np.float64], weights: NDArray[np.float64], base: NDArray[np.float64]
) -> list[NDArray[np.float64]]:
    """Each sense's scores, best supported first, or none where one sense explains the word better.

    `fits` holds how each piece of evidence (rows) fits each hypothesis (columns).
    """
    if len(weights) < 2:
        return []
    by_base = np.argsort(-base, kind="stable")
    distinct = by_base[np.unique(fits[:, by_base], axis=1, return_index=True)[1]]
    promise = weights @ np.maximum(fits[:, distinct], 0) + base[distinct]
    candidates = distinct[np.argsort(-promise, kind="stable")[:CANDIDATE_SENSES]]

    one, other = fits[:, candidates, None], fits[:, None, candidates]
    support = np.tensordot(weights, one > other, 1)
    mixed = np.tensordot(weights, np.logaddexp(one, other) - np.log(2), 1)
    mixed += (base[candidates, None] + base[candidates]) / 2 + SECOND_SENSE
    mixed[np.minimum(support, support.T) < LEAST_SUPPORT] = -np.inf
    if mixed.max() <= (weights @ fits + base).max():
        return []

    first, second = np.unravel_index(mixed.argmax(), mixed.shape)
    if support[first, second] < support[second, first]:
        first, second = second, first
    lead = fits[:, candidates[first]] - fits[:, candidates[second]]
    return [(weights * (side * lead >= 0)) @ fits + base for side in (1, -1)]


def narrower_constraint(tables: SlotConstraints, constraint: int, fillers: list[int]) -> int:
    """The concept that holds all these different fillers, if it is too narrow for coincidence."""
    if len(fillers) < LEAST_FILLER_WORDS or constraint == NO_CONCEPT:
        return NO_CONCEPT
    shared = tables.hierarchy.common_ancestor(fillers)
    if not tables.hierarchy.is_a(shared, constraint):
        return NO_CONCEPT
    wide, narrow = tables.leaves(np.array([constraint, shared]))
    return shared if len(fillers) * np.log(wide / narrow) + NEW_SUBCONCEPT > 0 else NO_CONCEPT
