"""Who did what to whom: the child's BabySRL."""
