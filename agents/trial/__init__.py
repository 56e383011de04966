"""A child in the lab: from a sentence, to its fit with each scene, to gaze."""
