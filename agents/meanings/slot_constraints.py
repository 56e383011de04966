"""What a hierarchy says about fillers, as tables: how tightly each fits each slot constraint."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ...environment.world.files import SeedLexicon, World
from ...environment.world.hierarchy import NO_CONCEPT, Hierarchy

NO_CONSTRAINT = NO_CATEGORY = -1
ELIMINATED = -1e6  # the logarithm of zero, kept finite so that violations can be counted
CATEGORY_HEIGHT = 2


class SlotConstraints:
    """The tables of one hierarchy and one given lexicon, for words numbered by lemma and kind.

    A filler's tightness is the log of how much likelier it is under a constraint than under
    none. A narrow constraint that it meets scores high; one that it breaks scores
    log(odd_fillers), which is elimination when that is zero.
    """

    def __init__(
        self,
        hierarchy: Hierarchy,
        lexicon: SeedLexicon | World,
        numbers: Mapping[tuple[str, str], int],
        odd_fillers: float,
    ) -> None:
        every_word = {
            (lemma, kind): senses if isinstance(senses, tuple) else (senses,)
            for kind, words in (("noun", lexicon.nouns), ("verb", lexicon.verbs))
            for lemma, senses in words.items()
        }
        given = {numbers[word]: senses for word, senses in every_word.items() if word in numbers}
        self.hierarchy, self.senses, self._odd = hierarchy, given, odd_fillers
        self._leaves_before = np.concatenate([[0], np.cumsum(hierarchy.heights == 0)])
        self.violation = float(self._log_lift(np.zeros(1))[0])
        self.given = np.full(max(numbers.values(), default=0) + 1, NO_CONCEPT, np.int32)
        self.given[list(given)] = [senses[0] for senses in given.values()]
        self._tabulate_constraints()
        self._tabulate_categories()
        self._tabulate_actions()
        named = np.unique([concept for senses in every_word.values() for concept in senses])
        self.named = hierarchy.under(named, self.actions).any(axis=0)

    def leaves(self, concepts: NDArray[np.integer]) -> NDArray[np.int64]:
        return self._leaves_before[self.hierarchy.ends[concepts]] - self._leaves_before[concepts]

    def shared_constraints(self, actions: Sequence[int]) -> list[int]:
        """For each slot, the constraint of these actions that covers all the others, if any."""
        shared = []
        for constraints in self.hierarchy.constraints[list(actions)].T:
            shared.append(self._number[self.hierarchy.common_ancestor(constraints.tolist())])
        return shared

    def _tabulate_constraints(self) -> None:
        hierarchy = self.hierarchy
        self.constraints = np.setdiff1d(hierarchy.constraints, NO_CONCEPT)
        self._number = np.full(len(hierarchy) + 1, NO_CONSTRAINT)
        self._number[self.constraints] = np.arange(len(self.constraints))

        # Concepts that fit every constraint alike share a row. So do such sets of senses.
        lifts = self._lifts(np.arange(len(hierarchy)))
        ambiguous = {word: senses for word, senses in self.senses.items() if len(senses) > 1}
        mixtures = [lifts[list(senses)].mean(axis=0) for senses in ambiguous.values()]
        distinct, rows = np.unique(np.vstack([lifts, *mixtures]), axis=0, return_inverse=True)
        unnamed = np.full(len(distinct), not hierarchy.closed_slots)  # for NO_CONSTRAINT
        self.tightness = self._log_lift(np.column_stack([distinct, unnamed]))
        self.row_of_concept = np.append(rows[: len(hierarchy)], NO_CONCEPT)
        self.given_rows = self.row_of_concept[self.given]
        self.given_rows[list(ambiguous)] = rows[len(hierarchy) :]

        self.given_constraints = np.full((len(self.given), len(hierarchy.slots)), NO_CONSTRAINT)
        for word, senses in self.senses.items():
            if hierarchy.is_action[senses[0]]:
                self.given_constraints[word] = self.shared_constraints(senses)

    def _tabulate_categories(self) -> None:
        """A noun is placed among the nodes that evidence can tell apart: those that a constraint
        names, that settle animacy, or that group groups. Each holds the leaves nearest to it."""
        hierarchy = self.hierarchy
        parents, everything = hierarchy.parents, np.arange(len(hierarchy))
        marked = (hierarchy.heights >= CATEGORY_HEIGHT) | (parents == NO_CONCEPT)
        marked |= hierarchy.animacy != hierarchy.animacy[parents]
        marked[self.constraints] = True
        nearest = everything.copy()
        for concept in np.flatnonzero(~marked):
            nearest[concept] = nearest[parents[concept]]

        leaves = np.flatnonzero((hierarchy.heights == 0) & ~hierarchy.is_action)
        self.categories, owners, sizes = np.unique(
            nearest[leaves], return_inverse=True, return_counts=True
        )
        self.prior = sizes / sizes.sum()
        self.category_animacy = hierarchy.animacy[self.categories]
        inside = hierarchy.under(self.categories, self.constraints).T
        lifts = inside / self._share(self.constraints)[:, None]
        self.category_tightness = self._log_lift(lifts)

        self.share_under = np.zeros((len(self.categories), len(hierarchy)))
        np.add.at(self.share_under, owners, hierarchy.under(leaves, everything))
        self.share_under /= sizes[:, None]
        spans_one = np.count_nonzero(self.share_under, axis=0) == 1
        self.category_of = np.where(spans_one, self.share_under.argmax(axis=0), NO_CATEGORY)

        # The nodes that a noun may be said to mean, deepest first, and the categories under each.
        self.nodes = np.flatnonzero(marked & ~hierarchy.is_action)[::-1].copy()
        self.node_spans = np.searchsorted(
            self.categories, np.column_stack([self.nodes, hierarchy.ends[self.nodes]])
        )

    def _tabulate_actions(self) -> None:
        """An action whose child constrains nothing more is never the most specific hypothesis."""
        hierarchy = self.hierarchy
        parents = hierarchy.parents
        profiles = np.hstack([hierarchy.constraints, hierarchy.required])
        like_parent = (profiles == profiles[parents]).all(axis=1) & (parents != NO_CONCEPT)
        self.actions = np.setdiff1d(np.flatnonzero(hierarchy.is_action), parents[like_parent])
        self.action_constraints = self._number[hierarchy.constraints[self.actions]].T
        self.required = hierarchy.required[self.actions].T

    def _lifts(self, fillers: NDArray[np.integer]) -> NDArray[np.float64]:
        """A filler vaguer than a constraint ("it") meets it, and no more tightly than itself."""
        under = self.hierarchy.under
        meets = under(fillers, self.constraints) | under(self.constraints, fillers).T
        return meets / np.maximum(self._share(fillers)[:, None], self._share(self.constraints))

    def _share(self, concepts: NDArray[np.integer]) -> NDArray[np.float64]:
        """Of all things, or of all actions."""
        is_action = self.hierarchy.is_action
        totals = np.bincount(is_action[self.hierarchy.heights == 0], minlength=2)
        return np.minimum(self.leaves(concepts) / totals[is_action[concepts].astype(int)], 1)

    def _log_lift(self, lifts: NDArray[np.float64]) -> NDArray[np.float64]:
        lifts = (1 - self._odd) * lifts + self._odd
        return np.log(lifts, out=np.full(lifts.shape, ELIMINATED), where=lifts > 0)
