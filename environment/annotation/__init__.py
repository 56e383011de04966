"""What is known of the speech and never heard: tags, lemmas, roles and true meanings.

It is for scorers, labelled controls and the papers' learners. The child cannot import it.
"""

from .animacy import animacy_table
from .controls import roles_of, tags_of
from .inventory import Inventory, Sentences
from .truth import Truth

__all__ = ["Inventory", "Sentences", "Truth", "animacy_table", "roles_of", "tags_of"]
