"""`run` and `session`: raising a cohort, and saying what it shows."""
