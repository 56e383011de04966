"""`childsim replicate`: the two papers' experiments, with the papers' own learners."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(__name__, replicate="command")
