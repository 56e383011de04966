"""The child and its learners."""
