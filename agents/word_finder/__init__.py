"""The hierarchy learner alone on a tagged transcript, as `childsim words` runs it.

It is no part of the child. Word order fills the `slots`, and `analogy` compares words' `contexts`.
"""

from .slots import SLOT_NAMES
from .transcript import read_transcript

__all__ = ["SLOT_NAMES", "read_transcript"]
