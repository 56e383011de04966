"""Word classes from speech alone, by expectation-maximisation.

Each distributional class is of its founder's kind: noun, verb or other. For a word in context,

    P(class) ∝ prior(class | form) × lift(word before | class) × lift(word after | class)
    prior(class | form) = count × (count / all its counts + class_mixing)
                          + ending_weight × P(class | ending)

Those probabilities are added to the form's counts and to the class's neighbours.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
from ..memory import MOST_CLASSES, NOUN, OTHER, VERB
from .contexts import FIRST_WORD, UNHEARD, UNTAGGED
from .parameters import LexiconParameters

BEFORE, AFTER = range(2)
PLAIN_NOUNS = 0  # the class of the seed nouns with no ending
TINY = 1e-3  # added to counts that may be zero

Table = NDArray[np.float32]


class Classes(NamedTuple):
    of_kind: Table  # for each kind, 1 for its classes; and for UNTAGGED, 1 for all
    if_given: Table  # for a form that is given as each kind, how far each class is open to it
    lift: Table  # P(context | class) / P(context), by side, context and class
    by_ending: Table  # P(class | ending), among the rarer forms
    common: int
    mixing: np.float32
    ending_weight: np.float32


def new_classes(kinds: list[int], endings: int, parameters: LexiconParameters) -> Classes:
    of_kind = np.zeros((UNTAGGED + 1, MOST_CLASSES), np.float32)
    of_kind[kinds, range(len(kinds))] = of_kind[UNTAGGED, : len(kinds)] = 1
    if_given = np.maximum(of_kind, parameters.seed_doubt * of_kind[UNTAGGED])
    if_given[OTHER] = of_kind[UNTAGGED]
    return Classes(
        of_kind,
        if_given,
        np.ones((2, FIRST_WORD + parameters.context_words, MOST_CLASSES), np.float32),
        np.tile(of_kind[UNTAGGED] / len(kinds), (endings, 1)),
        parameters.context_words,
        np.float32(parameters.class_mixing),
        np.float32(parameters.ending_weight),
    )


def founders(
    forms: NDArray[np.void],
    rates: NDArray[np.float64],
    is_inflected: NDArray[np.bool_],
    is_pronoun: NDArray[np.bool_],
    parameters: LexiconParameters,
) -> list[tuple[int, NDArray[np.int64]]]:
    """The kind and the founding forms of each class. Forms are in order of their rates."""
    given, words, endings = forms["given"], forms["entry"], forms["ending"] * is_inflected
    is_common_verb = (given == VERB) & (rates > parameters.common_verb_rate)
    is_usual = (given != OTHER) & ~is_pronoun & ~is_common_verb
    groups = []
    for kind in (NOUN, VERB):
        for ending in np.union1d(0, endings):
            alike = is_usual & (endings == ending)
            own = alike & (given == kind)
            if not ending or rates[own].sum() > parameters.founding_share * rates[alike].sum():
                groups.append((kind, np.flatnonzero(own)))
    inflected = np.bincount(words, rates * is_inflected) / np.bincount(words, rates).clip(1e-99)
    is_function_word = (given == OTHER) & (forms["ending"] == 0)
    is_function_word &= inflected[words] <= parameters.inflected_share
    alone = (is_pronoun & ~is_inflected, is_common_verb, is_function_word)
    singles = np.concatenate([np.flatnonzero(some) for some in alone])[: parameters.class_count]
    groups += [(int(given[form]), np.array([form])) for form in singles]
    return groups[: parameters.class_count]


@compiled
def class_prior(classes: Classes, form: Any, prior: Table) -> None:
    counts, total = form.class_counts, np.float32(1e-9)
    for k in range(MOST_CLASSES):
        total += counts[k]
    share, by_ending = np.float32(1) / total, classes.by_ending[form.ending]
    is_open = classes.if_given[form.given]
    for k in range(MOST_CLASSES):
        own = counts[k] * (counts[k] * share + classes.mixing)
        prior[k] = (own + classes.ending_weight * by_ending[k]) * is_open[k]


@compiled
def classify(classes: Classes, prior: Table, word: Any, joint: Table) -> tuple[float, float]:
    """The probability that it is a noun, and a verb. `joint` is given that of each class."""
    before, after = classes.lift[BEFORE, word.before], classes.lift[AFTER, word.after]
    allowed, is_noun, is_verb = (
        classes.of_kind[word.tag],
        classes.of_kind[NOUN],
        classes.of_kind[VERB],
    )
    total, noun, verb = np.float32(1e-30), np.float32(0), np.float32(0)
    for k in range(MOST_CLASSES):
        joint[k] = prior[k] * before[k] * after[k] * allowed[k]
        total += joint[k]
    scale = np.float32(1) / total
    for k in range(MOST_CLASSES):
        joint[k] *= scale
        noun += joint[k] * is_noun[k]
        verb += joint[k] * is_verb[k]
    return float(noun), float(verb)


@compiled
def note_classes(neighbours: Table, form: Any, word: Any, joint: Table) -> None:
    """Hearing one phrase again and again says less of a form than hearing it in new ones."""
    _add(form.class_counts, np.sqrt(word.hearings), joint)
    _add(neighbours[BEFORE, word.before], word.hearings, joint)
    _add(neighbours[AFTER, word.after], word.hearings, joint)


@compiled
def _add(counts: Table, weight: float, joint: Table) -> None:
    for k in range(MOST_CLASSES):
        counts[k] += np.float32(weight) * joint[k]


def revise_classes(
    classes: Classes, forms: NDArray[np.void], neighbours: NDArray[np.float64], smoothing: float
) -> None:
    usual = neighbours.sum(axis=2, keepdims=True) + TINY
    usual /= usual.sum(axis=1, keepdims=True)
    tokens = neighbours.sum(axis=1, keepdims=True)
    classes.lift[:] = (neighbours / usual + smoothing) / (tokens + smoothing)
    classes.lift[:, UNHEARD] = 1
    classes.by_ending[:] = TINY * classes.of_kind[UNTAGGED]
    _add_squared_shares(forms, classes.common, classes.by_ending)
    classes.by_ending[:] /= classes.by_ending.sum(axis=1, keepdims=True)


@compiled
def _add_squared_shares(forms: Any, common: int, by_ending: Table) -> None:
    """Squared, so that a form's stray hearings in a class are no sign."""
    for form in forms:
        counts, sums, total = form.class_counts, by_ending[form.ending], np.float32(1e-9)
        for k in range(MOST_CLASSES):
            total += counts[k]
        scale = np.float32(form.rank >= common) / total
        for k in range(MOST_CLASSES):
            sums[k] += (counts[k] * scale) * (counts[k] * scale)
