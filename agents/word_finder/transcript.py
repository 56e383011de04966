"""The word learner alone on a whole tagged transcript, all of whose words it recognises."""

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import NOUN_KIND, VERB_KIND, Inventory
from ...environment.world.hierarchy import NO_CONCEPT
from ..meanings.beliefs import Beliefs
from ..meanings.fillers import Fillers
from ..meanings.parameters import MeaningParameters
from ..meanings.search import Hints, Uses, noun_beliefs
from ..meanings.slot_constraints import NO_CATEGORY, SlotConstraints
from .analogy import Analogy, base_rate_correction
from .contexts import Contexts, noun_contexts, slot_entries, verb_contexts
from .slots import SLOT_NAMES, SLOTS, fill_by_word_order

REVISIONS = 3  # passes over the nouns, each of which builds on the last one's


def read_transcript(
    inventory: Inventory, tables: SlotConstraints, parameters: MeaningParameters, *, in_order: bool
) -> Beliefs:
    """The topic of nearby utterances is evidence only if they are `in_order`."""
    speech, kinds, is_given = inventory.speech, inventory.kinds, tables.given != NO_CONCEPT
    fillers = np.zeros(len(speech.lexemes), np.int32)
    if parameters.roles_fill_slots:
        fill_by_word_order(speech, kinds, fillers)
    contexts = noun_contexts(inventory, fillers, in_order=in_order)
    uses = np.bincount(speech.lexemes, minlength=len(inventory)) * (kinds == VERB_KIND)
    beliefs = Beliefs(
        tables,
        parameters,
        _fillers(contexts, tables),
        Uses(uses.astype(np.int32), reliability=parameters.slot_reliability),
    )
    beliefs.give(np.flatnonzero(is_given))

    nouns, verbs = (np.flatnonzero(words & ~is_given) for words in (kinds == NOUN_KIND, uses > 0))
    analogy = Analogy(contexts, len(inventory), parameters)
    for _ in range(REVISIONS):
        if parameters.several_unknowns and not parameters.analogy:
            beliefs.revise_verbs(verbs)
            beliefs.trust_verbs()  # analogy would count the same fillers again
        beliefs.revise_nouns(nouns, _noun_hints(analogy, inventory, beliefs, nouns))
    if parameters.analogy:
        analogy = Analogy(verb_contexts(inventory, fillers), len(inventory), parameters)
        beliefs.revise_verbs(verbs, _verb_hints(analogy, inventory, tables, verbs))
    else:
        beliefs.revise_verbs(verbs)
    return beliefs


def _fillers(contexts: Contexts, tables: SlotConstraints) -> Fillers:
    numbers = {name: number for number, name in enumerate(tables.hierarchy.slots)}
    slot_of = np.array([numbers.get(SLOT_NAMES.get(s, ""), -1) for s in range(SLOTS)], np.int8)
    verbs, slots = slot_entries(contexts)
    return Fillers(
        verbs, slot_of[slots], contexts.words[: len(verbs)], contexts.counts[: len(verbs)]
    )


def _noun_hints(
    analogy: Analogy, inventory: Inventory, beliefs: Beliefs, nouns: NDArray[np.int64]
) -> Hints:
    """The examples are the given nouns, and the others as they were placed at the last revision."""
    tables, parameters = beliefs.tables, beliefs.parameters
    given = np.where(tables.given != NO_CONCEPT, tables.category_of[tables.given], NO_CATEGORY)
    categories, certainty = np.maximum(given, 0), (given != NO_CATEGORY).astype(float)
    if parameters.several_unknowns:
        categories[beliefs.nouns] = beliefs.noun_beliefs.argmax(axis=1)
        belief = beliefs.noun_beliefs.max(axis=1)
        certainty[beliefs.nouns] = analogy.inferred_certainty(beliefs.nouns, belief)
    certainty[inventory.classes == WordClass.PRONOUN] *= parameters.pronoun_example

    hints = analogy.hints(nouns, categories, certainty, len(tables.categories))
    placed = hints.scores.any(axis=1)
    correction = base_rate_correction(
        noun_beliefs(tables, hints)[placed], tables.category_animacy, parameters
    )
    hints.scores[:] += np.outer(placed * hints.scale, correction)
    return hints


def _verb_hints(
    analogy: Analogy, inventory: Inventory, tables: SlotConstraints, verbs: NDArray[np.int64]
) -> NDArray[np.float64]:
    """The given verbs are examples of the families of actions: those that share a parent."""
    hierarchy = tables.hierarchy
    family = np.where(hierarchy.heights == 0, hierarchy.parents, np.arange(len(hierarchy)))
    families, family_of = np.unique(family * hierarchy.is_action, return_inverse=True)
    is_example = (inventory.kinds == VERB_KIND) & (tables.given != NO_CONCEPT)
    hints = analogy.hints(verbs, family_of[tables.given], is_example.astype(float), len(families))
    scores = analogy.parameters.verb_analogy * hints.scores / hints.scale[:, None]
    return scores[:, family_of[tables.actions]]
