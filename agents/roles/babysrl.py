"""The child's BabySRL: each noun is the agent, the patient or neither, with a probability.

    P(agent)   = logistic(Σ agent weights of its cues)
    P(neither) = (1 − P(agent)) × (Σ oblique weights of its cues, kept from 0 to 1)
    P(patient) = the rest

Both sets of weights are learned by the delta rule.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
from ..memory import AGENT, NEITHER, NONE, PATIENT
from .arguments import Markers
from .cues import (
    ANIMACY,
    CUE_COUNT,
    FIRST_WEIGHT,
    GENERAL,
    GIVEN,
    OWN,
    SPECIFIC,
    STAGES,
    VERB_SIDE,
    WORD_AFTER,
    WORD_BEFORE,
    presence,
)
from .parameters import RoleParameters

AS_AGENT, AS_OBLIQUE = range(2)


class BabySRL(NamedTuple):
    weights: NDArray[np.float64]  # by value of a cue; the last two are `full_nouns`
    attends: NDArray[np.bool_]  # for each cue
    feedback: int  # the paper's level, or 0 for none
    seen_share: float
    scene_weight: float
    guess_weight: float
    markers: Markers


def new_babysrl(parameters: RoleParameters) -> BabySRL:
    weights = np.zeros((FIRST_WEIGHT[-1] + 2, 2))
    weights[FIRST_WEIGHT[ANIMACY], AS_AGENT] = -parameters.animacy_weight
    return BabySRL(
        weights,
        np.array(parameters.attends_to()),
        0 if parameters.feedback == "gold" else parameters.feedback,
        parameters.seen_share,
        parameters.scene_weight,
        1 / (1 + parameters.scene_share / parameters.half_guessing),
        Markers(parameters.half_bare, parameters.half_alike),
    )


@compiled
def logistic(score: float) -> float:
    return 1 / (1 + np.exp(np.float32(-score)))


@compiled
def _weigh(srl: BabySRL, noun: Any) -> None:
    general = specific = own = given = oblique = 0.0
    for cue in range(CUE_COUNT):
        value = presence(noun, cue) * ((noun.cues[cue] != NONE) & srl.attends[cue])
        noun.presence[cue] = value
        score = value * srl.weights[_row(noun, cue), AS_AGENT]
        oblique += value * srl.weights[_row(noun, cue), AS_OBLIQUE]
        if STAGES[cue] == GENERAL:
            general += score
        elif STAGES[cue] == SPECIFIC:
            specific += score
        elif STAGES[cue] == OWN:
            own += score
        else:
            given += score
    noun.by_stage[GENERAL], noun.by_stage[SPECIFIC] = general, specific
    noun.by_stage[OWN], noun.by_stage[GIVEN], noun.oblique = own, given, oblique


@compiled
def _row(noun: Any, cue: int) -> int:
    """An absent cue has no presence, so any row does for it, and the loops need no branch."""
    return FIRST_WEIGHT[cue] + max(noun.cues[cue], 0)


@compiled
def _stages(noun: Any) -> tuple[float, float, float, float]:
    scores = noun.by_stage
    return scores[GENERAL], scores[SPECIFIC], scores[OWN], scores[GIVEN]


@compiled
def assign_roles(srl: BabySRL, nouns: Any) -> None:
    for noun in nouns:
        _weigh(srl, noun)
        (general, specific, own, given), oblique = _stages(noun), noun.oblique
        structure = general + specific + own
        _share_out(noun.by_structure, logistic(structure), oblique)
        agent = logistic(structure + given) if given else noun.by_structure[AGENT]
        _share_out(noun.roles, agent, oblique)


@compiled
def _share_out(roles: NDArray[np.float64], agent: float, oblique: float) -> None:
    roles[AGENT] = agent
    roles[NEITHER] = (1 - agent) * min(max(oblique, 0.0), 1)
    roles[PATIENT] = 1 - agent - roles[NEITHER]


@compiled
def learn_agent(srl: BabySRL, noun: Any, label: float, step: float, seen: bool) -> None:
    general, specific, own, given = _stages(noun)
    by_place = logistic(general)
    _nudge(srl, noun, GENERAL, AS_AGENT, step * (label - by_place))
    if noun.is_pronoun:
        _nudge(srl, noun, OWN, AS_AGENT, step * ((label if seen else by_place) - logistic(own)))
    if noun.cues[VERB_SIDE] == NONE:
        return
    if seen:
        error = label - logistic(general + specific + own + given)
        _nudge(srl, noun, SPECIFIC, AS_AGENT, step * error)
    elif not noun.is_pronoun:
        # Full nouns are less often animate than pronouns. That is no cue, and is held apart.
        full_nouns = FIRST_WEIGHT[-1] + noun.cues[VERB_SIDE]
        error = label - logistic(general + specific + srl.weights[full_nouns, AS_AGENT])
        srl.weights[full_nouns, AS_AGENT] += step * error
        _nudge(srl, noun, SPECIFIC, AS_AGENT, step * error)


@compiled
def learn_oblique(srl: BabySRL, noun: Any, label: float, step: float, seen: bool) -> None:
    """Unless it was seen, a marked noun teaches its marker alone, and a bare one its place and
    the word after it."""
    change = step * (label - noun.oblique)
    _nudge(srl, noun, GENERAL, AS_OBLIQUE, change * (1 - noun.marked))
    if seen:
        _nudge(srl, noun, SPECIFIC, AS_OBLIQUE, change)
    else:
        for cue, share in ((WORD_BEFORE, 1.0), (WORD_AFTER, 1 - noun.marked)):
            srl.weights[_row(noun, cue), AS_OBLIQUE] += change * share * noun.presence[cue]


@compiled
def _nudge(srl: BabySRL, noun: Any, stage: int, column: int, change: float) -> None:
    for cue in range(CUE_COUNT):
        if STAGES[cue] == stage:
            srl.weights[_row(noun, cue), column] += change * noun.presence[cue]
