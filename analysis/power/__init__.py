"""`childsim power`: how many children and trials a planned study needs."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(__name__, power="command")
