"""The parameters that lead from what a child understood to where it looks."""

from ...parameter import ParameterGroup, fitted, parameter

SHARE = "share of looking"


def _liking(name: str, meaning: str) -> float:
    return fitted(f"looking.{name}", meaning, unit=SHARE, low=-0.25, high=0.25)


class LookingParameters(ParameterGroup):
    attention: float = fitted(
        "looking.attention",
        "The most that who-did-what-to-whom moves the average child's preference from one half",
        unit=SHARE,
        low=0,
        high=0.5,
    )
    word_attention: float = fitted(
        "looking.word_attention", "The same for what a word names", unit=SHARE, low=0, high=0.5
    )
    sharpness: float = fitted(
        "looking.sharpness",
        "How fast the preference grows with the difference in the scenes' role fit",
        low=0,
        high=50,
    )
    unmentioned_cost: float = fitted(
        "looking.unmentioned_cost",
        "Fit that a scene loses for each participant of its event who is left unmentioned",
        low=0,
        high=2,
    )
    crowd_liking: float = _liking("crowd_liking", "Liking for the scene in which more people act")
    animal_liking: float = _liking("animal_liking", "Liking for the picture of a living thing")
    novelty_liking: float = _liking(
        "novelty_liking", "Liking for the scene that differs from the familiarisation's"
    )
    pointing_gain: float = fitted(
        "looking.pointing_gain",
        "How much more a sentence moves a forced choice than it moves looking",
        unit="times",
        low=0,
        high=5,
    )
    shift_rate: float = fitted(
        "looking.shift_rate",
        "How often the child chooses anew where to look",
        unit="per second",
        low=0.2,
        high=10,
    )
    least_delay: float = fitted(
        "looking.least_delay",
        "From a word's onset to its effect, for an adult who knows the word",
        unit="ms",
        low=0,
        high=1000,
    )
    learner_delay: float = fitted(
        "looking.learner_delay",
        "What is added to that for a newborn, or for an unknown word",
        unit="ms",
        low=0,
        high=2000,
    )
    attention_spread: float = parameter(
        0.3, "How much children differ in attention", unit="SD of log", low=0, high=2
    )
    side_bias: float = parameter(
        0.04, "How much children favour one side", unit="SD of looking", low=0, high=0.5
    )
