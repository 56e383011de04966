"""What is taken from an utterance that is not analysed, to save time.

Its words are counted. Each also notes its neighbours as a noun, with the chance that its form was
one when last analysed: a noun's meaning rests on rare neighbours, which a sample would miss.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..environment.heard import Utterances
from .batches import Numbers, copy_words, fetch
from .compiled import compiled, single
from .meanings.neighbours import PAUSE, UNPROFILED, Stretch, note_word
from .memory import NOUN, VERB
from .utterance import Utterance

HELD = 4_096  # words that are laid end to end before they are counted
GOLDEN = 0x9E3779B9  # adding it again and again spreads 32-bit numbers evenly
SPAN = 1 << 32

SKIMMED = np.dtype(
    [
        ("hearings", "i4"),  # since the child last consolidated
        ("as_noun", "f4"),  # its chance of being one when last analysed, if its word has a profile
        ("rank", "u2"),  # of its word, or UNPROFILED
        ("has_profile", "?"),  # a pronoun's meaning is given, so it needs none
    ],
    align=True,
)


class Noted(NamedTuple):
    """How much of a stretch is filled."""

    places: int
    uses: int


def new_skimmed(forms: NDArray[np.void], entries: NDArray[np.void]) -> NDArray[np.void]:
    """A row for each form, and a last one for the pause after an utterance."""
    skimmed, words = np.zeros(len(forms) + 1, SKIMMED), forms["entry"]
    ranks = np.minimum(entries["rank"].astype(np.uint32), UNPROFILED)[words]
    skimmed["rank"] = np.append(ranks, PAUSE)
    skimmed["has_profile"][:-1] = (ranks < UNPROFILED) & ~entries["is_pronoun"][words]
    return skimmed


@compiled
def note_analysed(
    skimmed: Any, said: Utterance, place: int, stretch: Stretch, noted: Noted
) -> Noted:
    """An analysed word is counted too, and notes its neighbours as what it was taken for."""
    form, kind = skimmed[said.reading.forms[place]], said.reading.kinds[place]
    form.hearings += 1
    form.as_noun = said.chances[place, NOUN] * form.has_profile
    is_use = form.has_profile & ((kind == NOUN) | (kind == VERB))
    places, uses = note_word(stretch, noted.places, noted.uses, form.rank, kind, is_use)
    return Noted(places + said.ends[place], uses)  # a pause is left after the utterance


@compiled
def skim(
    skimmed: Any,
    speech: Utterances,
    utterances: Numbers,
    held: NDArray[np.uint32],
    stretch: Stretch,
    noted: Noted,
    draw: int,
) -> Noted:
    (place, uses), size, last = noted, 0, len(utterances) - 1
    for number in range(len(utterances)):
        start, end = fetch(speech, utterances, number)
        copy_words(speech.forms[start:], held[size:], end - start)
        size += end - start + 1
        held[size - 1] = len(skimmed) - 1
        if size < HELD and number < last:
            continue
        for row in held[:size]:
            form, draw = skimmed[row], (draw + GOLDEN) & (SPAN - 1)
            form.hearings += 1
            is_noun = single(draw) < form.as_noun * single(SPAN)
            place, uses = note_word(stretch, place, uses, form.rank, NOUN, is_noun)
        size = 0
    return Noted(place, uses)
