"""The loop that brings daily speech to `hearing`.

Utterances are taken a batch at a time: all are perceived, and then each is understood.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..environment.heard import Utterances
from .batches import BATCH, Numbers, measure, new_batch, take_in
from .compiled import ONE, compiled, uniform
from .givens import Controls
from .hearing import Mind, Tallies, perceive, understand
from .meanings.neighbours import WINDOW, Stretch, new_stretch, note_word
from .memory import CONJUNCTION, LONGEST, NOUN, OTHER, SHORT, VERB
from .skimming import HELD, SPAN, Noted, skim
from .utterance import Utterance, from_place

Table = NDArray[np.float32]


def listen(
    mind: Mind,
    tallies: Tallies,
    skimmed: NDArray[np.void],
    speech: Utterances,
    controls: Controls,
    utterances: Numbers,
    analysed: int,
    chance: NDArray[np.uint64],
) -> Stretch:
    """Analyse `analysed` of these utterances, evenly spaced, and skim the rest."""
    chosen = (np.arange(1, analysed + 1) * len(utterances) - 1) // analysed
    words, longest = measure(speech, utterances)
    stretch = new_stretch(words + len(utterances))
    noted = _analyse(
        mind, tallies, skimmed, *new_batch(), speech, controls, utterances[chosen], stretch, chance
    )
    held, start = np.empty(HELD + SHORT + longest, np.uint32), int(chance[0]) % SPAN
    noted = skim(skimmed, speech, np.delete(utterances, chosen), held, stretch, noted, start)
    return Stretch(stretch.ranks, stretch.places[: noted.uses], stretch.used[: noted.uses])


@compiled
def _analyse(
    mind: Mind,
    tallies: Tallies,
    skimmed: Any,
    batch: Utterance,
    starts: Numbers,
    speech: Utterances,
    controls: Controls,
    utterances: Numbers,
    stretch: Stretch,
    chance: NDArray[np.uint64],
) -> Noted:
    noted, uses = WINDOW, 0
    for first in range(0, len(utterances), BATCH):
        size = take_in(batch, starts, speech, controls.tags, utterances, first)
        perceive(mind, tallies, batch, starts[size], True, True)
        for place, row in enumerate(batch.reading.forms[: starts[size]]):
            kind = batch.reading.kinds[place] = _draw(batch.chances[place], uniform(chance))
            form = skimmed[row]
            form.hearings += 1
            form.as_noun = batch.chances[place, NOUN] * form.has_profile
            wanted = form.has_profile & ((kind == NOUN) | (kind == VERB))
            noted, uses = note_word(stretch, noted, uses, form.rank, kind, wanted)
            noted += batch.ends[place]
        for number in range(size):
            said, length = from_place(batch, starts[number]), starts[number + 1] - starts[number]
            utterance = utterances[first + number]
            start, end = speech.offsets[utterance], speech.offsets[utterance + 1]
            seen = mind.srl.seen_share > 0 and uniform(chance) < mind.srl.seen_share
            first_role = controls.first_role[start : start + length * seen]
            understand(mind, said, length, ONE, first_role, controls.roles)
            for row in speech.forms[start + LONGEST : end]:
                skimmed[row].hearings += 1
    return Noted(noted, uses)


@compiled
def _draw(chances: Table, chance: float) -> int:
    nouns = chances[OTHER] + chances[NOUN]
    kind = (chance >= chances[OTHER]) + (chance >= nouns) + (chance >= nouns + chances[VERB])
    return kind if kind != CONJUNCTION or chances[CONJUNCTION] else OTHER
