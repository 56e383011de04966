"""The concept hierarchy, its true lexicon, and the seed words."""
