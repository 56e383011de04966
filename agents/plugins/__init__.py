"""Learners that users write: what they are handed, how they are checked, and their adapter."""

from .adapter import METHODS, PluggedIn, newborn, users_code
from .conformance import check_conduct, check_methods
from .sentences import Sentence, Speller

__all__ = [
    "METHODS",
    "PluggedIn",
    "Sentence",
    "Speller",
    "check_conduct",
    "check_methods",
    "newborn",
    "users_code",
]
