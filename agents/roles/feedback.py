"""What teaches the child's BabySRL: animacy feedback, the verbs' objects, and scenes if any."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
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
    no_agent, likeliest, best = 1, NONE, 0.0
    for noun in nouns:
        no_agent *= 1 - noun.animate
        if noun.animate * noun.roles[AGENT] > best:
            likeliest, best = noun.number, noun.animate * noun.roles[AGENT]
    for noun in nouns:
        weight = noun.animate + noun.inanimate
        if srl.feedback >= 2 and weight < 1:
            weight += (1 - weight) * (1 - no_agent / (1 - noun.animate))
        if weight > 0.0 and not noun.shared:
            agent = noun.animate if srl.feedback < 3 or noun.number == likeliest else 0.0
            learn_agent(srl, noun, agent / weight, step * weight, False)


@compiled
def object_feedback(srl: BabySRL, nouns: Any, transitivity: float, step: float) -> None:
    """A marked noun is the patient if the verb takes it in place of its usual bare object.

    It is an oblique if it stands beside a bare object, or if the verb seldom has one. Two bare
    nouns on one side share the patient's role, each as far as it is not the agent.
    """
    for noun in nouns:
        beside, own = 0.0, 1 - noun.by_structure[AGENT]
        for other in nouns:
            if other.place != noun.place and other.cues[VERB_SIDE] == noun.cues[VERB_SIDE]:
                beside = max(beside, (1 - other.marked) * (1 - other.by_structure[AGENT]))
        if_marked, if_bare = 1 - transitivity * (1 - beside), beside / (beside + own + 1e-9)
        label = noun.marked * if_marked + (1 - noun.marked) * if_bare
        learn_oblique(srl, noun, label, step * own, False)


@compiled
def scene_feedback(srl: BabySRL, nouns: Any, roles: NDArray[np.uint8], step: float) -> None:
    """`roles` holds the true role of each word of the utterance."""
    step = step * srl.scene_weight
    for noun in nouns:
        role = roles[noun.place]
        learn_agent(srl, noun, 1.0 * (role == AGENT), step, True)
        if role != AGENT and noun.cues[VERB_SIDE] != NONE:
            learn_oblique(srl, noun, 1.0 * (role == NEITHER), step, True)
