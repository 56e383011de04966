"""Who did what to whom: the child's BabySRL.

`arguments` finds the nouns, `cues` describes them, `babysrl` gives them roles, and `feedback`
teaches it.
"""

from .cues import CUES
from .parameters import RecoveryParameters, RoleParameters

__all__ = ["CUES", "RecoveryParameters", "RoleParameters"]
