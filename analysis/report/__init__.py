"""The figures and report.html of any results."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(__name__, plot="command", report="command")
