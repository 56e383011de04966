"""What a child does with an utterance. Daily speech, the lab and the probes all come through here.

1. `perceive`: each word gets its probability of being a noun or a verb.
2. A reading is drawn from those probabilities.
3. `understand`: the nouns get their roles, BabySRL learns, and the words' entries are noted.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .compiled import ONE, ZERO, aligned_zeros, compiled, either, single
from .lexicon.classes import CONTEXTS, EDGE, UNHEARD, Classes, classify
from .lexicon.frames import FRAMES, confidence, frames_of, note_frames
from .meanings.entries import Slots, note_fillers, note_frame, transitivity
from .memory import CLASSES, CONJUNCTION, LONGEST, NONE, NOUN, OTHER, VERB
from .roles.arguments import (
    Reading,
    find_nouns,
    joins,
    note_conjunctions,
    note_markers,
    nouns_of,
)
from .roles.babysrl import BabySRL, assign_roles
from .roles.cues import describe
from .roles.feedback import animacy_feedback, object_feedback, scene_feedback
from .utterance import Utterance, send_for_words

LOGS = np.log(np.arange(LONGEST + 1, dtype=np.float32).clip(1))

Table = NDArray[np.float32]


class Mind(NamedTuple):
    forms: NDArray[np.void]
    entries: NDArray[np.void]
    classes: Classes
    frame_odds: Table
    srl: BabySRL
    slots: Slots
    step: float  # BabySRL's learning rate
    joining: float  # what one hearing adds to a conjunction; 0 outside that account


class Tallies(NamedTuple):
    """What is gathered while hearing, and takes effect when the child consolidates."""

    class_neighbours: Table
    frames: Table


def new_tallies() -> Tallies:
    return Tallies(
        aligned_zeros((2, CONTEXTS, CLASSES), np.float32),
        np.zeros((FRAMES, VERB + 1, 2), np.float32),
    )


@compiled
def perceive(
    mind: Mind, tallies: Tallies, said: Utterance, words: int, complete: bool, weight: float
) -> None:
    """Each word teaches as much as `weight` hearings would.

    Unless the `words` are `complete`, nothing is known of what follows the last of them.
    """
    forms, rows, before = mind.forms, said.reading.forms, EDGE
    for place in range(words):
        send_for_words(forms, mind.entries, rows[:words], place)
        form, chances = forms[rows[place]], said.chances[place]
        entry, last = mind.entries[form.entry], said.ends[place]
        after = either(last, EDGE, forms[rows[min(place + 1, words - 1)]].context)
        after = UNHEARD if not complete and place == words - 1 else after
        chances[NOUN], chances[VERB] = classify(
            mind.classes,
            tallies.class_neighbours,
            form,
            entry,
            (before, after),
            said.tags[place],
            weight,
        )
        frames = frames_of(form, before)
        for kind in (NOUN, VERB):
            said.confidence[place, kind] = confidence(mind.frame_odds, kind, frames, entry.odds)
        if weight:
            for kind in (NOUN, VERB):
                note_frames(tallies.frames, kind, frames, weight * chances[kind], entry.known)
            _note_exposure(entry, chances, LOGS[said.lengths[place]], last, weight)
        chances[NOUN] *= said.confidence[place, NOUN]
        rest = max(ONE - chances[NOUN] - chances[VERB], ZERO)
        chances[CONJUNCTION] = rest * joins(form) if mind.joining else ZERO
        chances[OTHER] = rest - chances[CONJUNCTION]
        before = either(last, EDGE, form.context)


@compiled
def _note_exposure(
    entry: Any, chances: Table, log_length: float, last: bool, weight: float
) -> None:
    entry.analysed += weight
    entry.log_lengths += weight * log_length
    entry.as_last += weight * single(last)
    entry.as_noun += weight * chances[NOUN]
    entry.as_verb += weight * chances[VERB]


@compiled
def read_roles(
    srl: BabySRL, forms: Any, reading: Reading, length: int, count: int, verb: int
) -> tuple[int, int]:
    """Give roles to the nouns of the verb at this place or, for NONE, to all by their pattern.

    Returns the first of those nouns, and their end.
    """
    first, end = nouns_of(reading, count, verb)
    if count:
        describe(reading, length, reading.nouns[first:end], verb, forms)
        assign_roles(srl, reading.nouns[first:end])
    return first, end


@compiled
def understand(
    mind: Mind,
    said: Utterance,
    length: int,
    weight: float,
    first_role: NDArray[np.int32],
    roles: NDArray[np.uint8],
) -> None:
    """Learn from one reading, as from `weight` hearings of it. Each verb makes a proposition.

    `first_role` is empty unless the child sees the scene: then it leads from a verb into `roles`.
    """
    reading, srl, surest = said.reading, mind.srl, ZERO
    count = find_nouns(reading, length, mind.forms, mind.entries)
    if not count:
        return
    note_markers(reading, count, mind.forms, weight)
    if mind.joining:
        note_conjunctions(reading, count, mind.forms, mind.entries, weight, mind.joining)
    if reading.verbs[0] == NONE:
        return
    for verb in reading.verbs:  # each as far as it is found; and last the noun pattern, for NONE
        sure = said.confidence[verb, VERB] if verb != NONE else surest
        surest = max(surest, sure, single(1e-9))
        first, end = read_roles(mind.srl, mind.forms, reading, length, count, verb)
        nouns, step = reading.nouns[first:end], mind.step * weight * sure
        seen = _seen(first_role, verb)
        if seen != NONE:
            scene_feedback(srl, nouns, roles[seen:], step)
        elif srl.feedback:
            animacy_feedback(srl, nouns, step * srl.guess_weight)
        if verb != NONE:
            entry = _entry(mind, reading, verb)
            if seen == NONE and srl.feedback:
                object_feedback(srl, nouns, transitivity(entry), step * entry.known)
            _note(mind.slots, mind.entries, entry, nouns, weight * sure, True)
            continue
        for place in reading.verbs:
            if place == NONE:
                return
            first, end = nouns_of(reading, count, place)
            nouns, unsure = reading.nouns[first:end], weight * (ONE - said.confidence[place, VERB])
            _note(mind.slots, mind.entries, _entry(mind, reading, place), nouns, unsure, False)


@compiled
def _entry(mind: Mind, reading: Reading, place: int) -> Any:
    return mind.entries[mind.forms[reading.forms[place]].entry]


@compiled
def _seen(first_role: NDArray[np.int32], verb: int) -> int:
    """Where the verb's true roles begin. The noun pattern learns from the first verb's."""
    for place in range(min(len(first_role), LONGEST)):
        if first_role[place] != NONE and (place == verb or verb == NONE):
            return int(first_role[place])
    return NONE


@compiled
def _note(slots: Slots, entries: Any, verb: Any, nouns: Any, weight: float, found: bool) -> None:
    if weight > single(0.02):
        note_frame(verb, nouns, weight, found)
        if slots.roles_fill_slots:
            note_fillers(slots, verb, nouns, entries, weight)
