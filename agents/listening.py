"""The loop that brings daily speech to `hearing`."""

import numpy as np
from numpy.typing import NDArray

from ..environment.heard import Utterances
from .compiled import AHEAD, ONE, compiled, kernel, prefetch, uniform
from .givens import Controls
from .hearing import Mind, Tallies, Utterance, note_company, perceive, understand
from .memory import CONJUNCTION, LONGEST, NOUN, OTHER, VERB

Table = NDArray[np.float32]


@kernel
def listen(
    mind: Mind,
    tallies: Tallies,
    said: Utterance,
    speech: Utterances,
    controls: Controls,
    utterances: NDArray[np.int64],
    analysed: int,
    chance: NDArray[np.uint64],
) -> None:
    """Count the words of all these utterances, and analyse `analysed` of them, evenly spaced."""
    last, due = len(utterances) - 1, 0
    for turn, utterance in enumerate(utterances):
        # Speech is drawn at random, so the loop would otherwise wait on memory.
        prefetch(speech.offsets, utterances[min(turn + 4 * AHEAD, last)])
        prefetch(speech.forms, speech.offsets[utterances[min(turn + 2 * AHEAD, last)]])
        start, end = speech.offsets[utterance], speech.offsets[utterance + 1]
        for token in range(start, end):
            tallies.hearings[speech.forms[token]] += 1
        due += analysed
        if due <= last:
            continue
        due -= last + 1
        length = take_in(said, speech, controls.tags, start, end)
        perceive(mind, tallies, said, length, True, True)
        for place in range(length):
            said.reading.kinds[place] = _draw(said.chances[place], uniform(chance))
        note_company(tallies, said, length)
        seen = mind.srl.seen_share > 0 and uniform(chance) < mind.srl.seen_share
        first_role = controls.first_role[start:end] if seen else controls.first_role[:0]
        understand(mind, said, length, ONE, first_role, controls.roles)


@compiled
def take_in(
    said: Utterance, speech: Utterances, tags: NDArray[np.uint8], start: int, end: int
) -> int:
    length = min(end - start, LONGEST)
    for place in range(length):
        said.reading.forms[place] = speech.forms[start + place]
        if len(tags):
            said.tags[place] = tags[start + place]
    return length


@compiled
def _draw(chances: Table, chance: float) -> int:
    nouns = chances[OTHER] + chances[NOUN]
    kind = (chance >= chances[OTHER]) + (chance >= nouns) + (chance >= nouns + chances[VERB])
    return kind if kind != CONJUNCTION or chances[CONJUNCTION] else OTHER
