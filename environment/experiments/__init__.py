"""Designs, and what real children did in them.

A file (`schema`) becomes timed speech (`scripts`), and then arrays that a child sits (`stimuli`).
"""

from .designs import builtin_designs, designs_for, load_design, load_designs
from .schema import Design
from .scripts import LabParameters
from .stimuli import Stimuli
from .training import Training, load_training

__all__ = [
    "Design",
    "LabParameters",
    "Stimuli",
    "Training",
    "builtin_designs",
    "designs_for",
    "load_design",
    "load_designs",
    "load_training",
]
