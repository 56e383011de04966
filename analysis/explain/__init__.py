"""`childsim explain`: what one child makes of a word or a sentence, and why."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(__name__, explain="command", Explanation="explanation")
