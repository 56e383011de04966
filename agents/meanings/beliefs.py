"""What the paper's learner believes about its words."""

from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from ...environment.world.hierarchy import NO_CONCEPT
from . import search
from .fillers import Fillers, worths
from .parameters import MeaningParameters
from .senses import Hypothesis, senses, verb_hypotheses
from .slot_constraints import NO_CONSTRAINT, SlotConstraints


class Beliefs:
    """Hypotheses about the unknown words among `fillers`."""

    def __init__(
        self,
        tables: SlotConstraints,
        parameters: MeaningParameters,
        fillers: Fillers,
        uses: search.Uses,
    ) -> None:
        self.tables, self.parameters = tables, parameters
        self.fillers, self.uses = fillers, uses
        self.meanings = np.full(len(tables.given), NO_CONCEPT, np.int32)
        self.constraint_of = np.full(tables.given_constraints.shape, NO_CONSTRAINT)
        self.revise_nouns(np.zeros(0, np.int64))
        self.revise_verbs(np.zeros(0, np.int64))

    def give(self, words: NDArray[np.int64]) -> None:
        """From now on these words have their given meanings."""
        self.meanings[words] = self.tables.given[words]
        self.constraint_of[words] = self.tables.given_constraints[words]

    def settle(self, nouns: NDArray[np.int64], verbs: NDArray[np.int64]) -> None:
        """Unknown nouns and verbs inform each other, in rounds."""
        for later_round in range(self.parameters.passes if self.parameters.several_unknowns else 1):
            if later_round:
                self.trust_verbs()
            self.revise_nouns(nouns)
            self.revise_verbs(verbs)

    def revise_nouns(self, nouns: NDArray[np.int64]) -> None:
        tables, scores = self.tables, np.zeros((len(nouns), len(self.tables.prior)))
        search.constrain(tables, self.fillers, nouns, self.constraint_of, scores)
        self.nouns, self.noun_beliefs = nouns, search.softmax(scores + np.log(tables.prior))
        concepts = search.most_general_concepts(tables, self.noun_beliefs)
        self.meanings[nouns] = np.where(scores.any(axis=1), concepts, NO_CONCEPT)

    def revise_verbs(self, verbs: NDArray[np.int64]) -> None:
        self.meanings[verbs] = NO_CONCEPT
        tally, filled = search.tally(self.tables, self.fillers, verbs, self._rows(verbs))
        tally = search.at_most(tally, self.parameters.most_fillers)
        heard = tally.any(axis=(1, 2)) | (self.parameters.frames & filled.any(axis=1))
        self.verbs = verbs[heard]
        self._verb_scores = search.score_verbs(
            self.tables,
            self.parameters,
            self.uses,
            self.verbs,
            tally[heard],
            filled[heard],
            np.zeros((len(self.verbs), len(self.tables.actions))),
        )
        self.meanings[self.verbs] = search.covering_concepts(self.tables, self._verb_scores.total)

    def filler_fit(self, verb: int) -> NDArray[np.float64]:
        """How tightly each action fits the given words that have filled this verb's slots."""
        tally, _ = search.tally(
            self.tables, self.fillers.of(verb), np.array([verb]), self.tables.given_rows
        )
        tally = search.at_most(tally, self.parameters.most_fillers)
        return search.tightness(self.tables, tally, np.ones((1, 1)))[0]

    def trust_verbs(self) -> None:
        """Let the constraints that an inferred verb's best hypotheses share bear on its nouns."""
        for verb, scores in zip(self.verbs, self._verb_scores.total, strict=True):
            best = self.tables.actions[scores >= scores.max() - search.TIE]
            self.constraint_of[verb] = self.tables.shared_constraints(best.tolist())

    def hypotheses(self, word: int) -> list[Hypothesis]:
        """Best first, sense by sense."""
        if word in self.tables.senses and self.meanings[word] != NO_CONCEPT:
            given = self.tables.senses[word]
            return [Hypothesis(c, 1.0, sense) for sense, c in enumerate(given, 1)]
        if (place := _place(self.verbs, word)) is not None:
            scores = search.VerbScores(*(part[place] for part in self._verb_scores))
            uses, heard = self.uses.counts[word], partial(self._filler_concepts, word)
            return verb_hypotheses(self.tables, self.parameters, scores, uses, heard)
        if (place := _place(self.nouns, word)) is not None and self.meanings[word] != NO_CONCEPT:
            return self._noun_hypotheses(word, place)
        return []

    def probabilities(self, word: int) -> NDArray[np.float64]:
        """For each concept, the probability that an unknown word's meaning is at or under it."""
        tables = self.tables
        if (place := _place(self.verbs, word)) is not None:
            return search.probabilities_under(tables, self._verb_scores.total[place])
        if (place := _place(self.nouns, word)) is not None:
            return self.noun_beliefs[place] @ tables.share_under
        return np.zeros(len(tables.hierarchy))

    def _rows(self, verbs: NDArray[np.int64]) -> NDArray[np.int64]:
        """Each word's row of tightness as a filler. An unknown verb is at least some action."""
        tables = self.tables
        rows = np.where(self.meanings == NO_CONCEPT, NO_CONCEPT, tables.given_rows)
        if self.parameters.several_unknowns:
            rows = np.where(rows == NO_CONCEPT, tables.row_of_concept[self.meanings], rows)
            rows[verbs] = tables.row_of_concept[tables.hierarchy.is_action.argmax()]
        return rows

    def _noun_hypotheses(self, word: int, place: int) -> list[Hypothesis]:
        tables, beliefs = self.tables, self.noun_beliefs[place][None]
        if self.parameters.several_senses and (both := self._noun_senses(word)):
            split = search.softmax(np.array(both))
            one, other = search.most_general_concepts(tables, split)
            if tables.hierarchy.common_ancestor([one, other]) not in (one, other):
                beliefs = split
        concepts = search.most_general_concepts(tables, beliefs)
        return [
            Hypothesis(int(concept), float(belief @ tables.share_under[:, concept]), sense)
            for sense, (concept, belief) in enumerate(zip(concepts, beliefs, strict=True), 1)
        ]

    def _noun_senses(self, word: int) -> list[NDArray[np.float64]]:
        """The slots are shared out between the senses."""
        tables, fillers = self.tables, self.fillers
        own = self._entries_by_word[self._first_entry[word] : self._first_entry[word + 1]]
        constraints = self.constraint_of[fillers.verbs[own], fillers.slots[own]]
        usable = (constraints >= 0) & (fillers.slots[own] >= 0) & (fillers.counts[own] > 0)
        weights = worths(fillers.counts[own[usable]])
        fits = tables.category_tightness[constraints[usable]]
        return senses(fits, weights, np.log(tables.prior), self.parameters)

    @cached_property
    def _entries_by_word(self) -> NDArray[np.int64]:
        return np.argsort(self.fillers.words, kind="stable")

    @cached_property
    def _first_entry(self) -> NDArray[np.int64]:
        entries = np.bincount(self.fillers.words, minlength=len(self.meanings))
        return np.append(0, np.cumsum(entries))

    def _filler_concepts(self, verb: int) -> list[list[int]]:
        """For each slot, the different concepts that have filled it."""
        fillers = self.fillers.of(verb)
        concepts = self.meanings[fillers.words]
        heard = (fillers.counts > 0) & (concepts != NO_CONCEPT)
        return [
            np.unique(concepts[heard & (fillers.slots == slot)]).tolist()
            for slot in range(len(self.tables.hierarchy.slots))
        ]


def _place(words: NDArray[np.int64], word: int) -> int | None:
    place = int(np.searchsorted(words, word))
    return place if place < len(words) and words[place] == word else None
