"""A config made ready to run: its inputs and its learners."""
