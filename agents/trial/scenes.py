"""How well a sentence, as the child read it, fits each of two scenes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...environment.experiments.stimuli import AGENT, ANYONE, NOBODY, PATIENT, SEVERAL
from ..compiled import compiled

UNNAMED = -1


class Nouns(NamedTuple):
    """The nouns of every test sentence, as the child read them."""

    offsets: NDArray[np.int64]
    arguments: NDArray[np.int32]
    beliefs: NDArray[np.float64]  # that each is an agent
    names: NDArray[np.int64]  # the participant that each names, or ANYONE or SEVERAL


@compiled
def compare_scenes(
    nouns: Nouns,
    cast: NDArray[np.int64],
    parts: NDArray[np.int64],
    seating: NDArray[np.int64],
    differences: NDArray[np.float64],
) -> None:
    """For each sentence, the target less the other scene: in role fit, and in the unmentioned.

    A scene with no part for a noun that the other scene can place does not fit at all.
    """
    for sentence in range(len(differences)):
        first, end = nouns.offsets[sentence], nouns.offsets[sentence + 1]
        target = best_seating(nouns, first, end, cast[sentence, 0], parts[sentence, 0], seating)
        other = best_seating(nouns, first, end, cast[sentence, 1], parts[sentence, 1], seating)
        placed = max(target[0], other[0])
        differences[sentence, 0] = target[1] * (target[0] == placed) - other[1] * (
            other[0] == placed
        )
        differences[sentence, 1] = other[2] - target[2]


@compiled
def best_seating(
    nouns: Nouns,
    first: int,
    end: int,
    cast: NDArray[np.int64],
    parts: NDArray[np.int64],
    seating: NDArray[np.int64],
) -> tuple[int, float, int]:
    """Try each way to give participants their nouns. A named participant has no choice."""
    best, choices, ways = (-1, 0.0, 0), end - first + 1, 1
    for seat in range(len(cast)):
        ways *= choices if acts(parts[seat]) else 1
    for way in range(ways):
        for seat in range(len(cast)):
            seating[seat] = noun_naming(cast[seat], nouns, first, end)
            if acts(parts[seat]):
                way, choice = divmod(way, choices)
                if seating[seat] == UNNAMED and choice and nouns.names[first + choice - 1] < 0:
                    seating[seat] = first + choice - 1
        tried = judge_seating(nouns, parts, seating)
        if tried > best:
            best = tried
    return best


@compiled
def judge_seating(
    nouns: Nouns, parts: NDArray[np.int64], seating: NDArray[np.int64]
) -> tuple[int, float, int]:
    """Nouns placed, the child's belief in all their roles together, and minus the unmentioned."""
    placed, fit, unmentioned = 0, 1.0, 0
    for seat in range(len(seating)):
        noun, part = seating[seat], parts[seat]
        if noun == UNNAMED or part == NOBODY:
            unmentioned += acts(part)
            continue
        new_noun = new_argument = True
        for earlier in range(seat):
            if seating[earlier] != UNNAMED and parts[earlier] != NOBODY:
                if seating[earlier] == noun and nouns.names[noun] != SEVERAL:
                    return -1, 0.0, 0
                new_noun &= seating[earlier] != noun
                if nouns.arguments[seating[earlier]] == nouns.arguments[noun]:
                    new_argument = False
                    fit *= parts[earlier] == part  # one argument has one role
        placed += new_noun
        if new_argument and acts(part):
            fit *= nouns.beliefs[noun] if part == AGENT else 1 - nouns.beliefs[noun]
    return placed, fit, -unmentioned


@compiled
def noun_naming(participant: int, nouns: Nouns, first: int, end: int) -> int:
    for noun in range(first, end):
        if participant != ANYONE and nouns.names[noun] == participant:
            return noun
    return UNNAMED


@compiled
def acts(part: int) -> bool:
    return part in (AGENT, PATIENT)
