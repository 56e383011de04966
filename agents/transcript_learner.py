"""The word learner alone on a whole transcript, with word order standing in for BabySRL."""

import numpy as np
from numpy.typing import NDArray

from ..corpora.corpus import WordClass
from ..environment.inventory import NOUN_KIND, VERB_KIND, Inventory, Sentences
from .beliefs import Beliefs
from .compiled import compiled
from .meanings import Evidence, MeaningParameters, WordLearner
from .memory import AGENT_SLOT, OBJECT_SLOT, OBLIQUE_SLOT, SLOTS, empty_memory

REVISIONS = 3
PREPOSITION = int(WordClass.PREPOSITION)


def read_transcript(
    inventory: Inventory, evidence: Evidence, parameters: MeaningParameters
) -> Beliefs:
    """Every word is taken as recognised, and every utterance as heard."""
    memory = empty_memory(inventory.speech)
    memory.heard[:] = True
    fill_by_word_order(inventory.speech, inventory.kinds, memory.fillers)
    learner = WordLearner(evidence, parameters)
    for _ in range(REVISIONS):
        learner.revise(np.ones(len(inventory), np.bool_), memory)
    return learner.beliefs


@compiled
def fill_by_word_order(
    speech: Sentences, kinds: NDArray[np.uint8], fillers: NDArray[np.int32]
) -> None:
    """The last noun before the first verb is its agent. A noun after a verb is its object or,
    once a preposition has come, its oblique."""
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
