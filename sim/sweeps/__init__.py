"""Parameter studies: the plan, its store on disk, and what computes it."""
