"""`childsim dashboard`."""
