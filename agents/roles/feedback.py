"""What teaches the child's BabySRL: animacy feedback, the verbs' objects, and scenes if any."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..compiled import ONE, ZERO, compiled, single
from ..memory import AGENT, NEITHER, NONE
from .babysrl import BabySRL, learn_agent, learn_oblique
from .cues import VERB_SIDE


@compiled
def animacy_feedback(srl: BabySRL, nouns: Any, step: float) -> None:
    """After Connor et al. (2009), with each label as sure as the child is of the noun.

    1. An animate noun is an agent, and an inanimate one is not.
    2. Known agent: beside an agent, a noun of unknown animacy is not one.
    3. Unique agent: of several animate nouns, only the likeliest is.

    A noun between two verbs teaches nothing, as animacy cannot say whose agent it is.
    """
    no_agent, likeliest, best = ONE, NONE, ZERO
    for noun in nouns:
        no_agent *= ONE - noun.animate
        if noun.animate * noun.roles[AGENT] > best:
            likeliest, best = noun.number, noun.animate * noun.roles[AGENT]
    for noun in nouns:
        weight = noun.animate + noun.inanimate
        if srl.feedback >= 2 and weight < ONE:
            weight += (ONE - weight) * (ONE - no_agent / (ONE - noun.animate))
        if weight > ZERO and not noun.shared:
            agent = noun.animate if srl.feedback < 3 or noun.number == likeliest else ZERO
            learn_agent(srl, noun, agent / weight, step * weight, False)


@compiled
def object_feedback(srl: BabySRL, nouns: Any, transitivity: float, step: float) -> None:
    """A marked noun is the patient if the verb takes it in place of its usual bare object.

    It is an oblique if it stands beside a bare object, or if the verb seldom has one. Of two bare
    nouns on one side only one is the patient, and the likelier the less animate it is.
    """
    for noun in nouns:
        beside = yields = ZERO
        for other in nouns:
            if other.place != noun.place and other.cues[VERB_SIDE] == noun.cues[VERB_SIDE]:
                beside = max(beside, bare_object(other))
                rival = (ONE - other.marked) * _claim(other) / (_claim(other) + _claim(noun))
                yields = max(yields, rival)
        if_marked = ONE - transitivity * (ONE - beside)
        label = noun.marked * if_marked + (ONE - noun.marked) * yields
        learn_oblique(srl, noun, label, step * (ONE - noun.by_structure[AGENT]), False)


@compiled
def bare_object(noun: Any) -> float:
    return (ONE - noun.marked) * (ONE - noun.by_structure[AGENT])


@compiled
def _claim(noun: Any) -> float:
    """How much a noun looks like a patient. It is never quite nothing."""
    return (single(1.01) - noun.by_structure[AGENT]) * (single(2) + noun.inanimate - noun.animate)


@compiled
def scene_feedback(srl: BabySRL, nouns: Any, roles: NDArray[np.uint8], step: float) -> None:
    """`roles` holds the true role of each word of the utterance."""
    step = single(step * srl.scene_weight)
    for noun in nouns:
        role = roles[noun.place]
        learn_agent(srl, noun, single(role == AGENT), step, True)
        if role != AGENT and noun.cues[VERB_SIDE] != NONE:
            learn_oblique(srl, noun, single(role == NEITHER), step, True)
