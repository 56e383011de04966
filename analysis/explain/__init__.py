"""`childsim explain`."""
