"""`childsim sweep`: runs a study over parameters or corpora, and says what mattered."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(__name__, sweep="command")
