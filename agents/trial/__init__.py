"""A child in the lab: from a sentence, to its fit with each scene, to gaze.

In `sitting`, a copy of the child (`copying`) hears each trial. Its `readings` and `words` are
fitted to the `scenes`, and `gaze` turns that evidence into looking.
"""

from .gaze import Gaze
from .parameters import LookingParameters
from .scenes import ROLE_FIT, UNMENTIONED, WORD_FIT

__all__ = ["ROLE_FIT", "UNMENTIONED", "WORD_FIT", "Gaze", "LookingParameters"]
