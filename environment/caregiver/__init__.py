"""A built-in caregiver, whose speech is synthetic and whose roles are known."""

from .speaking import CaregiverParameters, speak

__all__ = ["CaregiverParameters", "speak"]
