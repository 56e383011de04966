"""Word classes from speech alone.

There are `CLASSES` distributional classes. Each is founded by a pronoun, by one of the commonest
forms, or by the other seed nouns or verbs with one ending, and is of its founder's kind. Then

    P(class | token) ∝ P(class | form) × P(word before | class) × P(word after | class)

and each token teaches those three tables in turn (online expectation-maximisation).
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiled import ONE, ZERO, aligned, compiled, single
from ..memory import CLASSES, NOUN, VERB, by_class
from ..vectors import add_to, store, total

FRAME_WORDS = 191  # the commonest forms are neighbours in their own right, the rest by class
EDGE, UNHEARD, FIRST_CLASS = FRAME_WORDS, FRAME_WORDS + 1, FRAME_WORDS + 2
CONTEXTS = FIRST_CLASS + CLASSES
BEFORE, AFTER = range(2)
UNTAGGED = 3

SMOOTHING = 30.0  # tokens of no particular class in each class's neighbours
ANY_CLASS = single(1e-4)  # the prior that a form takes a class in which it was never heard
FEW = single(0.3)  # hearings of each kind that every word starts with
ANY_NEIGHBOUR = 0.02  # the share of a class's tokens that may have any neighbour at all
SLOWEST_STEP = single(0.005)  # a form's membership follows its latest 200 hearings

Table = NDArray[np.float32]


class Classes(NamedTuple):
    of_kind: Table  # for each kind, 1 for its classes
    lift: Table  # P(context | class) / P(context), by side, context and class
    by_ending: Table  # P(class | ending), among the rarer forms
    mixing: float


def new_classes(kinds: NDArray[np.integer], endings: int, mixing: float) -> Classes:
    of_kind = kinds == np.arange(UNTAGGED)[:, None]
    return Classes(
        aligned(of_kind.astype(np.float32)),
        aligned(np.ones((2, CONTEXTS, CLASSES), np.float32)),
        aligned(np.full((endings, CLASSES), 1 / CLASSES, np.float32)),
        single(mixing),
    )


@compiled
def classify(
    classes: Classes,
    neighbours: Table,
    form: Any,
    entry: Any,
    contexts: tuple[int, int],
    tag: int,
    weight: float,
) -> tuple[float, float]:
    """A token's probability of being a noun and of being a verb.

    A form that is seldom heard goes by its ending, and by what the word's other forms have been.
    A token teaches a class's neighbours only as far as its form is typical of that class.
    """
    (before, after), membership, heard = contexts, by_class(form.membership), form.heard
    is_noun, is_verb = by_class(classes.of_kind[NOUN]), by_class(classes.of_kind[VERB])
    as_other, as_noun, as_verb = _kinds_so_far(entry)
    usual = as_other + (as_noun - as_other) * is_noun + (as_verb - as_other) * is_verb
    prior = heard * (membership * (membership + classes.mixing) + ANY_CLASS)
    prior = prior + usual * by_class(classes.by_ending[form.ending])
    if tag != UNTAGGED:
        prior = prior * by_class(classes.of_kind[tag])
    joint = prior * by_class(classes.lift[BEFORE, before]) * by_class(classes.lift[AFTER, after])
    scale = ONE / (total(joint) + single(1e-30))
    if weight:
        form.heard += weight
        step = max(single(2) * weight / (heard + single(2) * weight), SLOWEST_STEP * weight)
        membership = membership + min(step, ONE) * (scale * joint - membership)
        store(form.membership, membership)
        add_to(neighbours[BEFORE, before], weight * scale * joint * membership)
        add_to(neighbours[AFTER, after], weight * scale * joint * membership)
    return scale * total(joint * is_noun), scale * total(joint * is_verb)


@compiled
def _kinds_so_far(entry: Any) -> tuple[float, float, float]:
    """For each kind, the square of its share of the word's hearings, against a third."""
    share = single(3) / (entry.analysed + single(3) * FEW)
    other = (max(entry.analysed - entry.as_noun - entry.as_verb, ZERO) + FEW) * share
    noun, verb = (entry.as_noun + FEW) * share, (entry.as_verb + FEW) * share
    return other * other, noun * noun, verb * verb


def revise_classes(classes: Classes, forms: NDArray[np.void], neighbours: Table) -> None:
    usual = neighbours.sum(axis=2, keepdims=True) + single(0.1)
    usual /= usual.sum(axis=1, keepdims=True)
    tokens = neighbours.sum(axis=1, keepdims=True)
    lift = (neighbours / usual + SMOOTHING) / (tokens + SMOOTHING)
    classes.lift[:] = (1 - ANY_NEIGHBOUR) * lift + ANY_NEIGHBOUR
    classes.lift[:, UNHEARD] = 1
    classes.by_ending[:] = 0.01
    _survey_rare_forms(forms[FRAME_WORDS:], classes.by_ending)
    classes.by_ending[:] /= classes.by_ending.sum(axis=1, keepdims=True)


@compiled
def _survey_rare_forms(forms: NDArray[np.void], by_ending: Table) -> None:
    for form in forms:
        if form.heard > 0:
            membership, shares, most = form.membership, by_class(form.membership), ZERO
            add_to(by_ending[form.ending], shares * shares * shares)  # a stray hearing is no sign
            likeliest = max(form.context - FIRST_CLASS, 0)
            if membership[likeliest] < 0.5:
                for k in range(CLASSES):
                    if membership[k] > most:
                        likeliest, most = k, membership[k]
            form.context = FIRST_CLASS + likeliest
