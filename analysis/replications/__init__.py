"""`childsim replicate`."""
