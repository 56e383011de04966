"""A noun belongs with the nouns that stand in the same contexts (naive Bayes, leaving it out)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .compiled import compiled
from .contexts import Contexts

REPETITION = 0.7
WEIGHT = (np.arange(4096) ** REPETITION).astype(np.float32)


class Lesson(NamedTuple):
    """One classification: who teaches it, and how far each context is trusted."""

    labels: NDArray[np.int64]  # for each lexeme
    strengths: NDArray[np.float32]  # zero for a lexeme that teaches nothing
    trust: NDArray[np.float32]  # for each context; zero where it is not used
    shares: NDArray[np.float32]  # of each label, among all the teaching
    smoothing: float


@compiled
def weight(count: int) -> float:
    return WEIGHT[count] if count < len(WEIGHT) else np.float32(count**REPETITION)


@compiled
def weigh_nouns(
    contexts: Contexts, counts: NDArray[np.int32], trust: NDArray[np.float32], sizes: NDArray[np.float32]
) -> None:
    for context in range(len(trust)):
        if trust[context] > 0:
            for entry in range(contexts.starts[context], contexts.starts[context + 1]):
                sizes[contexts.nouns[entry]] += trust[context] * weight(counts[entry])


@compiled
def taught(contexts: Contexts, counts: NDArray[np.int32], lesson: Lesson, context: int, ratios: NDArray[np.float32]) -> None:
    """How much likelier each label makes the context than a label that never stood in it."""
    for label in range(len(ratios)):
        ratios[label] = 0
    for entry in range(contexts.starts[context], contexts.starts[context + 1]):
        noun = contexts.nouns[entry]
        ratios[lesson.labels[noun]] += lesson.strengths[noun] * weight(counts[entry])
    for label in range(len(ratios)):
        ratios[label] = 1 + ratios[label] / (lesson.smoothing * lesson.shares[label])


@compiled
def compare(
    contexts: Contexts, counts: NDArray[np.int32], lesson: Lesson, place_of: NDArray[np.int64],
    scratch: NDArray[np.float32], scores: NDArray[np.float32],
) -> None:
    ratios, logs = scratch[0], scratch[1]
    for context in range(len(lesson.trust)):
        if lesson.trust[context] == 0:
            continue
        taught(contexts, counts, lesson, context, ratios)
        for label in range(len(logs)):
            logs[label] = np.log(ratios[label]) if ratios[label] > 1 else 0
        for entry in range(contexts.starts[context], contexts.starts[context + 1]):
            noun = contexts.nouns[entry]
            place = place_of[noun]
            if place < 0 or counts[entry] == 0:
                continue
            heard = weight(counts[entry])
            for label in range(len(logs)):
                scores[place, label] += lesson.trust[context] * heard * logs[label]
            if lesson.strengths[noun] > 0:
                label = lesson.labels[noun]
                own = lesson.strengths[noun] * heard / (lesson.smoothing * lesson.shares[label])
                without = np.log(max(ratios[label] - own, np.float32(1)))
                scores[place, label] += lesson.trust[context] * heard * (without - logs[label])
