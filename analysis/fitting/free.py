"""The parameters that a fit may move: where each is searched, and its prior."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...errors import ChildsimError, suggestion
from ...parameter import bounds, check_thousands
from ...sim.configuration.config import Config
from ...sim.configuration.retired import check_not_retired

LOOKING, FAST_MAPPING = "looking.", "meanings.fast_mapping"
MOST_PARAMETERS = 10
USUAL_REACH = 3.0  # a parameter of learning is searched from a third of its value to three times

TIMING = {
    "verb_finding": "recovery.verb_frame_hearings",
    "conjunction": "recovery.conjunction_hearings",
    "maturation": "recovery.maturation_age",
}
# Fixed, so that a refit does not depend on the defaults that it replaces.
RANGES = {
    TIMING["verb_finding"]: (4.0, 256.0),
    TIMING["conjunction"]: (5.0, 5_000.0),
    TIMING["maturation"]: (19.0, 31.0),
    "looking.sharpness": (0.5, 18.0),
    FAST_MAPPING: (0.0, 1.0),
}
# Children like two people, an animal and a new scene. How much is taken to be the same for all
# three: 60 to 40, as is usual of infants' preference for a new picture.
LIKING = 0.1
# The others here are the values that have no effect. Any not here is the middle of its range.
PRIORS = {
    "looking.unmentioned_cost": 0.0,
    "looking.crowd_liking": LIKING,
    "looking.animal_liking": LIKING,
    "looking.novelty_liking": LIKING,
    "looking.pointing_gain": 1.0,
}
LINK = ("looking.attention", "looking.sharpness", *PRIORS)


@dataclass(frozen=True)
class Free:
    """A parameter to fit. It is searched from 0 to 1 along its range, in logs if that is wide."""

    key: str
    low: float
    high: float
    whole: bool = False

    @property
    def of_learning(self) -> bool:
        """Whether it changes how children grow, and not only what they do in the lab."""
        return not self.key.startswith(LOOKING) and self.key != FAST_MAPPING

    @property
    def prior(self) -> float:
        """Along the range."""
        if self.key not in PRIORS:
            return 0.5
        scale = np.log if self._in_logs else float
        prior = min(max(PRIORS[self.key], self.low), self.high)
        return float((scale(prior) - scale(self.low)) / (scale(self.high) - scale(self.low)))

    def value(self, along: float) -> float:
        if self._in_logs:
            value = self.low * (self.high / self.low) ** along
        else:
            value = self.low + along * (self.high - self.low)
        value = float(min(max(value, self.low), self.high))
        return round(value) if self.whole else value

    def rounded(self, along: float) -> float:
        value = self.value(along)
        return value if self.whole else float(f"{round(value, 9):.3g}")

    @property
    def _in_logs(self) -> bool:
        return self.low > 0 and self.high > 2 * self.low


def usual_parameters(config: Config) -> list[str]:
    if config.learner != "child":
        return list(LINK)
    return [*filter(None, [TIMING.get(config.recovery.account)]), FAST_MAPPING, *LINK]


def free_parameters(requests: Sequence[str], config: Config) -> list[Free]:
    """Each request is KEY, or KEY=LOW:HIGH. Those of learning come first."""
    free = {(found := _free(request, config)).key: found for request in requests}
    if not 0 < len(free) <= MOST_PARAMETERS:
        raise ChildsimError(f"Fit from 1 to {MOST_PARAMETERS} parameters, not {len(free)}.")
    return sorted(free.values(), key=lambda parameter: not parameter.of_learning)


def _free(request: str, config: Config) -> Free:
    key, _, span = (part.strip() for part in request.lower().partition("="))
    numeric = {k: v for k, v in config.settings().items() if "." in k and type(v) in (int, float)}
    check_not_retired([key])
    if key not in numeric:
        raise ChildsimError(f"'{key}' is not a numeric parameter.{suggestion(key, numeric)}")
    group, name = key.split(".")
    if group == "lab":
        raise ChildsimError(f"{key} is part of the procedure. Set it; it cannot be fitted.")
    low, high = bounds(type(getattr(config, group)), name)
    if span:
        for typed in span.split(":"):
            check_thousands(typed, key, high)
        try:
            low, high = map(float, span.split(":"))
        except ValueError:
            raise ChildsimError(f"A range is KEY=LOW:HIGH, not '{request}'.") from None
    elif key in RANGES:
        low, high = RANGES[key]
    elif not key.startswith(LOOKING) and numeric[key] > 0:
        low, high = max(low, numeric[key] / USUAL_REACH), min(high, numeric[key] * USUAL_REACH)
    if not low < high < np.inf:
        raise ChildsimError(f"The range of {key} must run from low to high.")
    # A step of the model is a month, so an age between two months is the later one.
    free = Free(key, low, high, type(numeric[key]) is int or key == TIMING["maturation"])
    for end in (0, 1):
        config.changed({key: free.value(end)})
    return free
