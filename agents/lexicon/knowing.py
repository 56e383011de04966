"""How a word becomes known: the standard accumulator model (Kachergis, Marchman & Frank 2022).

    strength = Σ efficiency(age), over its hearings
    log odds = log(strength / word_hearings) + ability + luck + ease
               − habituation × log(1 + rate / habituation_rate)

A frame ("the _", "_ing") is learned by the same accumulator, from the known words heard in it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .parameters import LexiconParameters

Floats = NDArray[np.float64]

# A rare word is taken to be heard as words usually are. That goes by its rate and hardly by its
# count, or more speech would make a word easier as well as stronger.
USUAL_LOG_LENGTH, USUAL_FINAL_SHARE, PRIOR_HEARINGS, RARE = 2.0, 0.2, 1.0, 1e-5


class Exposure(NamedTuple):
    """How each word has been heard."""

    strength: Floats
    rate: Floats  # its share of all words
    log_length: Floats  # of its utterances, less the usual
    final: Floats  # the share of them that it ends, less the usual
    content: Floats  # the share in which it was taken for a noun or a verb


def exposure(entries: NDArray[np.void], strength: Floats, rate: Floats) -> Exposure:
    analysed = entries["analysed"].astype(float)
    share = rate / (rate + RARE) / (analysed + PRIOR_HEARINGS)
    return Exposure(
        strength,
        rate,
        (entries["log_lengths"] - USUAL_LOG_LENGTH * analysed) * share,
        (entries["as_last"] - USUAL_FINAL_SHARE * analysed) * share,
        (entries["as_noun"] + entries["as_verb"]) * share,
    )


def word_odds(heard: Exposure, standing: Floats | float, parameters: LexiconParameters) -> Floats:
    """`standing` is the child's ability and its luck with each word, in log odds."""
    ease = (
        parameters.final_gain * heard.final
        + parameters.content_gain * heard.content
        - parameters.length_cost * heard.log_length
    )
    worth = heard.strength * _habituation(heard.rate, parameters) ** parameters.habituation
    return worth * np.exp(ease + standing) / parameters.word_hearings


def frame_strength(strength: Floats, rate: Floats, parameters: LexiconParameters) -> Floats:
    return strength * _habituation(rate, parameters) ** parameters.frame_habituation


def _habituation(rate: Floats, parameters: LexiconParameters) -> Floats:
    return 1 / (1 + 1e6 * rate / parameters.habituation_rate)
