"""Learners that users write."""
