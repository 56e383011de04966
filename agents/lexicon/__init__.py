"""Knowing words, and telling nouns from verbs."""
