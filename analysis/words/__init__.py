"""`childsim words`: the word learner alone, on a corpus or on typed sentences."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(__name__, learn_words="command")
