"""A simulator of a child learning language."""

__version__ = "0.1.0"
