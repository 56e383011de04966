"""The loop that brings a stretch of speech to `hearing`, utterance by utterance."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled, uniform
from ..lexicon.contexts import InContext
from ..memory import CONJUNCTION, NOUN, OTHER, VERB
from ..roles.arguments import TRUST, Reading, new_reading
from .givens import Controls
from .hearing import Mind, Tallies, perceive, understand


def perceived(mind: Mind, tallies: Tallies, speech: InContext) -> Reading:
    """All its utterances, end to end. Their words' kinds are still to be chosen."""
    chances, tokens = np.empty((len(speech.words), TRUST + 1), np.float32), speech.tokens
    perceive(mind, tallies, speech.words, chances)
    forms = speech.words["form"].copy()
    return new_reading(np.diff(speech.offsets).max(initial=0))._replace(
        forms=forms.take(tokens),
        words=mind.forms["entry"].astype(np.int32).take(forms).take(tokens),
        chances=chances.take(tokens, axis=0),
        kinds=np.empty(len(tokens), np.int8),
    )


@compiled
def from_place(said: Reading, start: int) -> Reading:
    forms, words, chances, kinds, nouns, verbs = said
    return Reading(forms[start:], words[start:], chances[start:], kinds[start:], nouns, verbs)


@compiled
def understand_all(
    mind: Mind,
    said: Reading,
    offsets: NDArray[np.int64],
    controls: Controls,
    starts: NDArray[np.int64],
    draws: NDArray[np.uint64],
) -> None:
    """`starts` says where each utterance begins among the tokens of `controls`."""
    for place in range(len(said.kinds)):
        said.kinds[place] = _draw(said.chances[place], uniform(draws))
    for utterance, start in enumerate(starts):
        length = offsets[utterance + 1] - offsets[utterance]
        seen = mind.srl.seen_share > 0 and uniform(draws) < mind.srl.seen_share
        first_role = controls.first_role[start : start + length if seen else start]
        understand(
            mind, from_place(said, offsets[utterance]), length, 1.0, first_role, controls.roles
        )


@compiled
def _draw(chances: Any, chance: float) -> int:
    nouns = chances[OTHER] + chances[NOUN]
    kind = (chance >= chances[OTHER]) + (chance >= nouns) + (chance >= nouns + chances[VERB])
    return kind if kind != CONJUNCTION or chances[CONJUNCTION] else OTHER
