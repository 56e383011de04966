"""How a child's beliefs about a sentence become looking at one of two scenes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...parameter import ParameterGroup, fitted, parameter


class LookingParameters(ParameterGroup):
    attention: float = fitted(
        "looking.attention",
        "The most that a sentence moves the average child's looking from one half",
        unit="share of looking",
        low=0,
        high=0.5,
    )
    sharpness: float = parameter(
        3.0,
        "How fast looking grows with the difference in the scenes' fit. The findings cannot tell "
        "it from attention, so it is fixed at a round value that suits them",
        origin="fitted",
        low=0,
        high=50,
    )
    unmentioned_cost: float = fitted(
        "looking.unmentioned_cost",
        "Fit that a scene loses for each agent or patient left unmentioned",
        low=0,
        high=2,
    )
    crowd_liking: float = fitted(
        "looking.crowd_liking",
        "Liking for the scene in which more people act, whatever is said",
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
    more_actors: NDArray[np.float64]


def expected_looking(
    contrast: Contrast, attentiveness: float | NDArray[np.float64], parameters: LookingParameters
) -> NDArray[np.float64]:
    """The linking rule. `attentiveness` is the child's, standard normal. A tie gives one half."""
    spread = parameters.attention_spread
    attention = parameters.attention * np.exp(spread * attentiveness - spread**2 / 2)
    advantage = contrast.role_fit - parameters.unmentioned_cost * contrast.unmentioned
    liking = parameters.crowd_liking * contrast.more_actors
    return np.clip(0.5 + attention * np.tanh(parameters.sharpness * advantage) + liking, 0, 1)
