"""`childsim power`."""
