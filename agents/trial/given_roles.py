"""The lab for a learner that is given tags and gives only roles: the paper's, and plug-ins.

It reads whole sentences, keeps no entries for verbs, and so learns nothing from a dialogue.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...environment.experiments.stimuli import EMPTY, SEATS
from ...kernels import compiled
from .scenes import (
    FAMILIARITY,
    ROLE_FIT,
    UNMENTIONED,
    WORD_FIT,
    Referents,
    contrast,
    pool,
    presence,
    role_fit,
)


@compiled
def sit_with_roles(
    trials: Any,
    tokens: Any,
    starts: NDArray[np.int64],
    nouns: Any,
    first_noun: NDArray[np.int64],
    known: NDArray[np.bool_],
    rarities: NDArray[np.float64],
    referents: Referents,
    sums: NDArray[np.float64],
    evidence: NDArray[np.float64],
) -> None:
    """A noun's `place` is its number among `tokens`."""
    for trial in trials:
        for column in range(len(sums)):
            sums[column] = 0.0
        for line in range(trial.first_test, trial.end_line):
            own = nouns[first_noun[line] : first_noun[line + 1]]
            for number, noun in enumerate(own):
                token = tokens[noun.place]
                meant = token.as_pronoun if noun.is_pronoun else token.as_noun
                for side in range(2):
                    for seat in range(SEATS):
                        fits = meant[side, seat] and not token.wrong_gender[side, seat]
                        fits = fits and known[noun.place] and trial.parts[side, seat] != EMPTY
                        referents[number, side, seat] = fits
            for place in range(starts[line], starts[line + 1]):
                now, done = evidence[tokens[place].step], place + 1 == starts[line + 1]
                if done:
                    count = len(own)
                    target, unmentioned = role_fit(trial, 0, own, referents)
                    other, unmentioned_there = role_fit(trial, 1, own, referents)
                    words = contrast(presence(referents, count, 0), presence(referents, count, 1))
                    now[WORD_FIT], now[ROLE_FIT] = words, contrast(target, other) * (1 - abs(words))
                    now[UNMENTIONED] = unmentioned - unmentioned_there
                now[FAMILIARITY] = known[place]
                pool(now, sums, rarities[line], done)
