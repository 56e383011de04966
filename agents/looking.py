"""How a child's beliefs about a sentence become looking at one of two scenes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..environment.parameter import ParameterGroup, fitted, parameter
from ..environment.stimuli import AGENT, ANYONE, NOBODY, PATIENT, SHOWN
from .compiled import compiled
from .learner import Interpretation

UNNAMED = -1


class LookingParameters(ParameterGroup):
    attention: float = fitted(
        "looking.attention",
        "The most that a sentence moves the average child's looking from one half",
        unit="share of looking",
        low=0,
        high=0.5,
    )
    sharpness: float = fitted(
        "looking.sharpness",
        "How fast looking grows with the difference in the scenes' fit",
        low=0,
        high=50,
    )
    unmentioned_cost: float = fitted(
        "looking.unmentioned_cost",
        "Fit that a scene loses for each agent or patient left unmentioned",
        low=0,
        high=2,
    )
    causal_liking: float = fitted(
        "looking.causal_liking",
        "Liking for a scene with a patient over one without, whatever is said",
        unit="share of looking",
        low=-0.25,
        high=0.25,
    )
    attention_spread: float = parameter(
        0.3, "How much children differ in attention", unit="SD of log", low=0, high=2
    )
    side_bias: float = parameter(
        0.04, "How much children favour one side", unit="SD of looking", low=0, high=0.5
    )
    trial_noise: float = parameter(
        0.11, "Noise in one child's looking in one condition", unit="SD of looking", low=0, high=1
    )


class Contrast(NamedTuple):
    """For each condition, the target scene less the other."""

    role_fit: NDArray[np.float64]
    unmentioned: NDArray[np.float64]
    causal: NDArray[np.float64]


def expected_looking(
    contrast: Contrast, attentiveness: float | NDArray[np.float64], parameters: LookingParameters
) -> NDArray[np.float64]:
    """The linking rule. `attentiveness` is the child's, standard normal. A tie gives one half."""
    spread = parameters.attention_spread
    attention = parameters.attention * np.exp(spread * attentiveness - spread**2 / 2)
    advantage = contrast.role_fit - parameters.unmentioned_cost * contrast.unmentioned
    liking = parameters.causal_liking * contrast.causal
    return np.clip(0.5 + attention * np.tanh(parameters.sharpness * advantage) + liking, 0, 1)


@compiled
def fit_scenes(
    heard: Interpretation,
    beliefs: NDArray[np.float64],
    names: NDArray[np.int64],
    cast: NDArray[np.int64],
    parts: NDArray[np.int64],
    seating: NDArray[np.int64],
    fits: NDArray[np.float64],
) -> None:
    """For each sentence and each of its two scenes: the fit of its roles, and who is left out."""
    for sentence in range(len(fits)):
        first, end = heard.offsets[sentence], heard.offsets[sentence + 1]
        for side in range(2 * (end > first)):
            scene = cast[sentence, side], parts[sentence, side]
            fits[sentence, side, 0], fits[sentence, side, 1] = best_seating(
                heard, beliefs, names, first, end - first, scene[0], scene[1], seating
            )


@compiled
def best_seating(
    heard: Interpretation,
    beliefs: NDArray[np.float64],
    names: NDArray[np.int64],
    first: int,
    nouns: int,
    cast: NDArray[np.int64],
    parts: NDArray[np.int64],
    seating: NDArray[np.int64],
) -> tuple[float, int]:
    """Try each way to give participants their nouns. A named participant has no choice."""
    best, fewest, ways = -1.0, 0, 1
    for seat in range(len(cast)):
        ways *= nouns + 1 if parts[seat] in (AGENT, PATIENT) else 1
    for way in range(ways):
        unmentioned = 0
        for seat in range(len(cast)):
            seating[seat] = noun_naming(cast[seat], names, first, nouns)
            if parts[seat] in (AGENT, PATIENT):
                way, choice = divmod(way, nouns + 1)
                if seating[seat] == UNNAMED and choice < nouns and names[first + choice] == ANYONE:
                    seating[seat] = first + choice
                unmentioned += seating[seat] == UNNAMED
        fit = role_support(heard, beliefs, parts, seating) / nouns
        if fit > best or (fit == best and unmentioned < fewest):
            best, fewest = fit, unmentioned
    return best, fewest


@compiled
def noun_naming(participant: int, names: NDArray[np.int64], first: int, nouns: int) -> int:
    for noun in range(first, first + nouns):
        if participant != ANYONE and names[noun] == participant:
            return noun
    return UNNAMED


@compiled
def role_support(
    heard: Interpretation,
    beliefs: NDArray[np.float64],
    parts: NDArray[np.int64],
    seating: NDArray[np.int64],
) -> float:
    """Each noun's belief in the role that it is given. Joined nouns must share their role."""
    support = 0.0
    for seat in range(len(seating)):
        noun = seating[seat]
        if noun == UNNAMED or parts[seat] == NOBODY:
            continue
        split = False
        for other in range(len(seating)):
            if other != seat and seating[other] != UNNAMED:
                if seating[other] == noun:
                    return -np.inf
                joined = heard.arguments[seating[other]] == heard.arguments[noun]
                split |= joined and parts[other] != parts[seat]
        if parts[seat] == SHOWN:
            support += 1.0
        elif not split:
            support += beliefs[noun] if parts[seat] == AGENT else 1 - beliefs[noun]
    return support
