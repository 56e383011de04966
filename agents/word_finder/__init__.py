"""The hierarchy learner alone on a tagged transcript, as `childsim words` runs it."""
