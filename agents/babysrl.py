"""BabySRL (Connor, Gertner, Fisher & Roth 2009): agent or not, learned from its own feedback.

The paper's learner and the child share their cues, feedback and inference. They differ in how
weights move: the paper's cues compete in one perceptron, and the child's do not.
"""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import field_validator

from ..environment.parameter import ParameterGroup, parameter
from .compiled import compiled
from .cues import (
    ABSENT,
    BIAS,
    CUES_OF_FEATURES,
    MARKER,
    NOUN_PATTERN,
    NOUN_WORD,
    VERB_DISTANCE,
    VERB_POSITION,
    structural_cues,
    weight_count,
)

AGENT, NO_LABEL, NON_AGENT = 1, 0, -1
NO_AGENT = -1
GOLD = 0

Features = Literal["words", "npattern", "vposition", "distance"]
Feedback = Literal[1, 2, 3, "gold"]
Cues = NDArray[np.uint32]


class RoleParameters(ParameterGroup):
    feedback: Feedback = parameter(
        2,
        "1: animacy; 2: and other nouns are non-agents beside an agent; 3: and one agent at most; "
        "gold: the true roles",
        origin="paper",
    )
    features: Features | Literal["auto"] = parameter(
        "auto",
        "The cues, each level with those before it: words, npattern, vposition, distance. "
        "auto is distance for the child and npattern for connor2009",
        origin="paper",
    )
    learning_rate: float = parameter(
        0.002, "Share of the child's error that one noun corrects", low=0, high=0.25
    )
    lexical_trust: float = parameter(
        0.1,
        "The most that a noun's own history can move the child's belief that it is the agent",
        unit="probability",
        low=0,
        high=1,
    )
    animacy_table: str = parameter(
        "english", "Animacy for connor2009: english, or a CSV file with noun and animacy"
    )
    perceptron_rate: float = parameter(0.1, "Step of connor2009's perceptron", low=0, high=10)
    perceptron_margin: float = parameter(1.0, "Margin of connor2009's perceptron", low=0, high=100)

    @field_validator("feedback", mode="before")
    @classmethod
    def _as_typed(cls, value: Any) -> Any:
        return int(value) if value in ("1", "2", "3") else value


class BabySRL(NamedTuple):
    weights: NDArray[np.float64]
    drift: NDArray[np.float64]  # each change times when it came, from which the average follows
    clock: NDArray[np.float64]
    cues: int  # how many columns of cues it attends to
    feedback: int
    competing: bool
    rate: float
    margin: float
    lexical_limit: float


def new_babysrl(lexemes: int, parameters: RoleParameters, *, competing: bool) -> BabySRL:
    usual: Features = "npattern" if competing else "distance"
    return BabySRL(
        weights=np.zeros(weight_count(lexemes)),
        drift=np.zeros(weight_count(lexemes)),
        clock=np.ones(1),
        cues=CUES_OF_FEATURES[usual if parameters.features == "auto" else parameters.features],
        feedback=GOLD if parameters.feedback == "gold" else parameters.feedback,
        competing=competing,
        rate=parameters.perceptron_rate if competing else parameters.learning_rate,
        margin=parameters.perceptron_margin,
        lexical_limit=2 * parameters.lexical_trust,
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
    """Learn from the nouns in rows `first` onward. `hints` is their animacy, or their gold roles."""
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
            delta_update(srl, cues, first + noun, label)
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
    """The child goes by the verb when it has found one, and else by the noun pattern."""
    if srl.cues <= VERB_POSITION or cues[noun, VERB_POSITION] == ABSENT:
        return srl.weights[cues[noun, NOUN_PATTERN]]
    weights = srl.weights
    return (
        weights[cues[noun, VERB_POSITION]]
        + weights[cues[noun, VERB_DISTANCE]]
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
def delta_update(srl: BabySRL, cues: Cues, noun: int, label: int) -> None:
    """Each cue learns only what the more general ones leave, so a word cannot displace order."""
    weights, rate = srl.weights, srl.rate
    word = cues[noun, NOUN_WORD]
    left = label - structural_score(srl, cues, noun)
    moved = weights[word] + rate * (left - weights[word])
    weights[word] = min(max(moved, -srl.lexical_limit), srl.lexical_limit)
    if srl.cues > NOUN_PATTERN:
        pattern = cues[noun, NOUN_PATTERN]
        weights[pattern] += rate * (label - weights[pattern])
    if srl.cues > VERB_POSITION:
        position = cues[noun, VERB_POSITION]
        weights[position] += rate * (label - weights[position])
    if srl.cues > MARKER:
        weights[cues[noun, VERB_DISTANCE]] += rate * left
        weights[cues[noun, MARKER]] += rate * left
    weights[ABSENT] = 0


@compiled
def unique_agent(scores: NDArray[np.float64], first: int, nouns: int, insist: bool) -> int:
    """The likeliest noun, a tie going to the earlier. Unless `insist`, it must seem an agent."""
    agent = 0
    for noun in range(1, nouns):
        agent = noun if scores[first + noun] > scores[first + agent] else agent
    if nouns and (scores[first + agent] > 0 or (insist and nouns > 1)):
        return agent
    return NO_AGENT
