"""What a verb's frames and fillers say of it, and of its nouns. It is noted from the first hearing.

A slot's tightness for a category is how much likelier that category is in the slot than anywhere.
It counts by the slot's selectivity (Resnik 1996), so a phrase that fits any noun says nothing:

    tightness = 1 + selectivity × (P(category | slot) / P(category) − 1)
    selectivity = χ⁴ / (χ⁴ + half_selective²), where χ² is the distance between those two
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiled import ONE, ZERO, compiled, single
from ..memory import AGENT, CATEGORIES, NEITHER, NONE, PATIENT, by_category
from ..vectors import Vector, add_to, store, total
from .categories import Categories
from .parameters import MeaningParameters

PRIOR_FILLERS = single(3)  # of the usual kinds, in every slot
PRIOR_USES = ONE  # of every verb, half of them transitive
PRIOR_ROLES = single(30)  # of every noun, as often the agent as nouns usually are
SLIGHT = single(0.05)
SUREST = single(1e15)  # odds, whose square a single can still hold

Table = NDArray[np.float32]


class Slots(NamedTuple):
    usual: Table  # P(category), over all nouns heard
    constraints: Table  # the hierarchy's tightness, by slot constraint and category
    by_animacy: Table  # 1 for the categories that are animate, inanimate, and neither
    half_selective: float
    acting_weight: float
    usual_acting: Table  # one number: the mean belief that a noun is the agent
    roles_fill_slots: bool
    infers_animacy: bool


def new_slots(categories: Categories, parameters: MeaningParameters) -> Slots:
    in_use = np.arange(CATEGORIES) < len(categories)
    return Slots(
        (in_use / len(categories)).astype(np.float32),
        categories.tightness,
        (in_use & (categories.animacy == [[1], [-1], [0]])).astype(np.float32),
        single(parameters.half_selective),
        single(parameters.acting_weight),
        np.full(1, 0.5, np.float32),
        parameters.roles_fill_slots,
        parameters.animacy_teaches_roles,
    )


@compiled
def slot_tightness(slots: Slots, verb: Any, slot: int) -> Vector:
    """From the verb's own fillers, and any constraint given with it."""
    fillers, usual = by_category(verb.fillers[slot]), by_category(slots.usual)
    share = ONE / (total(fillers) + PRIOR_FILLERS)
    excess = (fillers / (usual + single(1e-9)) + PRIOR_FILLERS) * share - ONE
    distance = total(usual * excess * excess)
    selectivity = distance**2 / (distance**2 + slots.half_selective**2)
    lift = (ONE + selectivity * excess) * by_category(slots.constraints[verb.constraints[slot]])
    return lift * (ONE / total(usual * lift))


@compiled
def transitivity(verb: Any) -> float:
    return (verb.filled[PATIENT] + PRIOR_USES / single(2)) / (verb.uses + PRIOR_USES)


@compiled
def note_frame(verb: Any, nouns: Any, weight: float, found: bool) -> None:
    """Which roles the verb came with. Unless the verb was `found`, one noun is its subject."""
    agent, patient, oblique = ZERO, ZERO, ZERO
    for noun in nouns:
        agent = max(agent, noun.by_structure[AGENT])
        patient = max(patient, noun.by_structure[PATIENT])
        oblique = max(oblique, noun.by_structure[NEITHER])
    if not found and nouns[-1].number == 0:
        agent, patient = ONE, ZERO
    verb.uses += weight
    verb.filled[AGENT] += weight * agent
    verb.filled[PATIENT] += weight * patient
    verb.filled[NEITHER] += weight * oblique
    _note_alternation(verb, nouns, weight * agent, patient)


@compiled
def _note_alternation(verb: Any, nouns: Any, weight: float, transitive: float) -> None:
    """Whether the subject of a one-noun use was the last transitive use's agent, or its patient."""
    if len(nouns) == 1 and verb.last_nouns[AGENT] != NONE:
        verb.subject_stays += weight * (ONE - transitive) * _likeness(verb, AGENT, nouns[0])
        verb.object_returns += weight * (ONE - transitive) * _likeness(verb, PATIENT, nouns[0])
    elif len(nouns) == 2:
        first = int(nouns[1].by_structure[AGENT] > nouns[0].by_structure[AGENT])
        for role in (AGENT, PATIENT):
            noun = nouns[first if role == AGENT else 1 - first]
            verb.last_nouns[role] = noun.entry
            verb.last_animate[role] = noun.animate - noun.inanimate


@compiled
def _likeness(verb: Any, role: int, noun: Any) -> float:
    if verb.last_nouns[role] == noun.entry:
        return ONE
    return (ONE + verb.last_animate[role] * (noun.animate - noun.inanimate)) / single(4)


@compiled
def note_fillers(slots: Slots, verb: Any, nouns: Any, entries: Any, weight: float) -> None:
    """Each noun fills the slot of its role. It tells of the verb, and a known verb tells of it."""
    for noun in nouns:
        entry = entries[noun.entry]
        if not noun.shared:
            entry.roles += weight
            entry.acting += weight * noun.by_structure[AGENT]
        for slot in range(3):
            share = weight * noun.by_structure[slot]
            if noun.by_structure[slot] < SLIGHT:
                continue
            if noun.is_pronoun:
                verb.pronoun_fillers[slot, 0] += share * noun.animate
                verb.pronoun_fillers[slot, 1] += share * noun.inanimate
                continue
            if not entry.is_seed_noun:
                entry.slots_filled += share * verb.known
                add_to(entry.slot_fit, share * verb.known * slot_tightness(slots, verb, slot))
            add_to(verb.fillers[slot], share * entry.known * by_category(entry.belief))


@compiled
def judge_noun(slots: Slots, entry: Any) -> None:
    """belief ∝ analogy × mean tightness of its slots × (how often it acts) ^ ±acting_weight

    The last is a plus for animate categories and a minus for inanimate: animate things act.
    """
    filled = entry.slots_filled
    unseen = max(ONE - filled, ZERO)  # a slot that was only partly understood says only so much
    usual = slots.usual_acting[0]
    acting = (entry.acting + PRIOR_ROLES * usual) / (entry.roles + PRIOR_ROLES)
    odds = min(max((acting / usual) ** slots.acting_weight, ONE / SUREST), SUREST)
    animate, inanimate = by_category(slots.by_animacy[0]), by_category(slots.by_animacy[1])
    neither = by_category(slots.by_animacy[2])
    fit = (by_category(entry.slot_fit) + unseen) / (filled + unseen)
    belief = (by_category(entry.analogy) * fit + single(1e-30)) * (
        animate * odds + inanimate / odds + neither
    )
    belief = belief / total(belief)
    store(entry.belief, belief)
    entry.animate = total(belief * animate) if slots.infers_animacy else ZERO
    entry.inanimate = total(belief * inanimate) if slots.infers_animacy else ZERO


@compiled
def judge_nouns(slots: Slots, entries: Any, nouns: NDArray[np.int64]) -> None:
    for noun in nouns:
        judge_noun(slots, entries[noun])
