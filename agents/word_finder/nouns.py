"""The hierarchy word learner on the nouns of a tagged transcript."""

from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import NOUN_KIND, Inventory
from ...environment.world.files import SeedLexicon, World
from ...environment.world.hierarchy import NO_CONCEPT, Hierarchy
from ..meanings.beliefs import Beliefs
from ..meanings.fillers import Fillers
from ..meanings.parameters import MeaningParameters
from ..meanings.search import Hints, Uses, noun_beliefs
from ..meanings.slot_constraints import NO_CATEGORY, SlotConstraints
from . import analogy, contexts
from .counting import count
from .slots import AGENT_SLOT, OBJECT_SLOT, OBLIQUE_SLOT, SLOTS, Memory

__all__ = ["Evidence", "MeaningParameters", "WordLearner"]

RELIABILITY = 0.1  # running speech is unparsed, and its slots are often filled wrongly
SLOT_NAMES = {AGENT_SLOT: "agent", OBJECT_SLOT: "object", OBLIQUE_SLOT: "oblique"}


class Evidence:
    """What one input could teach, indexed once and shared read-only by all its learners.

    `in_order` is for a learner that reads a whole transcript, and so can use the topic.
    """

    def __init__(
        self,
        inventory: Inventory,
        hierarchy: Hierarchy,
        seeds: SeedLexicon | World,
        parameters: MeaningParameters,
        *,
        in_order: bool = False,
    ) -> None:
        self.tables = SlotConstraints(hierarchy, seeds, inventory.lexemes, parameters.odd_fillers)
        self.contexts, self.tokens, self.nothing_heard = contexts.index(
            inventory, in_order=in_order
        )

        is_given = self.tables.given != NO_CONCEPT
        self.given_words = np.flatnonzero(is_given)
        self.nouns_to_learn = np.flatnonzero((inventory.kinds == NOUN_KIND) & ~is_given)
        self.given_categories = np.where(is_given, self.tables.category_of[self.tables.given], -1)
        is_pronoun = inventory.classes == WordClass.PRONOUN
        self.authority = np.where(is_pronoun, analogy.PRONOUN_TEACHER, 1.0)

        numbers = {name: number for number, name in enumerate(hierarchy.slots)}
        self.slot_of = np.array(
            [numbers.get(SLOT_NAMES.get(s, ""), -1) for s in range(SLOTS)], np.int8
        )
        self._verbs, slots = contexts.slot_entries(self.contexts)
        self._slots = self.slot_of[slots]

    def fillers(self, counts: contexts.Counts) -> Fillers:
        """A view of the slots' entries, which follows the counts as they change."""
        size = len(self._verbs)
        return Fillers(self._verbs, self._slots, self.contexts.words[:size], counts.entries[:size])


class WordLearner:
    def __init__(self, evidence: Evidence, parameters: MeaningParameters) -> None:
        self.evidence, self.parameters = evidence, parameters
        lexemes = len(evidence.tables.given)
        self._known = np.zeros(lexemes, np.bool_)
        self._counts = counts = deepcopy(evidence.nothing_heard)
        self._beliefs = Beliefs(
            evidence.tables,
            parameters,
            evidence.fillers(counts),
            Uses(counts.verb_uses, reliability=RELIABILITY),
        )
        self._channels = contexts.channels_used(parameters)
        self._verbs_are_current = True

    def revise(self, known: NDArray[np.bool_], memory: Memory) -> None:
        evidence, parameters, beliefs = self.evidence, self.parameters, self._beliefs
        self._known, self._verbs_are_current = known.copy(), False
        count(evidence.contexts, evidence.tokens, self._counts, memory, parameters.roles_fill_slots)
        beliefs.give(evidence.given_words[known[evidence.given_words]])
        if parameters.several_unknowns and not parameters.analogy:
            self.beliefs.trust_verbs()  # analogy would count the same fillers again
        nouns = evidence.nouns_to_learn[known[evidence.nouns_to_learn]]
        beliefs.revise_nouns(nouns, self._analogies(nouns))
        self._verbs_are_current = False

    @property
    def beliefs(self) -> Beliefs:
        """Verbs are judged only when asked for, which changes nothing that is learned later."""
        if not self._verbs_are_current:
            unknown = self._known & (self.evidence.tables.given == NO_CONCEPT)
            self._beliefs.revise_verbs(np.flatnonzero(unknown & (self._counts.verb_uses > 0)))
            self._verbs_are_current = True
        return self._beliefs

    def _analogies(self, nouns: NDArray[np.int64]) -> Hints:
        tables = self.evidence.tables
        hints, _ = analogy.analogies(
            self.evidence.contexts,
            self._counts.entries,
            self._known,
            self._channels,
            self._teachers,
            nouns,
            len(tables.categories),
        )
        placed = hints.scores.any(axis=1)
        beliefs = noun_beliefs(tables, hints)[placed]
        lean = analogy.lean(beliefs, tables.category_animacy, self.parameters.animate_share)
        hints.scores[:] += np.outer(placed * hints.scale, lean)
        return hints

    def _teachers(
        self, sizes: NDArray[np.float32]
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Each noun's category at the last revision, and how surely it teaches that."""
        evidence, beliefs = self.evidence, self._beliefs
        categories = np.maximum(evidence.given_categories, 0)
        certainty = (self._known & (evidence.given_categories != NO_CATEGORY)).astype(np.float64)
        if self.parameters.several_unknowns:
            categories[beliefs.nouns] = best = beliefs.noun_beliefs.argmax(axis=1)
            belief = beliefs.noun_beliefs[np.arange(len(best)), best]
            certainty[beliefs.nouns] = analogy.inferred_certainty(belief, sizes[beliefs.nouns])
        return categories, certainty * evidence.authority
