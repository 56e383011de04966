"""The concept hierarchy, its true lexicon, and the seed words."""

from .files import SeedLexicon, World, load_seed_lexicon, load_world
from .hierarchy import NO_CONCEPT, Hierarchy

__all__ = ["NO_CONCEPT", "Hierarchy", "SeedLexicon", "World", "load_seed_lexicon", "load_world"]
