"""A child in the lab. A copy of it hears each trial as it hears any speech, word by word."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...environment.experiments.stimuli import SEATS
from ...kernels import compiled
from ..meanings.entries import judge_noun
from ..meanings.parameters import MeaningParameters
from ..memory import NONE, NOUN, copied
from ..mind.hearing import Mind, Tallies, read_roles, understand
from ..roles.arguments import TRUST, find_nouns
from .copying import Excerpt
from .readings import Said, list_readings, new_said, perceive_words, read_as
from .scenes import (
    FAMILIARITY,
    ROLE_FIT,
    UNMENTIONED,
    WORD_FIT,
    Referents,
    contrast,
    names_anyone,
    pool,
    presence,
    role_fit,
)
from .words import (
    OnArrival,
    expected_event,
    find_referents,
    freshness,
    make_sense,
    named_action,
    recall,
    selection,
    stands_out,
)

COMMON = 1e5  # the hearings that stand for a sentence with no word of its own to weigh it by
Evidence = NDArray[np.float64]  # a row for each word of a test sentence


class Room(NamedTuple):
    referents: Referents
    sums: NDArray[np.float64]
    no_scene: NDArray[np.int32]
    no_roles: NDArray[np.uint8]


def new_room(words: int) -> Room:
    nothing = (np.zeros(0, np.int32), np.zeros(0, np.uint8))
    return Room(np.zeros((words, 2, SEATS)), np.zeros(4), *nothing)


def sit_trials(
    copy: Mind, tallies: Tallies, excerpt: Excerpt, parameters: MeaningParameters
) -> Evidence:
    stimuli, evidence = excerpt.stimuli, np.zeros((len(excerpt.stimuli.onsets), 4))
    lab = OnArrival(
        copied(copy.forms),
        copied(copy.entries),
        copy.srl.weights.copy(),
        excerpt.looks,
        excerpt.categories,
        parameters.exclusivity,
        parameters.fast_mapping,
    )
    said, room = new_said(stimuli.longest), new_room(stimuli.longest)
    _sit(copy, tallies, said, room, lab, stimuli.table, stimuli.tokens, stimuli.starts, evidence)
    return evidence


@compiled
def _sit(
    copy: Mind,
    tallies: Tallies,
    said: Said,
    room: Room,
    lab: OnArrival,
    trials: Any,
    tokens: Any,
    starts: NDArray[np.int64],
    evidence: Evidence,
) -> None:
    for number, trial in enumerate(trials):
        for column in range(len(room.sums)):
            room.sums[column] = 0.0
        for line in range(trial.first_line, trial.end_line):
            words = tokens[starts[line] : starts[line + 1]]
            for length in range(1, len(words) + 1 if line >= trial.first_test else 0):
                done, now = length == len(words), evidence[words[length - 1].step]
                perceive_words(copy, tallies, said, words[:length], done, 0)
                rarity = _interpret(copy, said, room, lab, trial, number, words[:length], done, now)
                now[FAMILIARITY] = copy.entries[copy.forms[words[length - 1].form].entry].known
                pool(now, room.sums, rarity, done)
            if line + 1 < trial.end_line:
                hear_every_reading(copy, tallies, said, room, words)
        if trial.first_line + 1 < trial.end_line:
            _forget(copy, lab, tokens[starts[trial.first_line] : starts[trial.end_line]])


@compiled
def hear_every_reading(mind: Mind, tallies: Tallies, said: Said, room: Room, words: Any) -> None:
    """Daily speech draws one reading. A few sentences take them all, so that no draw decides."""
    length = len(words)
    perceive_words(mind, tallies, said, words, True, 1)
    for reading in range(list_readings(said, length)):
        read_as(mind, said, reading, length)
        weight = said.weights[reading]
        understand(mind, said.reading, length, weight, room.no_scene, room.no_roles)
    for place in range(length):
        entry = mind.entries[said.reading.words[place]]
        if said.reading.chances[place, NOUN] > 0.1 and not entry.is_seed_noun:
            judge_noun(mind.slots, entry)


@compiled
def _interpret(
    mind: Mind,
    said: Said,
    room: Room,
    lab: OnArrival,
    trial: Any,
    number: int,
    words: Any,
    done: bool,
    evidence: Evidence,
) -> float:
    """Add up the evidence of each reading of these words, and return how rare they are."""
    length, looks, referents = len(words), lab.looks[number], room.referents
    rarity = 0.0
    make_sense(mind, lab, said, trial, words)
    for reading in range(list_readings(said, length)):
        verb = read_as(mind, said, reading, length)
        count = find_nouns(mind.srl.markers, said.reading, length, mind.forms, mind.entries)
        find_referents(mind, lab, trial, looks, words, said.reading.nouns[:count], referents)
        chance = said.weights[reading]
        rarity += chance * _rarity(mind, said, words, count, verb)
        by_nouns = contrast(presence(referents, count, 0), presence(referents, count, 1))
        about = names_anyone(referents, count)
        sure = said.reading.chances[verb, TRUST] if verb != NONE else 0.0
        for found in range(1 + (verb != NONE)):
            first, end = read_roles(mind, said.reading, length, count, verb if found else NONE)
            nouns = said.reading.nouns[first:end]
            target, unmentioned = role_fit(trial, 0, nouns, referents[first:])
            other, unmentioned_there = role_fit(trial, 1, nouns, referents[first:])
            by_words, by_roles = by_nouns, contrast(target, other) * (1 - abs(by_nouns))
            if verb != NONE:
                word = mind.forms[words[verb].form].entry
                entry, fresh = mind.entries[word], freshness(mind, lab, word)
                known = lab.fast_mapping * fresh if words[verb].introduced else entry.known
                suited = selection(mind, trial, looks, entry, nouns, referents[first:])
                by_words = _both(by_words, named_action(words[verb], known))
                # A verb that names an action in view is not judged by its usual nouns as well.
                unnamed = 1 - max(words[verb].as_verb[0], words[verb].as_verb[1])
                by_words = _both(by_words, recall(mind, lab, word) * unnamed * suited)
                # "Watch this!" has a verb, but says nothing of anyone in the scenes.
                named = about | (words[verb].as_verb[0] != words[verb].as_verb[1])
                at_hand = max(entry.known * max(1.0 * named, stands_out(entry)), fresh)
                by_roles = _both(by_roles, at_hand * expected_event(trial, entry))
            weight = chance * (sure if found else 1 - sure)
            evidence[WORD_FIT] += weight * by_words
            if not done or verb != NONE or count > 1:  # "Where's the ball?" tells of no event
                evidence[ROLE_FIT] += weight * by_roles
                evidence[UNMENTIONED] += weight * done * (unmentioned - unmentioned_there)
    return rarity


@compiled
def _rarity(mind: Mind, said: Said, words: Any, count: int, verb: int) -> float:
    fewest = mind.entries[mind.forms[words[verb].form].entry].hearings if verb != NONE else COMMON
    for noun in said.reading.nouns[:count]:
        if not words[noun.place].taught:
            fewest = min(fewest, mind.entries[noun.entry].hearings)
    return 1 / (fewest + 1)


@compiled
def _both(one: float, other: float) -> float:
    """The contrast of the product of two likelihoods."""
    return (one + other) / (1 + one * other)


@compiled
def _forget(copy: Mind, lab: OnArrival, tokens: Any) -> None:
    for token in tokens:
        copy.forms[token.form] = lab.forms[token.form]
        entry = lab.forms[token.form].entry
        copy.entries[entry] = lab.entries[entry]
    for weight in range(lab.weights.size):
        copy.srl.weights.flat[weight] = lab.weights.flat[weight]
