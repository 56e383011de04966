"""The two papers' learners, as published. They are given tags and parses."""
