"""Parameter studies: the plan, its store on disk, and what computes it."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(__name__, Study="study", read_study="study")
