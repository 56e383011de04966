"""Questions put to the model, and their answers."""
