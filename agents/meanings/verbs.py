"""Verbs are placed among the actions: by the paper's tightness, and by their company."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..memory import NONE
from . import search
from .analogy import Table, likeness, profiles
from .categories import Categories
from .parameters import MeaningParameters
from .senses import Hypothesis, verb_hypotheses

SUBCONCEPT_FILLERS = 8
NARROW, MANY_MISFITS = 0.6, 0.2  # shares of the fillers


class Verbs:
    """What the entries of these verbs imply, at the moment that it is asked."""

    def __init__(
        self,
        entries: NDArray[np.void],
        neighbours: Table,
        verbs: NDArray[np.int64],
        categories: Categories,
        parameters: MeaningParameters,
    ) -> None:
        self.verbs, self.categories, self.parameters = verbs, categories, parameters
        self._entries, self._neighbours = entries.take(verbs), neighbours
        self._seeds = np.flatnonzero((entries["concept"] != NONE) & ~entries["is_seed_noun"])
        self._seed_concepts = entries["concept"][self._seeds]

    @cached_property
    def scores(self) -> search.VerbScores:
        entries, categories = self._entries, self.categories
        tables, slots = categories.tables, len(categories.hierarchy.slots)
        heard = np.concatenate([entries["fillers"], entries["pronoun_fillers"]], axis=2)
        tally = np.zeros((len(entries), slots, len(tables.tightness)))
        filled = np.zeros((len(entries), slots))
        for role, slot in enumerate(categories.slots):
            if slot is not None:
                tally[:, slot] = heard[:, role] @ categories.filler_rows
                filled[:, slot] = entries["filled"][:, role]
        uses = np.maximum(entries["uses"], 1)
        reliability = self.parameters.verb_reliability
        return search.score_verbs(
            tables,
            self.parameters.model_copy(update={"mutual_exclusivity": False}),
            search.Uses(np.ceil(uses).astype(np.int32), reliability=reliability),
            np.arange(len(entries)),
            search.at_most(tally, self.parameters.most_fillers),
            filled,
            self._by_company()[:, categories.class_of_action],
        )

    @cached_property
    def beliefs(self) -> NDArray[np.float64]:
        """For each verb, its probability of each class of action."""
        classes = np.arange(len(self.categories.action_classes))
        return search.softmax(self.scores.total) @ (
            self.categories.class_of_action[:, None] == classes
        )

    def best(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Within each verb's likeliest class, its best action, or the ancestor of those that tie;
        and the probability of that class."""
        inside = self.categories.class_of_action == self.beliefs.argmax(axis=1)[:, None]
        scores = np.where(inside, self.scores.total, -np.inf)
        return search.covering_concepts(self.categories.tables, scores), self.beliefs.max(axis=1)

    def refinements(self) -> dict[int, list[Hypothesis]]:
        """The best of each sense, for verbs with two senses or with a new subconcept."""
        if not len(self.verbs):
            return {}
        tables, (total, _, tally) = self.categories.tables, self.scores
        wanted = tables.action_constraints[:, total.argmax(axis=1)].T
        misfits = (tally * (tables.tightness.T[wanted] < 0)).sum(axis=(1, 2))
        fillers = self._entries["fillers"]
        narrow = (fillers.max(axis=2) > NARROW * fillers.sum(axis=2) + 1).any(axis=1)
        mixed = misfits > MANY_MISFITS * tally.sum(axis=(1, 2))
        places = np.flatnonzero(narrow | mixed).tolist()
        tried = {int(self.verbs[place]): self.hypotheses(place, most=1) for place in places}
        return {v: found for v, found in tried.items() if found[0].narrowed or found[-1].sense > 1}

    def hypotheses(self, place: int, most: int | None = None) -> list[Hypothesis]:
        """Sense by sense, each action near enough to the best, with any new subconcept."""
        entry, categories = self._entries[place], self.categories
        heard: list[list[int]] = [[] for _ in categories.hierarchy.slots]
        for role, slot in enumerate(categories.slots):
            fillers = entry["fillers"][role, : len(categories)]
            if slot is not None:
                # A category stands as often as it would among so many fillers, so strays drop out.
                counts = fillers / max(fillers.sum() / SUBCONCEPT_FILLERS, 1)
                heard[slot] = np.repeat(categories.concepts, counts.astype(int)).tolist()
        total, base, tally = (part[place] for part in self.scores)
        scores = search.VerbScores(total, base, tally / max(self.parameters.verb_reliability, 1e-9))
        return verb_hypotheses(
            categories.tables, self.parameters, scores, int(entry["uses"]), lambda: heard, most
        )

    def _by_company(self) -> NDArray[np.float64]:
        """Log odds for any one action of each class, from the seed verbs with like neighbours."""
        categories, parameters = self.categories, self.parameters
        sizes = np.bincount(categories.class_of_action, minlength=len(categories.action_classes))
        odds = np.tile((parameters.size_prior - 1) * np.log(sizes.clip(1)), (len(self.verbs), 1))
        profiled = np.union1d(self.verbs, self._seeds)
        profiled = profiled[profiled < len(self._neighbours)]
        if parameters.analogy and parameters.neighbours:
            members = np.zeros((len(profiled), len(sizes)), np.float32)
            under = categories.hierarchy.under(self._seed_concepts, categories.action_classes)
            members[np.isin(profiled, self._seeds)] = under[self._seeds < len(self._neighbours)]
            table, weight = profiles(self._neighbours, profiled, parameters)
            cosines = likeness(table, members) * weight[:, None]
            own = self.verbs < len(self._neighbours)
            odds[own] += parameters.verb_sharpness * cosines[np.isin(profiled, self.verbs)]
        return odds
