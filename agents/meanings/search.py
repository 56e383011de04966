"""The search of Hastings et al. (1991): nouns take the most general concept that fits their
slots, and verbs the most specific that fits their fillers, ranked by tightness."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...environment.world.hierarchy import NO_CONCEPT
from .fillers import TIE, Fillers, constrain_nouns, place_nouns, tally_verbs, worths
from .parameters import MeaningParameters
from .slot_constraints import NO_CONSTRAINT, SlotConstraints


class Uses(NamedTuple):
    """How often each word was heard as a verb, and how often without each slot (if counted)."""

    counts: NDArray[np.int32]
    omissions: NDArray[np.float64] | None = None  # as a share of the uses that are checked
    understood: int = NO_CONSTRAINT  # a slot whose absence says nothing about the verb
    reliability: float = 1.0  # the power to which the evidence of slots and frames is raised


class VerbScores(NamedTuple):
    """Log probabilities of each action, and the share that does not come from fillers."""

    total: NDArray[np.float64]
    base: NDArray[np.float64]
    tally: NDArray[np.float64]  # by verb, slot and row of tightness


def softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def places(words: NDArray[np.integer], size: int) -> NDArray[np.int64]:
    place_of = np.full(size, -1)
    place_of[words] = np.arange(len(words))
    return place_of


def constrain(
    tables: SlotConstraints,
    fillers: Fillers,
    nouns: NDArray[np.int64],
    constraint_of: NDArray[np.int64],
    scores: NDArray[np.float64],
) -> None:
    """Add each category's fit to the constrained slots that each noun filled."""
    place_of = places(nouns, len(tables.given))
    constrain_nouns(fillers, place_of, constraint_of, tables.category_tightness, scores)


def most_general_concepts(
    tables: SlotConstraints, beliefs: NDArray[np.float64]
) -> NDArray[np.int64]:
    nodes = np.empty(len(beliefs), np.int64)
    place_nouns(beliefs, tables.prior, tables.node_spans, nodes)
    return np.append(tables.nodes, NO_CONCEPT)[nodes]


def tally(
    tables: SlotConstraints,
    fillers: Fillers,
    verbs: NDArray[np.int64],
    row_of_word: NDArray[np.int64],
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each verb's fillers by slot and row of tightness, and how often each slot was filled."""
    rows = np.zeros((len(verbs), len(tables.hierarchy.slots), len(tables.tightness)))
    filled = np.zeros(rows.shape[:2])
    tally_verbs(fillers, places(verbs, len(tables.given)), row_of_word, rows, filled)
    return rows, filled


def at_most(tally: NDArray[np.float64], fillers: float) -> NDArray[np.float64]:
    """Past so many, more fillers refine a verb's tally but add no certainty."""
    return tally / np.maximum(tally.sum(axis=(1, 2), keepdims=True) / fillers, 1)


def score_verbs(
    tables: SlotConstraints,
    parameters: MeaningParameters,
    uses: Uses,
    verbs: NDArray[np.int64],
    tally: NDArray[np.float64],
    filled: NDArray[np.float64],
    hints: NDArray[np.float64],
) -> VerbScores:
    counts = uses.counts[verbs]
    filled = np.minimum(filled / counts[:, None], 1)

    credit = np.where(parameters.caution & (counts == 1), parameters.single_example_credit, 1.0)[
        :, None
    ]
    examples, tally = uses.reliability * worths(counts)[:, None], uses.reliability * tally
    omissions = 1 - filled if uses.omissions is None else uses.omissions[verbs]
    base = hints + (examples * omissions) @ (tables.required * tables.violation)
    if parameters.frames:
        base += examples * credit * _frame_fit(tables, parameters, filled, uses.understood)
    fit = tightness(tables, tally, credit)
    if parameters.mutual_exclusivity and len(verbs):
        base += np.log(parameters.named_action_prior) * (
            tables.named | _claimed_by_another(base + fit)
        )
    return VerbScores(base + fit, base, tally)


def kept(
    tables: SlotConstraints, parameters: MeaningParameters, scores: NDArray[np.float64]
) -> NDArray[np.bool_]:
    """The actions near enough to the best, less those with a descendant among them."""
    near = scores >= scores.max(axis=-1, keepdims=True) - np.log(parameters.tolerance) - TIE
    so_far = np.cumsum(near, axis=-1)
    last_under = np.searchsorted(tables.actions, tables.hierarchy.ends[tables.actions]) - 1
    return near & (so_far[..., last_under] == so_far)


def probabilities_under(
    tables: SlotConstraints, scores: NDArray[np.float64]
) -> NDArray[np.float64]:
    """For each concept, the probability that a verb with these scores is at or under it."""
    hierarchy = tables.hierarchy
    return softmax(scores) @ hierarchy.under(tables.actions, np.arange(len(hierarchy)))


def covering_concepts(tables: SlotConstraints, scores: NDArray[np.float64]) -> NDArray[np.int64]:
    """For each verb, its best action, or the nearest ancestor of those that tie."""
    hierarchy = tables.hierarchy
    best = scores >= scores.max(axis=1, keepdims=True) - TIE
    concepts, last = (
        tables.actions[best.argmax(axis=1)],
        tables.actions[::-1][best[:, ::-1].argmax(axis=1)],
    )
    while (narrow := (concepts != NO_CONCEPT) & (hierarchy.ends[concepts] <= last)).any():
        concepts[narrow] = hierarchy.parents[concepts[narrow]]
    return concepts


def tightness(
    tables: SlotConstraints, tally: NDArray[np.float64], credit: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Caution lessens the credit for a tight fit, and never the cost of a violation."""
    used = tally.any(axis=(0, 1))
    heard, fits = tally[..., used], tables.tightness[used]
    met, broken = (np.tensordot(heard, part(fits, 0), 1) for part in (np.maximum, np.minimum))
    by_constraint = met * credit[:, None] + broken
    return sum(
        (by_constraint[:, slot, wanted] for slot, wanted in enumerate(tables.action_constraints)),
        np.zeros(1),
    )


def _frame_fit(
    tables: SlotConstraints,
    parameters: MeaningParameters,
    filled: NDArray[np.float64],
    understood: int,
) -> NDArray[np.float64]:
    named = np.where(
        tables.action_constraints == NO_CONSTRAINT,
        parameters.filled_if_unnamed,
        parameters.filled_if_named,
    )
    rates = np.where(tables.required, parameters.filled_if_required, named)
    # The cost of omitting a required slot is the paper's own check, and is counted there.
    absent = np.where(tables.required, 1 - parameters.filled_if_named, 1 - rates)
    telling = np.arange(len(rates)) != understood
    return (filled * telling) @ np.log(rates) + ((1 - filled) * telling) @ np.log(absent)


def _claimed_by_another(scores: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Of the verbs for which one action alone is the best, the one that fits it best claims it."""
    best = scores >= scores.max(axis=1, keepdims=True) - TIE
    claims = np.where(best & (best.sum(axis=1, keepdims=True) == 1), scores, -np.inf)
    return claims < claims.max(axis=0) - TIE
