"""The loop that brings daily speech to `hearing`.

Utterances are taken a batch at a time: all are perceived, and then each is understood. A loop over
the words of many utterances spares the processor guessing where each one ends.
"""

import numpy as np
from numpy.typing import NDArray

from ..environment.heard import Utterances
from .compiled import AHEAD, ONE, compiled, prefetch, uniform
from .givens import Controls
from .hearing import (
    Mind,
    Tallies,
    Utterance,
    from_place,
    mark_out,
    new_utterance,
    perceive,
    understand,
)
from .meanings.neighbours import WINDOW, Stretch, new_stretch, note_word
from .memory import CONJUNCTION, LONGEST, NOUN, OTHER, SHORT, VERB

BATCH = 128  # utterances

Numbers = NDArray[np.int64]
Table = NDArray[np.float32]


def listen(
    mind: Mind,
    tallies: Tallies,
    speech: Utterances,
    controls: Controls,
    utterances: Numbers,
    analysed: int,
    chance: NDArray[np.uint64],
) -> Stretch:
    """Count the words of all these utterances, and analyse `analysed` of them, evenly spaced."""
    said, starts = new_batch()
    chosen = utterances[(np.arange(1, analysed + 1) * len(utterances) - 1) // analysed]
    words = _count_words(tallies.hearings, speech, utterances, said.reading.forms)
    stretch = new_stretch(words, analysed)
    uses = _analyse(mind, tallies, said, starts, speech, controls, chosen, stretch, chance)
    return Stretch(stretch.ranks, stretch.places[:uses], stretch.used[:uses])


def new_batch() -> tuple[Utterance, Numbers]:
    """Room for its words, and for where each utterance starts among them."""
    return new_utterance(BATCH * LONGEST), np.zeros(BATCH + 1, np.int64)


@compiled
def _analyse(
    mind: Mind,
    tallies: Tallies,
    batch: Utterance,
    starts: Numbers,
    speech: Utterances,
    controls: Controls,
    utterances: Numbers,
    stretch: Stretch,
    chance: NDArray[np.uint64],
) -> int:
    noted, uses = WINDOW, 0
    for first in range(0, len(utterances), BATCH):
        size = take_in(batch, starts, speech, controls.tags, utterances, first)
        perceive(mind, tallies, batch, starts[size], True, True)
        for place in range(starts[size]):
            kind = batch.reading.kinds[place] = _draw(batch.chances[place], uniform(chance))
            entry = mind.entries[mind.forms[batch.reading.forms[place]].entry]
            uses = note_word(stretch, noted, uses, entry, kind)
            noted += 1 + WINDOW * batch.ends[place]
        for number in range(size):
            said, length = from_place(batch, starts[number]), starts[number + 1] - starts[number]
            first_role = controls.first_role[:0]
            if mind.srl.seen_share > 0 and uniform(chance) < mind.srl.seen_share:
                first_role = controls.first_role[speech.offsets[utterances[first + number]] :]
            understand(mind, said, length, ONE, first_role[:length], controls.roles)
    return uses


@compiled
def take_in(
    batch: Utterance,
    starts: Numbers,
    speech: Utterances,
    tags: NDArray[np.uint8],
    utterances: Numbers,
    first: int,
) -> int:
    """Lay a batch of these utterances end to end, from the `first`. Returns how many there are."""
    size = min(BATCH, len(utterances) - first)
    for number in range(size):
        start, end = _fetch(speech, utterances, first + number)
        place, length = starts[number], min(end - start, LONGEST)
        _copy(speech.forms[start:], batch.reading.forms[place:], length)
        if len(tags):
            _copy(tags[start:], batch.tags[place:], length)
        mark_out(batch, place, length)
        starts[number + 1] = place + length
    return size


@compiled
def _count_words(
    hearings: NDArray[np.int32], speech: Utterances, utterances: Numbers, room: NDArray[np.uint32]
) -> int:
    """Returns how many there were."""
    words = held = 0
    for number in range(len(utterances)):
        start, end = _fetch(speech, utterances, number)
        words += end - start
        if end - start > LONGEST:
            _count(hearings, speech.forms[start:end])
            continue
        _copy(speech.forms[start:], room[held:], end - start)
        held += end - start
        if held > len(room) - LONGEST:
            _count(hearings, room[:held])
            held = 0
    _count(hearings, room[:held])
    return words


@compiled
def _count(hearings: NDArray[np.int32], forms: NDArray[np.integer]) -> None:
    for form in forms:
        hearings[np.uint32(form)] += 1


@compiled
def _fetch(speech: Utterances, utterances: Numbers, number: int) -> tuple[int, int]:
    """Where this utterance starts and ends. Later ones are sent for."""
    last = len(utterances) - 1
    prefetch(speech.offsets, utterances[min(number + 16 * AHEAD, last)], 1)
    prefetch(speech.forms, speech.offsets[utterances[min(number + 8 * AHEAD, last)]], 2)
    return speech.offsets[utterances[number]], speech.offsets[utterances[number] + 1]


@compiled
def _copy(source: NDArray[np.integer], target: NDArray[np.integer], length: int) -> None:
    if length <= SHORT <= len(source):
        for place in range(SHORT):
            target[place] = source[place]
    else:
        for place in range(length):
            target[place] = source[place]


@compiled
def _draw(chances: Table, chance: float) -> int:
    nouns = chances[OTHER] + chances[NOUN]
    kind = (chance >= chances[OTHER]) + (chance >= nouns) + (chance >= nouns + chances[VERB])
    return kind if kind != CONJUNCTION or chances[CONJUNCTION] else OTHER
