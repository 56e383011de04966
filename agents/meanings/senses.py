"""Two senses weighed against one general sense, and a subconcept where no node is tight enough."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...environment.world.hierarchy import NO_CONCEPT, Hierarchy
from . import search
from .parameters import MeaningParameters
from .slot_constraints import SlotConstraints

LEAST_SUPPORT = 1.3  # more than one example
LEAST_FILLER_WORDS = 3
CANDIDATE_SENSES = 24


class Hypothesis(NamedTuple):
    concept: int
    probability: float
    sense: int = 1
    narrowed: tuple[tuple[str, int], ...] = ()  # a new subconcept's own slots and constraints


def spelled(hypothesis: Hypothesis, hierarchy: Hierarchy) -> tuple[str, str]:
    """A new subconcept is named after its parent and what it narrows: eat(object=fruit)."""
    name, path = hierarchy.names[hypothesis.concept], hierarchy.path(hypothesis.concept)
    if not hypothesis.narrowed:
        return name, path
    slots = " ".join(f"{slot}={hierarchy.names[c]}" for slot, c in hypothesis.narrowed)
    return f"{name}({slots})", f"{path}/{name}({slots})"


def verb_hypotheses(
    tables: SlotConstraints,
    parameters: MeaningParameters,
    scores: search.VerbScores,
    uses: int,
    fillers: Callable[[], list[list[int]]],
    most: int | None = None,
) -> list[Hypothesis]:
    """One verb's, best first, at `most` so many a sense. `fillers` gives each slot's concepts."""
    if parameters.several_senses and uses > 1:
        slots, rows = np.nonzero(scores.tally)
        fits = tables.tightness[rows[:, None], tables.action_constraints[slots]]
        if both := senses(fits, scores.tally[slots, rows], scores.base, parameters):
            return [h for n in (1, 2) for h in _ranked(tables, parameters, both[n - 1], n, most)]
    ranked = _ranked(tables, parameters, scores.total, 1, most)
    if not parameters.new_subconcepts:
        return ranked
    heard = fillers()
    return [h._replace(narrowed=_narrowed(tables, parameters, h.concept, heard)) for h in ranked]


def _ranked(
    tables: SlotConstraints,
    parameters: MeaningParameters,
    scores: NDArray[np.float64],
    sense: int,
    most: int | None,
) -> list[Hypothesis]:
    kept = np.flatnonzero(search.kept(tables, parameters, scores))
    kept = kept[np.argsort(-scores[kept].round(6), kind="stable")[:most]]
    probabilities = search.softmax(scores)
    return [Hypothesis(int(tables.actions[a]), float(probabilities[a]), sense) for a in kept]


def _narrowed(
    tables: SlotConstraints, parameters: MeaningParameters, action: int, heard: list[list[int]]
) -> tuple[tuple[str, int], ...]:
    hierarchy = tables.hierarchy
    narrower = [
        narrower_constraint(tables, constraint, fillers, parameters.new_subconcept_prior)
        for constraint, fillers in zip(hierarchy.constraints[action], heard, strict=True)
    ]
    slots = zip(hierarchy.slots, narrower, strict=True)
    return tuple((slot, concept) for slot, concept in slots if concept != NO_CONCEPT)


def senses(
    fits: NDArray[np.float64],
    weights: NDArray[np.float64],
    base: NDArray[np.float64],
    parameters: MeaningParameters,
) -> list[NDArray[np.float64]]:
    """Each sense's scores, best supported first, or none where one sense explains the word better.

    `fits` holds how each piece of evidence (rows) fits each hypothesis (columns).
    """
    if len(weights) < 2:
        return []
    by_base = np.argsort(-base, kind="stable")
    fingerprints = np.sqrt(np.arange(len(fits)) + np.pi) @ fits[:, by_base]
    distinct = by_base[np.unique(fingerprints.round(9), return_index=True)[1]]
    promise = weights @ np.maximum(fits[:, distinct], 0) + base[distinct]
    candidates = distinct[np.argsort(-promise, kind="stable")[:CANDIDATE_SENSES]]

    one, other = fits[:, candidates, None], fits[:, None, candidates]
    support = np.tensordot(weights, one > other, 1)
    mixed = np.tensordot(weights, np.logaddexp(one, other) - np.log(2), 1)
    mixed += (base[candidates, None] + base[candidates]) / 2 + np.log(parameters.second_sense_prior)
    mixed[np.minimum(support, support.T) < LEAST_SUPPORT] = -np.inf
    if mixed.max() <= (weights @ fits + base).max():
        return []

    first, second = np.unravel_index(mixed.argmax(), mixed.shape)
    if support[first, second] < support[second, first]:
        first, second = second, first
    lead = fits[:, candidates[first]] - fits[:, candidates[second]]
    return [(weights * (side * lead >= 0)) @ fits + base for side in (1, -1)]


def narrower_constraint(
    tables: SlotConstraints, constraint: int, fillers: list[int], prior: float
) -> int:
    """The concept that holds all these different fillers, if it is too narrow for coincidence."""
    if len(fillers) < LEAST_FILLER_WORDS or constraint == NO_CONCEPT:
        return NO_CONCEPT
    shared = tables.hierarchy.common_ancestor(fillers)
    if not tables.hierarchy.is_a(shared, constraint):
        return NO_CONCEPT
    wide, narrow = tables.leaves(np.array([constraint, shared]))
    return shared if len(fillers) * np.log(wide / narrow) + np.log(prior) > 0 else NO_CONCEPT
