"""Everything that decides a run."""
