"""The style of all figures, and those of runs and sessions."""
