"""Who speaks, to a child of what age and in what language, and choosing by those."""
