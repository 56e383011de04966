"""The baseline for meanings: naive Bayes over the word forms within three words."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

WINDOW, SMOOTHING = 3, 0.1

Numbers = NDArray[np.integer]


def windows(offsets: Numbers, words: Numbers, forms: Numbers) -> csr_array:
    """How often each form stands near each word. `words` and `forms` number the same tokens."""
    utterances = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
    counts = csr_array((words.max() + 1, forms.max() + 1))
    for distance in range(1, WINDOW + 1):
        left = np.flatnonzero(utterances[:-distance] == utterances[distance:])
        for own, other in ((left, left + distance), (left + distance, left)):
            counts += csr_array((np.ones(len(left)), (words[own], forms[other])), counts.shape)
    return counts


def naive_bayes(
    counts: csr_array, seen: Numbers, labels: Numbers, hidden: Numbers, categories: int
) -> NDArray[np.int64]:
    members = np.eye(categories)[labels]
    by_category = counts[seen].T @ members
    shared = np.flatnonzero(by_category.any(axis=1))
    smoothed = by_category[shared] + SMOOTHING
    scores = counts[hidden][:, shared] @ np.log(smoothed / smoothed.sum(axis=0))
    return np.asarray(scores + np.log(members.sum(axis=0) + 1)).argmax(axis=1)
