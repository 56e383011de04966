"""A word belongs with the words that stand in the same contexts: naive Bayes, leaving it out."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiled import compiled
from ..meanings.search import Hints, places
from .contexts import Contexts

# Fitted on nouns and speech that no reported figure uses: see docs/word-learning.md.
TRUST = np.array([0.7, 0.4, 0.12, 0.25, 0.9, 0.25, 0.3], np.float32)  # for each channel
REPETITION = 0.7  # n hearings in one context count as n to this power
SMOOTHING = 3.5
SHARPNESS = 3.5
LOUDEST = 100.0  # a noun with more evidence than this teaches by its square root
INFERRED_TEACHER, PRONOUN_TEACHER = 0.2, 0.05
FAMILIAR = 40.0  # the evidence at which an inferred noun teaches half of what it can
NOUNS_TO_JUDGE_SHARE = 30
CERTAINTY_POWER = 4

WEIGHT = (np.arange(4096) ** REPETITION).astype(np.float32)


class Lesson(NamedTuple):
    """What the words with a meaning teach about the categories."""

    categories: NDArray[np.int64]  # for each lexeme
    strengths: NDArray[np.float32]  # for each lexeme, against its category's share of all teaching


class Gathered(NamedTuple):
    """The usable entries, context by context: rewritten by each revision."""

    ends: NDArray[np.int64]
    trust: NDArray[np.float32]
    words: NDArray[np.int32]
    weights: NDArray[np.float32]


Teachers = Callable[[NDArray[np.float32]], tuple[NDArray[np.int64], NDArray[np.float64]]]


def analogies(
    contexts: Contexts,
    counts: NDArray[np.int32],
    known: NDArray[np.bool_],
    channels: int,
    teachers: Teachers,
    words: NDArray[np.int64],
    categories: int,
) -> tuple[Hints, Lesson]:
    """How well each category fits each of `words`, and the lesson that said so.

    `teachers` gives each lexeme's category and its certainty, from the amount of its evidence.
    """
    gathered = Gathered(
        np.empty(len(contexts.keys), np.int64),
        np.empty(len(contexts.keys), np.float32),
        np.empty(len(counts), np.int32),
        np.empty(len(counts), np.float32),
    )
    sizes = np.zeros(len(known), np.float32)
    shared = gather(contexts, counts, known, channels, gathered, sizes)
    lesson = _lesson(*teachers(sizes), sizes)
    scores, scratch = (np.zeros((rows, categories), np.float32) for rows in (len(words), 2))
    compare(gathered, shared, lesson, places(words, len(known)), scratch, scores)
    return Hints(SHARPNESS * scores.astype(float), sizes[words].astype(float)), lesson


def inferred_certainty(
    belief: NDArray[np.float64], sizes: NDArray[np.float32]
) -> NDArray[np.float64]:
    return INFERRED_TEACHER * belief**CERTAINTY_POWER * sizes / (sizes + FAMILIAR)


def lean(
    beliefs: NDArray[np.float64], animacy: NDArray[np.int8], share: float
) -> NDArray[np.float64]:
    """What to add to each category's log probability for `share` of the nouns to be animate.

    Nouns that teach one another drift, until every "a _" is an animal or none is.
    """
    if not len(beliefs) or not (animacy.max() > 0 > animacy.min()):
        return np.zeros(len(animacy))
    animate, inanimate = (beliefs @ (animacy == sign) + 1e-30 for sign in (1, -1))
    rank = int((1 - share) * len(beliefs))
    excess = np.log(np.partition(animate / inanimate, rank)[rank])
    return -excess * len(beliefs) / (len(beliefs) + NOUNS_TO_JUDGE_SHARE) * animacy / 2


def _lesson(
    categories: NDArray[np.int64], certainty: NDArray[np.float64], sizes: NDArray[np.float32]
) -> Lesson:
    strengths = certainty * np.sqrt(np.minimum(1, LOUDEST / (sizes + 1)))
    taught = np.bincount(categories, strengths * sizes) + 1
    shares = taught / taught.sum()
    return Lesson(categories, (strengths / (SMOOTHING * shares[categories])).astype(np.float32))


@compiled
def weight(count: int) -> np.float32:
    return WEIGHT[count] if count < len(WEIGHT) else np.float32(count**REPETITION)


@compiled
def trust(contexts: Contexts, context: int, known: NDArray[np.bool_], channels: int) -> np.float32:
    """Nothing for a context that holds an unknown word, or is past the first `channels`."""
    usable = contexts.channels[context] < channels
    for need in (contexts.needs[context, 0], contexts.needs[context, 1]):
        usable &= need == len(known) or known[need]
    return TRUST[contexts.channels[context]] if usable else np.float32(0)


@compiled
def gather(
    contexts: Contexts,
    counts: NDArray[np.int32],
    known: NDArray[np.bool_],
    channels: int,
    gathered: Gathered,
    sizes: NDArray[np.float32],
) -> int:
    """Keep the contexts that two known words share, and add up each word's evidence."""
    kept, size = 0, 0
    for context in range(len(contexts.keys)):
        trusted, start = trust(contexts, context, known, channels), size
        if trusted == 0:
            continue
        for entry in range(contexts.starts[context], contexts.starts[context + 1]):
            word, count = contexts.words[entry], counts[entry]
            gathered.words[size], gathered.weights[size] = word, weight(count)
            sizes[word] += trusted * gathered.weights[size]
            size += (count > 0) & known[word]
        if size - start < 2:
            size = start
        else:
            gathered.ends[kept], gathered.trust[kept] = size, trusted
            kept += 1
    return kept


@compiled
def compare(
    gathered: Gathered,
    contexts: int,
    lesson: Lesson,
    place_of: NDArray[np.int64],
    scratch: NDArray[np.float32],
    scores: NDArray[np.float32],
) -> None:
    """For each word with a place, how much likelier each category makes its contexts."""
    taught, logs, start = scratch[0], scratch[1], 0
    for context in range(contexts):
        end = gathered.ends[context]
        for category in range(len(taught)):
            taught[category] = logs[category] = 0
        for entry in range(start, end):
            word = gathered.words[entry]
            taught[lesson.categories[word]] += lesson.strengths[word] * gathered.weights[entry]
        for category in range(len(taught)):
            if taught[category] > 0:
                logs[category] = np.log(np.float32(1) + taught[category])
        for entry in range(start, end):
            word = gathered.words[entry]
            place, own = place_of[word], lesson.categories[word]
            if place < 0:
                continue
            worth = gathered.trust[context] * gathered.weights[entry]
            for category in range(len(logs)):
                scores[place, category] += worth * logs[category]
            others = taught[own] - lesson.strengths[word] * gathered.weights[entry]
            scores[place, own] += worth * (np.log(np.float32(1) + others) - logs[own])
        start = end
