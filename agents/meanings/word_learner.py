"""The hierarchy word learner on running speech: the child's, and that of `childsim words`."""

from collections.abc import Sequence
from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import NOUN_KIND, Inventory, Sentences
from ...environment.world.files import SeedLexicon, World
from ...environment.world.hierarchy import NO_CONCEPT, Hierarchy
from . import analogy, contexts
from .beliefs import Beliefs
from .counting import count
from .fillers import Fillers
from .memory import AGENT_SLOT, NO_SLOT, OBJECT_SLOT, OBLIQUE_SLOT, SLOTS, Memory
from .parameters import MeaningParameters
from .search import Hints, Uses, noun_beliefs
from .slot_constraints import NO_CATEGORY, SlotConstraints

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
        self.animacy_of = np.append(hierarchy.animacy, np.int8(0))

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
        self.animacy = np.zeros(lexemes, np.int8)  # as taught to BabySRL
        self._known = np.zeros(lexemes, np.bool_)
        self._counts = counts = deepcopy(evidence.nothing_heard)
        self._beliefs = Beliefs(
            evidence.tables,
            parameters,
            evidence.fillers(counts),
            Uses(counts.verb_uses, reliability=RELIABILITY),
        )
        self._lesson = analogy.Lesson(np.zeros(lexemes, np.int64), np.zeros(lexemes, np.float32))
        self._channels = contexts.channels_used(parameters)
        self._verbs_are_current = True

    def revise(self, known: NDArray[np.bool_], memory: Memory) -> None:
        evidence, parameters, beliefs = self.evidence, self.parameters, self._beliefs
        self._known, self._verbs_are_current = known.copy(), False
        count(evidence.contexts, evidence.tokens, self._counts, memory, parameters.roles_fill_slots)
        beliefs.fillers = evidence.fillers(self._counts)  # a copied learner has lost the view
        beliefs.give(evidence.given_words[known[evidence.given_words]])
        if parameters.several_unknowns and not parameters.analogy:
            self.beliefs.trust_verbs()  # analogy would count the same fillers again
        nouns = evidence.nouns_to_learn[known[evidence.nouns_to_learn]]
        beliefs.revise_nouns(nouns, self._analogies(nouns))
        self._verbs_are_current = False

        self.animacy = evidence.animacy_of[beliefs.meanings]
        if not parameters.animacy_teaches_roles:
            self.animacy[nouns] = 0

    @property
    def beliefs(self) -> Beliefs:
        """Verbs are judged only when asked for, which changes nothing that is learned later."""
        if not self._verbs_are_current:
            unknown = self._known & (self.evidence.tables.given == NO_CONCEPT)
            self._beliefs.revise_verbs(np.flatnonzero(unknown & (self._counts.verb_uses > 0)))
            self._verbs_are_current = True
        return self._beliefs

    @property
    def meanings(self) -> NDArray[np.int32]:
        """Each lexeme's best concept, or the nearest ancestor of those that tie, or -1."""
        return self.beliefs.meanings.copy()

    @property
    def noun_meanings(self) -> NDArray[np.int32]:
        """As `meanings`, with -1 for inferred verbs, which saves judging them."""
        meanings = self._beliefs.meanings.copy()
        meanings[self._beliefs.verbs] = NO_CONCEPT
        return meanings

    def infer_noun(
        self,
        sentences: Sentences,
        tokens: Sequence[int],
        fillers: NDArray[np.int32],
        known: NDArray[np.bool_],
    ) -> NDArray[np.float64]:
        """For each concept, the probability that the novel noun at `tokens` is at or under it."""
        evidence, tables = self.evidence, self.evidence.tables
        positions = np.array(tokens, np.int64)
        filled = fillers[positions] * self.parameters.roles_fill_slots
        filled = filled[(filled % SLOTS != NO_SLOT) & known[filled // SLOTS]]
        found = contexts.of_novel_noun(evidence.contexts, sentences, positions, filled)
        taught, scores = np.zeros((2, len(tables.categories)))
        size = analogy.compare_novel(
            evidence.contexts,
            self._counts.entries,
            known,
            self._channels,
            self._lesson,
            found,
            taught,
            scores,
        )
        scores *= analogy.SHARPNESS
        for filler in filled.tolist():
            slot = evidence.slot_of[filler % SLOTS]
            constraint = self._beliefs.constraint_of[filler // SLOTS, slot]
            if slot >= 0 and constraint >= 0:
                scores += tables.category_tightness[constraint]
        return noun_beliefs(tables, Hints(scores[None], np.array([size])))[0] @ tables.share_under

    def _analogies(self, nouns: NDArray[np.int64]) -> Hints:
        tables = self.evidence.tables
        hints, self._lesson = analogy.analogies(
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
