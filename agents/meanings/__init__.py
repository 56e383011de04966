"""What words mean: the hierarchy learner of Hastings et al. (1991), and its extensions.

`slot_constraints`, `search` and `senses` are the paper's ideas. Its own learner keeps `beliefs`.
The child keeps its evidence in `entries` and `analogy`, and judges it in `nouns` and `verbs`.
`transcript` runs the same learner alone.
"""

from .beliefs import Beliefs
from .parameters import STRICT, SWITCHES, MeaningParameters
from .senses import Hypothesis, spelled
from .slot_constraints import SlotConstraints

__all__ = [
    "STRICT",
    "SWITCHES",
    "Beliefs",
    "Hypothesis",
    "MeaningParameters",
    "SlotConstraints",
    "spelled",
]
