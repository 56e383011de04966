"""Typed or transcribed text as speakers, sentences and words."""
