"""The BabySRL of Connor, Gertner, Fisher & Roth (2009): agent or not, from its own feedback.

The paper's cues compete in one perceptron. The replication also tries better cues, learned in
stages by the delta rule.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
from ..roles.parameters import Features, RoleParameters
from .features import (
    ABSENT,
    BIAS,
    CUES_OF_FEATURES,
    MARKER,
    NOUN_PATTERN,
    NOUN_WORD,
    SIDE_PATTERN,
    VERB_DISTANCE,
    VERB_POSITION,
    structural_cues,
    weight_count,
)

AGENT, NO_LABEL, NON_AGENT = 1, 0, -1
NO_AGENT = -1
GOLD = 0
DELTA_RATE, WORD_VETO = (
    0.001,
    1.2,
)  # of the better cues: the most that a noun's own weight takes off
WORD_HASTE = 20  # any one word is met far less often than any structure

Cues = NDArray[np.uint32]


class BabySRL(NamedTuple):
    weights: NDArray[np.float64]
    drift: NDArray[np.float64]  # each change times when it came, from which the average follows
    clock: NDArray[np.float64]
    cues: int  # how many columns of cues it attends to
    feedback: int
    competing: bool
    rate: float
    margin: float


def new_babysrl(lexemes: int, parameters: RoleParameters, *, competing: bool) -> BabySRL:
    usual: Features = "npattern" if competing else "distance"
    return BabySRL(
        weights=np.zeros(weight_count(lexemes)),
        drift=np.zeros(weight_count(lexemes)),
        clock=np.ones(1),
        cues=CUES_OF_FEATURES[usual if parameters.features == "auto" else parameters.features],
        feedback=GOLD if parameters.feedback == "gold" else parameters.feedback,
        competing=competing,
        rate=parameters.perceptron_rate if competing else DELTA_RATE,
        margin=parameters.perceptron_margin,
    )


def settled(srl: BabySRL) -> BabySRL:
    """The learner as it is tested: a perceptron answers with its weights averaged over time."""
    return srl._replace(weights=srl.weights - srl.drift / srl.clock[0]) if srl.competing else srl


def cue_weights(srl: BabySRL) -> dict[str, float]:
    return {name: srl.weights[weight] for name, cue, weight in structural_cues() if cue < srl.cues}


def belief(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Scores run from -1 for a sure non-agent to 1 for a sure agent."""
    return (np.clip(scores, -1, 1) + 1) / 2


@compiled
def learn_proposition(
    srl: BabySRL,
    cues: Cues,
    hints: NDArray[np.int8],
    first: int,
    nouns: int,
    scores: NDArray[np.float64],
) -> None:
    """Learn from the nouns in rows `first` onward. `hints` is their animacy, or gold roles."""
    agent, best = NO_AGENT, -np.inf
    for noun in range(nouns):
        scores[noun] = score(srl, cues, first + noun)
        candidate = scores[noun] if hints[first + noun] == AGENT else -np.inf
        agent = noun if candidate > best else agent
        best = max(best, candidate)
    found_agent = agent != NO_AGENT
    for noun in range(nouns):
        label = feedback(srl.feedback, hints[first + noun], found_agent, noun == agent)
        if srl.competing:
            perceptron_update(srl, cues, first + noun, label, scores[noun])
        elif label != NO_LABEL:
            delta_update(srl, cues, first + noun, label, hints[first + noun] != NO_LABEL)
    srl.clock[0] += 1


@compiled
def feedback(level: int, hint: int, found_agent: bool, likeliest_agent: bool) -> int:
    """Animacy feedback (1), with the known agent constraint (2) and the unique agent one (3)."""
    known_agent = (level >= 2) & found_agent & (hint == NO_LABEL)
    unique_agent = (level == 3) & (hint == AGENT) & (not likeliest_agent)
    return NON_AGENT if known_agent | unique_agent else hint


@compiled
def score(srl: BabySRL, cues: Cues, noun: int) -> float:
    if srl.competing:
        total = srl.weights[BIAS]
        for cue in range(srl.cues):
            total += srl.weights[cues[noun, cue]]
        return total
    return structural_score(srl, cues, noun) + srl.weights[cues[noun, NOUN_WORD]]


@compiled
def structural_score(srl: BabySRL, cues: Cues, noun: int) -> float:
    """By the verb when there is one, and else by the noun pattern."""
    if srl.cues <= VERB_POSITION or cues[noun, VERB_POSITION] == ABSENT:
        return srl.weights[cues[noun, NOUN_PATTERN]]
    weights = srl.weights
    return (
        weights[cues[noun, VERB_POSITION]]
        + weights[cues[noun, VERB_DISTANCE]]
        + weights[cues[noun, SIDE_PATTERN]]
        + weights[cues[noun, MARKER]]
    )


@compiled
def perceptron_update(srl: BabySRL, cues: Cues, noun: int, label: int, score: float) -> None:
    if label == NO_LABEL or label * score > srl.margin:
        return
    step = srl.rate * label
    nudge(srl, BIAS, step)
    for cue in range(srl.cues):
        if cues[noun, cue] != ABSENT:
            nudge(srl, cues[noun, cue], step)


@compiled
def nudge(srl: BabySRL, weight: int, step: float) -> None:
    srl.weights[weight] += step
    srl.drift[weight] += step * srl.clock[0]


@compiled
def delta_update(srl: BabySRL, cues: Cues, noun: int, label: int, own_label: bool) -> None:
    """Each cue learns what the more general ones leave, so that none can displace them."""
    weights, rate = srl.weights, srl.rate
    expected = structural_score(srl, cues, noun)
    left = label - expected
    if own_label and (expected > 0 or srl.cues <= NOUN_PATTERN):
        learn_word(srl, cues[noun, NOUN_WORD], left)
    for cue in range(NOUN_PATTERN, srl.cues):
        weight = cues[noun, cue]
        weights[weight] += rate * (left if cue > VERB_POSITION else label - weights[weight])
    weights[ABSENT] = 0


@compiled
def learn_word(srl: BabySRL, word: int, error: float) -> None:
    """Beside structure a word can only veto: if it could promote, "girl" would always be agent."""
    moved = srl.weights[word] + min(WORD_HASTE * srl.rate, 1.0) * (error - srl.weights[word])
    ceiling = 0.0 if srl.cues > NOUN_PATTERN else 1.0
    srl.weights[word] = min(max(moved, -WORD_VETO), ceiling)


@compiled
def unique_agent(scores: NDArray[np.float64], first: int, nouns: int, tie_to_first: bool) -> int:
    """The likeliest noun, if it seems an agent. Only the paper's search gives a tie a winner."""
    agent, best, tied = NO_AGENT, -np.inf, False
    for noun in range(nouns):
        if scores[first + noun] > best:
            agent, best, tied = noun, scores[first + noun], False
        else:
            tied |= scores[first + noun] == best
    return agent if best > 0 and (tie_to_first or not tied) else NO_AGENT
