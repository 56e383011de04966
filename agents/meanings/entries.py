"""What a verb's frames and fillers say of it, and of its nouns. It is noted from the first hearing.

A slot's tightness for a category is how much likelier that category is in the slot than anywhere.
It counts by the slot's selectivity (Resnik 1996), so a phrase that fits any noun says nothing:

    tightness = 1 + selectivity × (P(category | slot) / P(category) − 1)
    selectivity = χ⁴ / (χ⁴ + half_selective²), where χ² is the distance between those two
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
from ..memory import AGENT, NEITHER, NONE, PATIENT
from .categories import Categories
from .parameters import MeaningParameters

Table = NDArray[np.float64]


class Slots(NamedTuple):
    usual: Table  # P(category), over all nouns heard
    usual_acting: Table  # one number: the mean belief that a noun is the agent
    constraints: Table  # the hierarchy's tightness, by slot constraint and category
    animacy: Table  # of each category: 1, −1 or 0
    tightness: Table  # of the slot in hand
    categories: int
    half_selective: float
    usual_fillers: float
    acting_weight: float
    usual_roles: float
    negligible: float
    roles_fill_slots: bool
    infers_animacy: bool


def new_slots(categories: Categories, parameters: MeaningParameters) -> Slots:
    return Slots(
        (np.arange(categories.room) < len(categories)) / len(categories),
        np.full(1, 0.5),
        categories.tightness,
        categories.animacy,
        np.zeros(categories.room),
        len(categories),
        parameters.half_selective,
        parameters.usual_fillers,
        parameters.acting_weight,
        parameters.usual_roles,
        parameters.negligible,
        parameters.roles_fill_slots,
        parameters.animacy_teaches_roles,
    )


@compiled
def slot_tightness(slots: Slots, verb: Any, slot: int) -> None:
    """Into `slots.tightness`, from the verb's own fillers and any constraint given with it."""
    lift, usual, categories = slots.tightness, slots.usual, len(verb.belief)
    heard, distance, mean = slots.usual_fillers, 0.0, 1e-30
    for k in range(categories):
        heard += verb.fillers[slot, k]
    for k in range(categories):
        lift[k] = (verb.fillers[slot, k] / (usual[k] + 1e-9) + slots.usual_fillers) * (1 / heard)
        distance += usual[k] * (lift[k] - 1) ** 2
    selectivity = distance**2 / (distance**2 + slots.half_selective**2)
    for k in range(categories):
        lift[k] = (1 + selectivity * (lift[k] - 1)) * slots.constraints[verb.constraints[slot], k]
        mean += usual[k] * lift[k]
    for k in range(categories):
        lift[k] *= 1 / mean


@compiled
def transitivity(verb: Any) -> float:
    return (verb.filled[PATIENT] + 0.5) / (verb.uses + 1)


@compiled
def note_frame(verb: Any, nouns: Any, weight: float, found: bool) -> None:
    """Which roles the verb came with. Unless the verb was `found`, one noun is its subject."""
    agent, patient, oblique = 0.0, 0.0, 0.0
    for noun in nouns:
        agent = max(agent, noun.by_structure[AGENT])
        patient = max(patient, noun.by_structure[PATIENT])
        oblique = max(oblique, noun.by_structure[NEITHER])
    if not found and nouns[-1].number == 0:
        agent, patient = 1, 0.0
    verb.uses += weight
    verb.filled[AGENT] += weight * agent
    verb.filled[PATIENT] += weight * patient
    verb.filled[NEITHER] += weight * oblique
    _note_alternation(verb, nouns, weight * agent, patient)


@compiled
def _note_alternation(verb: Any, nouns: Any, weight: float, transitive: float) -> None:
    """Whether the subject of a one-noun use was the last transitive use's agent, or its patient."""
    if len(nouns) == 1 and verb.last_nouns[AGENT] != NONE:
        verb.subject_stays += weight * (1 - transitive) * _likeness(verb, AGENT, nouns[0])
        verb.object_returns += weight * (1 - transitive) * _likeness(verb, PATIENT, nouns[0])
    elif len(nouns) == 2:
        first = int(nouns[1].by_structure[AGENT] > nouns[0].by_structure[AGENT])
        for role in (AGENT, PATIENT):
            noun = nouns[first if role == AGENT else 1 - first]
            verb.last_nouns[role] = noun.entry
            verb.last_animate[role] = noun.animate - noun.inanimate


@compiled
def _likeness(verb: Any, role: int, noun: Any) -> float:
    if verb.last_nouns[role] == noun.entry:
        return 1
    return (1 + verb.last_animate[role] * (noun.animate - noun.inanimate)) / 4


@compiled
def note_fillers(slots: Slots, verb: Any, nouns: Any, entries: Any, weight: float) -> None:
    """Each noun fills the slot of its role. It tells of the verb, and a known verb tells of it."""
    for noun in nouns:
        entry = entries[noun.entry]
        if not noun.shared:
            entry.roles += weight
            entry.acting += weight * noun.by_structure[AGENT]
        for slot in range(3):
            if noun.by_structure[slot] > slots.negligible:
                note_filler(slots, verb, slot, entry, weight * noun.by_structure[slot])


@compiled
def note_filler(slots: Slots, verb: Any, slot: int, noun: Any, share: float) -> None:
    if noun.is_pronoun:
        verb.pronoun_fillers[slot, 0] += share * noun.animate
        verb.pronoun_fillers[slot, 1] += share * noun.inanimate
        return
    if not noun.is_seed_noun:
        slot_tightness(slots, verb, slot)
        noun.slots_filled += share * verb.known
        for k in range(len(noun.belief)):
            noun.slot_fit[k] += share * verb.known * slots.tightness[k]
    for k in range(len(noun.belief)):
        verb.fillers[slot, k] += share * noun.known * noun.belief[k]


@compiled
def judge_noun(slots: Slots, entry: Any) -> None:
    """belief ∝ analogy × mean tightness of its slots × (how often it acts) ^ ±acting_weight

    The last is a plus for animate categories and a minus for inanimate: animate things act.
    """
    unseen = max(1 - entry.slots_filled, 0)  # a slot that was partly understood says only so much
    usual, beliefs, total = slots.usual_acting[0], slots.tightness, 0.0
    acting = (entry.acting + slots.usual_roles * usual) / (entry.roles + slots.usual_roles)
    odds = (acting / usual) ** slots.acting_weight
    for k in range(slots.categories):
        acts = odds if slots.animacy[k] > 0 else 1 / odds if slots.animacy[k] < 0 else 1.0
        beliefs[k] = (entry.analogy[k] * (entry.slot_fit[k] + unseen) + 1e-30) * acts
        total += beliefs[k]
    entry.animate = entry.inanimate = 0
    for k in range(slots.categories):
        entry.belief[k] = beliefs[k] / total
        entry.animate += entry.belief[k] * (slots.animacy[k] > 0) * slots.infers_animacy
        entry.inanimate += entry.belief[k] * (slots.animacy[k] < 0) * slots.infers_animacy


@compiled
def judge_nouns(slots: Slots, entries: Any, nouns: NDArray[np.int64]) -> None:
    for noun in nouns:
        judge_noun(slots, entries[noun])
