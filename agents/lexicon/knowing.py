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

CERTAIN = 1e6  # odds

Floats = NDArray[np.float64]


class Exposure(NamedTuple):
    """How each word has been heard."""

    strength: Floats
    rate: Floats  # its share of all words
    length: Floats  # the mean log length of its utterances, as a standard score
    final: Floats  # the share of them that it ends, as a standard score
    content: Floats  # the share in which it was taken for a noun or a verb


def exposure(entries: NDArray[np.void], strength: Floats, rare_rate: float) -> Exposure:
    """A rare word is taken to be heard as words usually are. That goes by its rate and not by its
    count, or more speech would make a word easier as well as stronger."""
    hearings = entries["hearings"].copy()
    rate, heard = hearings / max(hearings.sum(), 1), np.maximum(hearings, 1)
    own = rate / (rate + rare_rate / 1e6)
    return Exposure(
        strength,
        rate,
        own * _standard(entries["log_lengths"] / heard, rate),
        own * _standard(entries["as_last"] / heard, rate),
        own * (entries["as_noun"] + entries["as_verb"]) / heard,
    )


def word_odds(heard: Exposure, standing: Floats | float, parameters: LexiconParameters) -> Floats:
    """`standing` is the child's ability and its luck with each word, in log odds."""
    ease = (
        parameters.final_effect * heard.final
        - parameters.length_effect * heard.length
        + parameters.content_gain * heard.content
    )
    worth = heard.strength * _habituation(heard.rate, parameters) ** parameters.habituation
    return np.minimum(
        worth * np.exp(np.minimum(ease + standing, 99)) / parameters.word_hearings, CERTAIN
    )


def frame_strength(strength: Floats, rate: Floats, parameters: LexiconParameters) -> Floats:
    return strength * _habituation(rate, parameters) ** parameters.frame_habituation


def _habituation(rate: Floats, parameters: LexiconParameters) -> Floats:
    return 1 / (1 + 1e6 * rate / parameters.habituation_rate)


def _standard(values: Floats, rate: Floats) -> Floats:
    """Against the other words of this input, each by its rate, however it was transcribed."""
    deviations = values - rate @ values
    return deviations / np.sqrt(rate @ deviations**2 + 1e-9)
