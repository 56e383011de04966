"""What a child does with speech. Daily speech, the lab and the probes all come through here.

1. `perceive`: each word in context gets its probability of being a noun or a verb.
2. A reading of the utterance is drawn from those probabilities.
3. `understand`: the nouns get their roles, BabySRL learns, and the words' entries are noted.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled
from ..lexicon.classes import Classes, class_prior, classify, note_classes
from ..lexicon.contexts import EDGE
from ..lexicon.frames import frames_of, note_frames, trust
from ..meanings.entries import Slots, note_fillers, note_frame, transitivity
from ..memory import CONJUNCTION, MOST_CLASSES, NONE, NOUN, OTHER, VERB
from ..roles.arguments import (
    TRUST,
    Reading,
    find_nouns,
    joins,
    note_conjunctions,
    note_markers,
    nouns_of,
)
from ..roles.babysrl import BabySRL, assign_roles
from ..roles.cues import describe
from ..roles.feedback import animacy_feedback, object_feedback, scene_feedback

Table = NDArray[np.float32]


class Mind(NamedTuple):
    forms: NDArray[np.void]
    entries: NDArray[np.void]
    classes: Classes
    frame_odds: NDArray[np.float64]
    srl: BabySRL
    slots: Slots
    step: float  # BabySRL's learning rate
    joining: float  # what one hearing adds to a conjunction; 0 outside that account


class Tallies(NamedTuple):
    """What is gathered while hearing, and takes effect when the child consolidates."""

    class_neighbours: Table
    frames: NDArray[np.float64]
    prior: Table  # of the form in hand, by class
    joint: Table  # of the word in context


def new_tallies(mind: Mind) -> Tallies:
    by_class = np.zeros((2, MOST_CLASSES), np.float32)
    return Tallies(
        np.zeros_like(mind.classes.lift), np.zeros((*mind.frame_odds.shape, 2)), *by_class
    )


@compiled
def perceive(mind: Mind, tallies: Tallies, words: Any, chances: Table) -> None:
    """Give each word in context a row of `chances`. It teaches by the number of its hearings."""
    for number, word in enumerate(words):
        form, own = mind.forms[word.form], chances[number]
        entry, frames = mind.entries[form.entry], frames_of(form, word.before, mind.classes.common)
        if number == 0 or word.form != words[number - 1].form:
            class_prior(mind.classes, form, tallies.prior)
        noun, verb = classify(mind.classes, tallies.prior, word, tallies.joint)
        if word.hearings:
            note_classes(tallies.class_neighbours, form, word, tallies.joint)
            note_frames(tallies.frames, NOUN, frames, word.hearings * noun, entry.known)
            note_frames(tallies.frames, VERB, frames, word.hearings * verb, entry.known)
            _note_exposure(entry, word, noun, verb)
        own[NOUN], own[VERB] = noun * trust(mind.frame_odds, NOUN, frames, entry.odds), verb
        own[TRUST] = trust(mind.frame_odds, VERB, frames, entry.odds)
        rest = max(1 - own[NOUN] - own[VERB], 0)
        own[CONJUNCTION] = rest * joins(mind.srl.markers, form) if mind.joining else 0
        own[OTHER] = rest - own[CONJUNCTION]


@compiled
def _note_exposure(entry: Any, word: Any, noun: float, verb: float) -> None:
    entry.hearings += word.hearings
    entry.log_lengths += word.log_lengths
    entry.as_last += word.hearings * (word.after == EDGE)
    entry.as_noun += word.hearings * noun
    entry.as_verb += word.hearings * verb


@compiled
def read_roles(mind: Mind, reading: Reading, length: int, count: int, verb: int) -> tuple[int, int]:
    """Give roles to the nouns of the verb at this place or, for NONE, to all by their pattern.

    Returns the first of those nouns, and their end.
    """
    first, end = nouns_of(reading, count, verb)
    if count:
        describe(reading, length, reading.nouns[first:end], verb, mind.forms)
        assign_roles(mind.srl, reading.nouns[first:end])
    return first, end


@compiled
def understand(
    mind: Mind,
    reading: Reading,
    length: int,
    weight: float,
    first_role: NDArray[np.int32],
    roles: NDArray[np.uint8],
) -> None:
    """Learn from one reading, as from `weight` hearings of it. Each verb makes a proposition.

    `first_role` is empty unless the child sees the scene: then it leads from a verb into `roles`.
    """
    srl, surest = mind.srl, 0.0
    count = find_nouns(srl.markers, reading, length, mind.forms, mind.entries)
    if not count:
        return
    note_markers(reading, count, mind.forms, weight)
    if mind.joining:
        note_conjunctions(reading, count, mind.forms, mind.entries, weight, mind.joining)
    if reading.verbs[0] == NONE:
        return
    for verb in reading.verbs:  # each as far as it is trusted; and last the noun pattern, for NONE
        sure = reading.chances[verb, TRUST] if verb != NONE else surest
        surest = max(surest, sure)
        first, end = read_roles(mind, reading, length, count, verb)
        nouns, step = reading.nouns[first:end], mind.step * weight * sure
        seen = _seen(first_role, verb)
        if seen != NONE:
            scene_feedback(srl, nouns, roles[seen:], step)
        elif srl.feedback:
            animacy_feedback(srl, nouns, step * srl.guess_weight)
        if verb == NONE:
            break
        entry = _entry(mind, reading, verb)
        if seen == NONE and srl.feedback:
            object_feedback(srl, nouns, transitivity(entry), step * entry.known)
        _note(mind, entry, nouns, weight * sure, True)
    for verb in reading.verbs:
        if verb == NONE:
            break
        first, end = nouns_of(reading, count, verb)
        unsure = weight * (1 - reading.chances[verb, TRUST])
        _note(mind, _entry(mind, reading, verb), reading.nouns[first:end], unsure, False)


@compiled
def _entry(mind: Mind, reading: Reading, place: int) -> Any:
    return mind.entries[reading.words[place]]


@compiled
def _seen(first_role: NDArray[np.int32], verb: int) -> int:
    """Where the verb's true roles begin. The noun pattern learns from the first verb's."""
    for place in range(len(first_role)):
        if first_role[place] != NONE and (place == verb or verb == NONE):
            return int(first_role[place])
    return NONE


@compiled
def _note(mind: Mind, verb: Any, nouns: Any, weight: float, found: bool) -> None:
    if weight > mind.slots.negligible:
        note_frame(verb, nouns, weight, found)
        if mind.slots.roles_fill_slots:
            note_fillers(mind.slots, verb, nouns, mind.entries, weight)
