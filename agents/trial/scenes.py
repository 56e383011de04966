"""How well one reading of a sentence fits each of two scenes.

Each kind of evidence is a likelihood for each scene, and counts as their `contrast`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...environment.experiments.stimuli import ACTED_ON, ACTS, EMPTY, RECEIVES, SEATS, SHOWN
from ...kernels import compiled
from ..memory import AGENT, NEITHER, PATIENT

WORD_FIT, ROLE_FIT, UNMENTIONED, FAMILIARITY = range(4)  # the columns of evidence
MISFIT = 0.03  # the likelihood of a noun that a scene has no place for
MOST_SEATED = 4  # nouns of one sentence, counted from its end
TIE = 1e-9

Referents = NDArray[np.float64]  # by noun, side and seat: how likely the noun is to mean that one


@compiled
def contrast(target: float, other: float) -> float:
    """From 1, where only the target scene fits, to −1."""
    return (target - other) / (target + other) if abs(target - other) > TIE * target else 0.0


@compiled
def best_referent(referents: Referents, noun: int, side: int) -> float:
    best = 0.0
    for seat in range(SEATS):
        best = max(best, referents[noun, side, seat])
    return best


@compiled
def presence(referents: Referents, count: int, side: int) -> float:
    """The likelihood that the things which the nouns name are in this scene."""
    fit = 1.0
    for noun in range(count):
        fit *= MISFIT + best_referent(referents, noun, side)
    return fit


@compiled
def is_about_scenes(referents: Referents, noun: int) -> bool:
    return best_referent(referents, noun, 0) + best_referent(referents, noun, 1) > MISFIT


@compiled
def names_anyone(referents: Referents, count: int) -> bool:
    found = False
    for noun in range(count):
        found |= is_about_scenes(referents, noun)
    return found


@compiled
def count_parts(trial: Any, side: int, part: int) -> int:
    count = 0
    for seat in range(SEATS):
        count += trial.parts[side, seat] == part
    return count


@compiled
def role_fit(trial: Any, side: int, nouns: Any, referents: Referents) -> tuple[float, float]:
    """The best way to give each noun its own participant: its likelihood, and who is unmentioned.

    A noun that can mean no one in either scene is about something else, and is passed over.
    """
    chosen = count = 0  # the nouns to seat, a byte each
    for noun in range(len(nouns) - 1, -1, -1):
        if is_about_scenes(referents, noun) and count < MOST_SEATED:
            chosen, count = chosen << 8 | noun, count + 1
    choices = 1 + SEATS - count_parts(trial, side, EMPTY)
    best, best_unmentioned = 0.0, 0
    for way in range(choices**count):
        fit, taken, earlier, subevent = 1.0, 0, EMPTY, False
        for turn in range(count):
            number = chosen >> 8 * turn & 255
            way, seat = way // choices, way % choices - 1
            if seat < 0:
                fit, earlier = fit * MISFIT, EMPTY
                continue
            if taken >> seat & 1 or not referents[number, side, seat]:
                fit = 0.0
                break
            noun, part = nouns[number], trial.parts[side, seat]
            taken |= 1 << seat
            fit *= referents[number, side, seat] / best_referent(referents, number, side)
            # What is made to move also moves, so one noun alone can be about the patient.
            subevent = count == 1 and part == ACTED_ON and trial.causative[side] > 0
            if earlier != EMPTY and nouns[number - 1].number == noun.number:
                fit *= 1.0 if part == earlier else MISFIT  # one argument has one role
            else:
                alone = noun.roles[AGENT] if subevent else 0.0
                fit *= MISFIT + max(_plays(trial, side, part, noun.roles), alone)
            earlier = part
        unmentioned = _unmentioned(trial, side, taken) if taken and not subevent else 0
        if fit > best * (1 + TIE) or (fit > best * (1 - TIE) and unmentioned < best_unmentioned):
            best, best_unmentioned = fit, unmentioned
    return best, float(best_unmentioned)


@compiled
def _plays(trial: Any, side: int, part: int, roles: NDArray[np.float32]) -> float:
    if part == ACTS:  # a companion ("with Jane") is neither agent nor patient, and acts too
        return roles[AGENT] + roles[NEITHER] * (count_parts(trial, side, ACTS) > 1)
    if part == ACTED_ON:
        return roles[PATIENT]
    return 1.0 if part == SHOWN else roles[NEITHER]


@compiled
def _unmentioned(trial: Any, side: int, taken: int) -> int:
    """Of those who share one event. Two who act side by side are two events."""
    missing = 0
    for seat in range(SEATS):
        part = trial.parts[side, seat]
        missing += part in (ACTS, ACTED_ON, RECEIVES) and not taken >> seat & 1
    return missing if count_parts(trial, side, ACTED_ON) else 0


@compiled
def pool(
    evidence: NDArray[np.float64], sums: NDArray[np.float64], rarity: float, done: bool
) -> None:
    """Average a sentence's evidence with the earlier ones', by how much each says and how rare its
    words are. So "Look!" and "Do you see?" change nothing. A sentence that is `done` stays."""
    weight = rarity * (
        abs(evidence[WORD_FIT]) + abs(evidence[ROLE_FIT]) + abs(evidence[UNMENTIONED])
    )
    total = sums[FAMILIARITY] + weight
    for column in range(FAMILIARITY):
        summed = sums[column] + weight * evidence[column]
        evidence[column] = summed / total if total else 0.0
        if done:
            sums[column] = summed
    if done:
        sums[FAMILIARITY] = total
