"""One reading of an utterance: its words' kinds, its nouns, and the words that mark them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
from ..memory import CONJUNCTION, NONE, NOUN, OTHER, VERB

TRUST = CONJUNCTION + 1  # after the chance of each kind: how far a verb would be trusted

ARGUMENT = np.dtype(
    [
        ("place", "u2"),
        ("verbs_before", "u2"),
        ("form", "u4"),
        ("entry", "u4"),
        ("number", "i4"),  # nouns that a conjunction joins share one
        ("marker", "i4"),  # the place of the word that leads to it, or NONE
        ("marked", "f8"),  # how far that word is a marker
        ("is_pronoun", "?"),
        ("shared", "?"),  # it stands between this verb and another, and may be a noun of either
        ("animate", "f8"),
        ("inanimate", "f8"),
        ("cues", "i4", 12),  # the number of each cue's weight
        ("presence", "f8", 12),  # how far each cue applies
        ("by_stage", "f8", 4),  # the agent weights of its cues, summed for each stage
        ("oblique", "f8"),  # their oblique weights, summed
        ("roles", "f8", 3),
        ("by_structure", "f8", 3),  # the same, leaving out what the noun itself is
        ("belief", "f8"),  # that it is the agent, whether or not the verb is found
    ],
    align=True,
)


class Markers(NamedTuple):
    """A word marks a role if it comes before nouns that can also stand bare ("with you"), and is
    part of the noun phrase if it comes before those that cannot ("the ball")."""

    half_bare: float
    half_alike: float  # the same, for the likeness of the nouns that a conjunction joins


class Reading(NamedTuple):
    """The utterance in mind."""

    forms: NDArray[np.uint32]  # for each word, its row among the child's forms
    words: NDArray[np.int32]  # and among its entries
    chances: NDArray[np.float32]  # of each kind, and then TRUST
    kinds: NDArray[np.int8]
    nouns: NDArray[np.void]
    verbs: NDArray[np.int64]  # their places, and then NONE


def new_reading(words: int) -> Reading:
    return Reading(
        np.zeros(words, np.uint32),
        np.zeros(words, np.int32),
        np.zeros((words, TRUST + 1), np.float32),
        np.zeros(words, np.int8),
        np.zeros(words, ARGUMENT),
        np.full(words + 1, NONE),
    )


@compiled
def steeply(value: float, half: float) -> float:
    """x⁴ / (x⁴ + half⁴): a smooth step."""
    return value**4 / (value**4 + half**4)


@compiled
def find_nouns(markers: Markers, reading: Reading, length: int, forms: Any, entries: Any) -> int:
    """Every noun is a candidate argument, and a run of nouns collapses to its last."""
    count, verbs, number, marker, marked, joined = 0, 0, NONE, NONE, 0.0, False
    for place in range(length):
        kind, form = reading.kinds[place], forms[reading.forms[place]]
        if kind == VERB:
            reading.verbs[verbs], verbs = place, verbs + 1
            marker, marked, joined = NONE, 0.0, False
        elif kind != NOUN:
            own = steeply(form.before_bare, markers.half_bare * (form.before_nouns + 1))
            marked *= 1 - own
            if own >= marked:
                marker, marked = place, own
            joined |= kind == CONJUNCTION and place > 0 and reading.kinds[place - 1] == NOUN
        elif not _modifies(reading, length, entries, place):
            noun, entry = reading.nouns[count], entries[form.entry]
            number += not (joined and count > 0)
            noun.place, noun.form, noun.entry = place, reading.forms[place], form.entry
            noun.number, noun.marker, noun.marked = number, marker, marked
            noun.is_pronoun, noun.verbs_before = entry.is_pronoun, verbs
            sure = 1 if entry.is_seed_noun else entry.known
            noun.animate, noun.inanimate = sure * entry.animate, sure * entry.inanimate
            count, marker, marked, joined = count + 1, NONE, 0.0, False
    reading.verbs[verbs] = NONE
    return count


@compiled
def nouns_of(reading: Reading, count: int, verb: int) -> tuple[int, int]:
    """A verb's nouns run from it, on each side, up to the first other verb that a noun precedes.

    So "you" is a noun of "eat" in "you want to eat it", and "I" is not in "I know you ate it".
    """
    nouns, first, end = reading.nouns, 0, count
    if verb != NONE:
        for noun in range(1, count):
            parted = nouns[noun].verbs_before > nouns[noun - 1].verbs_before
            first = noun if parted & (nouns[noun].place < verb) else first
            end = min(noun, end) if parted & (nouns[noun - 1].place > verb) else end
    return first, end


@compiled
def _modifies(reading: Reading, length: int, entries: Any, place: int) -> bool:
    """As in "toy box" and "that box". The "me" of "give me milk" stands for someone else."""
    if place + 1 == length or reading.kinds[place + 1] != NOUN:
        return False
    own, following = entries[reading.words[place]], entries[reading.words[place + 1]]
    return not following.is_pronoun and not (own.is_pronoun and own.animate > 0)


@compiled
def note_markers(reading: Reading, count: int, forms: Any, weight: float) -> None:
    for noun in reading.nouns[:count]:
        form = forms[noun.form]
        bare = noun.place == 0 or reading.kinds[noun.place - 1] == VERB
        form.as_noun += weight
        form.bare += weight * bare
        if not bare and reading.kinds[noun.place - 1] == OTHER:
            before = forms[reading.forms[noun.place - 1]]
            before.before_nouns += weight
            before.before_bare += weight * form.bare / form.as_noun


@compiled
def note_conjunctions(
    reading: Reading, count: int, forms: Any, entries: Any, weight: float, worth: float
) -> None:
    """A conjunction is a word that tends to follow one full noun and lead to another like it."""
    for second in range(1, count):
        left, right = reading.nouns[second - 1], reading.nouns[second]
        if right.marker == left.place + 1 and not (left.is_pronoun or right.is_pronoun):
            word = forms[reading.forms[right.marker]]
            one, other = entries[left.entry], entries[right.entry]
            likeness = 0.0
            for category in range(len(one.belief)):
                likeness += one.belief[category] * other.belief[category]
            word.between_nouns += weight
            word.likeness += weight * likeness
            word.joining += weight * worth * likeness * one.known * other.known


@compiled
def joins(markers: Markers, form: Any) -> float:
    alike = steeply(form.likeness, markers.half_alike * (form.between_nouns + 1))
    return alike * form.joining / (1 + form.joining)
