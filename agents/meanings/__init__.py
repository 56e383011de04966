"""What words mean: the hierarchy learner of Hastings et al. (1991), and its extensions.

`slot_constraints`, `search` and `senses` are the paper's ideas, which all word learners here share.
The child keeps its evidence in `entries` and `neighbours`, and judges it in `nouns` and `verbs`.
The paper's learner and `childsim words` keep theirs in `fillers`, and judge it in `beliefs`.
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
