"""Fits maturation and the lexicon to the CDI norms.

One child is raised, for how each word was heard month by month. What a cohort would know under any
values of the parameters then follows from `word_odds`, with no more simulation.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.special import ndtr, ndtri

from ...agents.lexicon.knowing import Exposure, word_odds
from ...agents.mind.child_learner import ChildLearner
from ...environment.annotation.norms import cdi_words, comprehension_norms
from ...parameter import bounds
from ...sim.configuration.config import Config
from ...sim.model import ChildhoodModel
from ...sim.preparation.setup import Setup

Floats = NDArray[np.float64]

# Where each search starts, so that a refit does not depend on the defaults that it replaces.
START = {
    "maturation.midpoint": 24.0,
    "maturation.slope": 0.3,
    "lexicon.word_hearings": 10.0,
    "lexicon.length_effect": 1.0,
    "lexicon.final_effect": 0.5,
    "lexicon.content_gain": 1.0,
    "lexicon.habituation": 0.4,
    "lexicon.child_spread": 1.0,
}
NORMED_MONTHS, QUARTILES = range(12, 19), {"p25": 0.25, "p50": 0.5, "p75": 0.75}
# The norms end at 18 months. Past that, two bounds of common sense hold the curve's bend.
WORDS_AT_THREE, DELAY_AT_TWO = 4_200, 2.0  # words; months, for half the speech
ORDER_WEIGHT, PULL = 2.0, 0.02  # the second is toward START


class Cohort:
    def __init__(self, setup: Setup, *, other_half: bool = False) -> None:
        typical = {"input.dose_spread": 0, "ages": (), "months": (8, 36), "learner": "child"}
        self.config, inputs = setup.config.changed(typical), setup.inputs
        self.dose_spread = setup.config.input.dose_spread
        alone = Setup(self.config, inputs.changed(given_designs=inputs.designs[:1]), scored=False)
        model, self.months = ChildhoodModel(alone, children=[0]), np.array(alone.months)
        learner, exposures = model.agents[0].learner, []
        assert isinstance(learner, ChildLearner)
        while model.running:
            model.step()
            exposures.append(learner.exposure())
        self.heard = Exposure(*map(np.array, zip(*exposures, strict=True)))
        efficiency = [self.config.maturation.efficiency(month) for month in self.months]
        self.hearings = np.diff(self.heard.strength, axis=0, prepend=0) / np.c_[efficiency]

        numbers, (understood, produced) = (
            learner.word_rows,
            (cdi_words(inputs.heard, form).query("rate > 0") for form in ("WG", "WS")),
        )
        produced = produced[produced["held_out"] == other_half]
        self.understood, self.produced = (t["stem"].map(numbers) for t in (understood, produced))
        self.ages = produced["aoa_produces"].to_numpy()

    def log_odds(self, config: Config, words: Any = slice(None)) -> Floats:
        """The median child's, by month and word, before its luck with the word."""
        efficiency = np.c_[[config.maturation.efficiency(month) for month in self.months]]
        heard = Exposure(*(column[:, words] for column in self.heard))
        strength = np.cumsum(efficiency * self.hearings[:, words], axis=0)
        return np.log(word_odds(heard._replace(strength=strength), 0, config.lexicon) + 1e-12)

    def misfit(self, config: Config) -> Floats:
        luck, norms = max(config.lexicon.word_spread, 0.05), comprehension_norms()
        spread = np.hypot(config.lexicon.child_spread, self.dose_spread)
        odds = self.log_odds(config, self.understood)[np.isin(self.months, NORMED_MONTHS)]
        curves = [
            np.log(ndtr((odds + spread * ndtri(share)) / luck).sum(axis=1) + 1e-3)
            - np.log(norms[name][NORMED_MONTHS].to_numpy())
            for name, share in QUARTILES.items()
        ]
        waited = ndtr(-self.log_odds(config, self.produced) / luck).sum(axis=0)
        order = (_standard(waited) - _standard(self.ages)) / np.sqrt(len(waited))

        every = self.log_odds(config)
        whole, half = (ndtr((every + shift) / luck).sum(axis=1) for shift in (0, -np.log(2)))
        delay = np.interp(whole[self.months == 24], half, self.months) - 24
        bends = [np.log(whole[-1:] / WORDS_AT_THREE), np.log(np.maximum(delay, 0.1) / DELAY_AT_TWO)]
        return np.concatenate([*curves, ORDER_WEIGHT * order, 3 * np.concatenate(bends)])


def fit_vocabulary(setup: Setup, *, other_half: bool = False) -> dict[str, float]:
    """`other_half` swaps the words that are fitted and held out, for cross-validation."""
    cohort, start = Cohort(setup, other_half=other_half), np.log(list(START.values()))

    def values(logs: Floats) -> Mapping[str, float]:
        return dict(zip(START, np.exp(logs).tolist(), strict=True))

    def misfit(logs: Floats) -> Floats:
        tried = cohort.config.changed(values(logs))
        return np.concatenate([cohort.misfit(tried), PULL * (logs - start)])

    named = (key.split(".") for key in START)
    ranges = np.array([bounds(type(getattr(cohort.config, group)), name) for group, name in named])
    best = least_squares(
        misfit, start, bounds=np.log(ranges.T.clip(1e-3) * [[1], [0.999]]), ftol=1e-4
    )
    return {name: float(f"{value:.3g}") for name, value in values(best.x).items()}


def _standard(values: Floats) -> Floats:
    return (values - values.mean()) / (values.std() + 1e-9)
