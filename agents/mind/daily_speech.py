"""The loop that brings a stretch of speech to `hearing`, utterance by utterance."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled, uniform
from ..lexicon.contexts import InContext
from ..meanings.analogy import note_neighbours
from ..memory import CONJUNCTION, NOUN, OTHER, VERB
from ..roles.arguments import TRUST, Reading, new_reading
from .givens import Controls
from .hearing import Mind, Table, Tallies, perceive, understand


def perceived(mind: Mind, tallies: Tallies, speech: InContext) -> tuple[Table, Reading]:
    """The chances of each of its words in context, and room to read its longest utterance."""
    chances = np.empty((len(speech.words), TRUST + 1), np.float32)
    perceive(mind, tallies, speech.words, chances)
    return chances, new_reading(np.diff(speech.offsets).max(initial=0))


@compiled
def take_in(mind: Mind, speech: InContext, chances: Table, utterance: int, reading: Reading) -> int:
    """Returns the utterance's length."""
    start, end = speech.offsets[utterance], speech.offsets[utterance + 1]
    for place in range(end - start):
        token = speech.tokens[start + place]
        reading.forms[place] = speech.words[token].form
        reading.words[place] = mind.forms[reading.forms[place]].entry
        for column in range(TRUST + 1):
            reading.chances[place, column] = chances[token, column]
    return end - start


@compiled
def understand_all(
    mind: Mind,
    stretch: InContext,
    chances: Table,
    reading: Reading,
    neighbours: Table,
    controls: Controls,
    starts: NDArray[np.int64],
    draws: NDArray[np.uint64],
) -> None:
    """`starts` says where each utterance begins among the tokens of `controls`."""
    for utterance, start in enumerate(starts):
        length = take_in(mind, stretch, chances, utterance, reading)
        for place in range(length):
            kind = reading.kinds[place] = _draw(reading.chances[place], uniform(draws))
            if kind in (NOUN, VERB) and not mind.entries[reading.words[place]].is_pronoun:
                note_neighbours(neighbours, reading.words[:length], place, mind.slots.window)
        seen = mind.srl.seen_share > 0 and uniform(draws) < mind.srl.seen_share
        first_role = controls.first_role[start : start + length if seen else start]
        understand(mind, reading, length, 1.0, first_role, controls.roles)


@compiled
def _draw(chances: Any, chance: float) -> int:
    nouns = chances[OTHER] + chances[NOUN]
    kind = (chance >= chances[OTHER]) + (chance >= nouns) + (chance >= nouns + chances[VERB])
    return kind if kind != CONJUNCTION or chances[CONJUNCTION] else OTHER
