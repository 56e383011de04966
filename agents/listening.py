"""The loop that brings daily speech to `hearing`.

Utterances are taken a batch at a time: all are perceived, and then each is understood.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..environment.heard import Utterances
from .batches import BATCH, Numbers, measure, new_batch, take_in
from .compiled import compiled, single, uniform
from .givens import Controls
from .hearing import Mind, Tallies, perceive, understand
from .meanings.neighbours import WINDOW, Stretch, new_stretch
from .memory import CONJUNCTION, LONGEST, NOUN, OTHER, SHORT, VERB
from .skimming import HELD, SPAN, Noted, note_analysed, skim
from .utterance import Utterance, from_place

Table = NDArray[np.float32]


class Sample(NamedTuple):
    speech: Utterances
    controls: Controls
    utterances: Numbers
    stands_for: float


def listen(
    mind: Mind,
    tallies: Tallies,
    skimmed: NDArray[np.void],
    speech: Utterances,
    controls: Controls,
    utterances: Numbers,
    analysed: int,
    draws: NDArray[np.uint64],
) -> Stretch:
    """Analyse `analysed` of these utterances, evenly spaced, and skim the rest.

    Each that is analysed stands for its share of them all.
    """
    chosen = (np.arange(1, analysed + 1) * len(utterances) - 1) // analysed
    words, longest = measure(speech, utterances)
    stretch = new_stretch(words + len(utterances))
    sample = Sample(speech, controls, utterances[chosen], single(len(utterances) / analysed))
    noted = _analyse(mind, tallies, skimmed, *new_batch(), sample, stretch, draws)
    held, start = np.empty(HELD + SHORT + longest, np.uint32), int(draws[0]) % SPAN
    noted = skim(skimmed, speech, np.delete(utterances, chosen), held, stretch, noted, start)
    return Stretch(stretch.ranks, stretch.places[: noted.uses], stretch.used[: noted.uses])


@compiled
def _analyse(
    mind: Mind,
    tallies: Tallies,
    skimmed: Any,
    batch: Utterance,
    starts: Numbers,
    sample: Sample,
    stretch: Stretch,
    draws: NDArray[np.uint64],
) -> Noted:
    (speech, controls, utterances, stands_for), noted = sample, Noted(WINDOW, 0)
    for first in range(0, len(utterances), BATCH):
        size = take_in(batch, starts, speech, controls.tags, utterances, first)
        perceive(mind, tallies, batch, starts[size], True, stands_for)
        for place in range(starts[size]):
            batch.reading.kinds[place] = _draw(batch.chances[place], uniform(draws))
            noted = note_analysed(skimmed, batch, place, stretch, noted)
        for number in range(size):
            utterance = utterances[first + number]
            start, end = speech.offsets[utterance], speech.offsets[utterance + 1]
            said, length = from_place(batch, starts[number]), min(end - start, LONGEST)
            seen = mind.srl.seen_share > 0 and uniform(draws) < mind.srl.seen_share
            first_role = controls.first_role[start : start + length if seen else start]
            understand(mind, said, length, stands_for, first_role, controls.roles)
            for row in speech.forms[start + length : end]:
                skimmed[row].hearings += 1
    return noted


@compiled
def _draw(chances: Table, chance: float) -> int:
    nouns = chances[OTHER] + chances[NOUN]
    kind = (chance >= chances[OTHER]) + (chance >= nouns) + (chance >= nouns + chances[VERB])
    return kind if kind != CONJUNCTION or chances[CONJUNCTION] else OTHER
