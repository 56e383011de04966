"""The style of all figures, and those of runs and sessions."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(__name__, Plot="style", canvas="style")
