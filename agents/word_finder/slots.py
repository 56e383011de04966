"""Which slot of which verb each noun of a transcript fills. Word order stands in for BabySRL."""

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import NOUN_KIND, VERB_KIND, Sentences
from ..compiled import compiled

NO_SLOT, AGENT_SLOT, OBJECT_SLOT, OBLIQUE_SLOT = range(4)
SLOTS = 4
SLOT_NAMES = {AGENT_SLOT: "agent", OBJECT_SLOT: "object", OBLIQUE_SLOT: "oblique"}
PREPOSITION = int(WordClass.PREPOSITION)


@compiled
def fill_by_word_order(
    speech: Sentences, kinds: NDArray[np.uint8], fillers: NDArray[np.int32]
) -> None:
    """The last noun before the first verb is its agent. A noun after a verb is its object or,
    once a preposition has come, its oblique. A noun's filler is its verb * SLOTS + its slot."""
    for utterance in range(len(speech.offsets) - 1):
        verb, noun, slot = -1, -1, OBJECT_SLOT
        for token in range(speech.offsets[utterance], speech.offsets[utterance + 1]):
            lexeme = speech.lexemes[token]
            if kinds[lexeme] == VERB_KIND:
                if verb < 0 <= noun:
                    fillers[noun] = lexeme * SLOTS + AGENT_SLOT
                verb, slot = lexeme, OBJECT_SLOT
            elif kinds[lexeme] == NOUN_KIND:
                noun = token
                if verb >= 0:
                    fillers[token] = verb * SLOTS + slot
            elif speech.classes[token] == PREPOSITION:
                slot = OBLIQUE_SLOT
