"""`childsim dashboard`: a cohort and one of its trials, live in the browser."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(__name__, dashboard="server")
