"""The default child, in which the lexicon, BabySRL and the word learner feed each other.

`child_learner` is the whole. It starts from the `givens`, and learns by `hearing`.
"""
