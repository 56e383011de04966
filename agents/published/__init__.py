"""The two papers' learners, as published. They are given tags and parses."""

from ...exports import on_first_use

__getattr__, __all__ = on_first_use(
    __name__, Connor2009="connor2009", SentenceLearner="hastings1991", TaggedLearner="tagged"
)
