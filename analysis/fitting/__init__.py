"""`childsim fit`: parameters estimated from findings, and tested on studies left out."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(__name__, fit="command", fit_defaults="defaults")
