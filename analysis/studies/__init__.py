"""`childsim sweep`."""
