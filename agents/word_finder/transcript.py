"""The word learner alone on a whole transcript, with word order standing in for BabySRL."""

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import NOUN_KIND, VERB_KIND, Inventory, Sentences
from ..compiled import compiled
from ..meanings.beliefs import Beliefs
from ..meanings.slot_constraints import SlotConstraints
from .analogy import analogies
from .contexts import channels_used, index_verbs
from .nouns import Evidence, MeaningParameters, WordLearner
from .slots import AGENT_SLOT, OBJECT_SLOT, OBLIQUE_SLOT, SLOTS, empty_memory

REVISIONS = 3
VERB_ANALOGY = 0.2  # against that of nouns; fitted with the constants of `analogy`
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
    beliefs = learner.beliefs
    if parameters.analogy:
        verbs = np.flatnonzero((inventory.kinds == VERB_KIND) & (evidence.tables.given < 0))
        fillers = memory.fillers * np.int32(parameters.roles_fill_slots)
        beliefs.revise_verbs(
            verbs, _verb_analogies(inventory, evidence.tables, parameters, fillers, verbs)
        )
    return beliefs


def _verb_analogies(
    inventory: Inventory,
    tables: SlotConstraints,
    parameters: MeaningParameters,
    fillers: NDArray[np.int32],
    verbs: NDArray[np.int64],
) -> NDArray[np.float64]:
    """The given verbs teach the families of actions: those that share a parent."""
    hierarchy = tables.hierarchy
    family = np.where(hierarchy.heights == 0, hierarchy.parents, np.arange(len(hierarchy)))
    families, family_of = np.unique(family * hierarchy.is_action, return_inverse=True)
    teaches = (inventory.kinds == VERB_KIND) & (tables.given >= 0)
    hints, _ = analogies(
        *index_verbs(inventory, fillers),
        np.ones(len(inventory), np.bool_),
        channels_used(parameters),
        lambda _: (family_of[tables.given], teaches.astype(float)),
        verbs,
        len(families),
    )
    return (VERB_ANALOGY * hints.scores / hints.scale[:, None])[:, family_of[tables.actions]]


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
