"""Readers that turn transcripts into one columnar corpus."""
