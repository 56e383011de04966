"""The rival accounts of how a child stops reading "A and B are gorping" as "A gorps B"."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ...parameter import ParameterGroup, fitted, parameter
from ..compiled import compiled
from .cues import Reading, find_nouns

Account = Literal["verb_finding", "conjunction", "maturation", "none"]
MATURE_FRAME_TYPES = 10.0


class RecoveryParameters(ParameterGroup):
    account: Account = parameter(
        "verb_finding",
        "verb_finding: frames come to show that a novel word is the verb; conjunction: the child "
        "learns that a conjunction joins two nouns into one argument; maturation: finding the verb "
        "is imposed at a set age; none: no mechanism",
    )
    verb_frame_types: float = fitted(
        "recovery.verb_frame_types",
        "Under verb_finding, known verbs that must share a frame before an unknown word in it is "
        "taken for a verb",
        unit="word types",
        low=1,
        high=1e5,
    )
    ending_share: float = parameter(
        0.8,
        "Under verb_finding, an ending with 30 known verbs is also trusted once this share of the "
        "words heard with it is known. In a small corpus this sets the age. Above 1, it never is",
        origin="fitted",
        low=0,
        high=2,
    )
    joined_pairs: float = fitted(
        "recovery.joined_pairs",
        "Under conjunction, hearings of a known conjunction between two nouns alike in animacy "
        "before it joins them",
        unit="hearings",
        low=1,
        high=1e9,
    )
    maturation_age: float = fitted(
        "recovery.maturation_age",
        "Under maturation, the age from which the verb is found",
        unit="months",
        low=0,
        high=240,
    )

    @property
    def verbs_to_trust(self) -> float:
        return MATURE_FRAME_TYPES if self.account == "maturation" else self.verb_frame_types


@compiled
def count_joined_pairs(reading: Reading, length: int, animacy: NDArray[np.int8]) -> int:
    """Pairs of nouns, alike in animacy, with a conjunction between them."""
    pairs = 0
    for noun in range(1, find_nouns(reading, length, True)):
        left = animacy[reading.lexemes[reading.places[noun - 1]]]
        right = animacy[reading.lexemes[reading.places[noun]]]
        pairs += reading.arguments[noun] == reading.arguments[noun - 1] and left * right > 0
    return pairs
