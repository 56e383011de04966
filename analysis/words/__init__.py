"""`childsim words`."""
