"""`childsim fit`."""
