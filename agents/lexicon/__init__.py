"""Knowing words, and telling nouns from verbs.

`knowing` says how a word becomes known, `classes` how its class is found, and `frames` how far the
child trusts that class in a word that it does not know.
"""

from .accumulator import Accumulator
from .knowing import Exposure, word_odds
from .parameters import LexiconParameters, MaturationParameters

__all__ = ["Accumulator", "Exposure", "LexiconParameters", "MaturationParameters", "word_odds"]
