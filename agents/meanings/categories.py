"""The kinds of thing and of action that a child can tell apart: those that its seed words name."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...environment.world.files import SeedLexicon
from ...environment.world.hierarchy import Hierarchy
from ...errors import ChildsimError
from ..memory import NONE, entry_type
from .slot_constraints import NO_CATEGORY, NO_CONSTRAINT, SlotConstraints

PRONOUN_HEIGHT = 2  # "you" means people, which stands two levels above "mommy"
SLOT_NAMES = ("agent", "object", "oblique")  # of the hierarchy, for each role in turn


class Categories:
    def __init__(self, hierarchy: Hierarchy, seeds: SeedLexicon, odd_fillers: float) -> None:
        self.hierarchy = hierarchy
        self.tables = tables = SlotConstraints(hierarchy, seeds, {}, odd_fillers)
        self.seeded = np.setdiff1d(tables.category_of[list(seeds.nouns.values())], NO_CATEGORY)
        if not len(self.seeded):
            raise ChildsimError("The seed nouns must name things of at least one category.")
        self.concepts = tables.categories[self.seeded]
        self.entry_type = entry_type(len(self))
        self.room = room = self.entry_type["belief"].shape[0]
        self.animacy = np.zeros(room)
        self.animacy[: len(self)] = hierarchy.animacy[self.concepts]

        # Each category's size in the hierarchy, against the others of its animacy: so the child is
        # not told what share of things is animate.
        sizes, animacy = np.log(tables.prior[self.seeded]), self.animacy[: len(self)]
        self.log_sizes = sizes - [sizes[animacy == own].mean() for own in animacy]

        # How much likelier each category is under each slot constraint. The last row is for none.
        self.tightness = np.ones((len(tables.constraints) + 1, room))
        self.tightness[:-1, : len(self)] = np.exp(tables.category_tightness[:, self.seeded])
        self.slots = [
            hierarchy.slots.index(name) if name in hierarchy.slots else None for name in SLOT_NAMES
        ]
        self.action_classes = hierarchy.action_classes()
        self.class_of_action = hierarchy.under(tables.actions, self.action_classes).argmax(axis=1)

        # Each kind of filler's row of the paper's tightness: the categories, then the pronouns.
        self.filler_rows = np.zeros((room + 2, len(tables.tightness)), np.float32)
        self.filler_rows[np.arange(len(self)), tables.row_of_concept[self.concepts]] = 1
        for row, sign in enumerate((1, -1), room):
            if (hierarchy.animacy == sign).any():
                self.filler_rows[
                    row, tables.row_of_concept[(hierarchy.animacy == sign).argmax()]
                ] = 1

    def __len__(self) -> int:
        return len(self.concepts)

    def spread(self, concept: int) -> Any:
        """A concept as a belief: the categories under it, or else the one that holds it."""
        belief, one = np.zeros(self.room, np.float32), np.array([concept])
        under = self.hierarchy.under(self.concepts, one)[:, 0]
        holding = np.flatnonzero(self.hierarchy.under(one, self.concepts)[0])
        belief[np.flatnonzero(under) if under.any() else holding[-1:]] = 1
        return belief / max(belief.sum(), 1)

    def new_entries(self, concepts: Sequence[int]) -> NDArray[np.void]:
        """For words that have not been heard, each with its given meaning or NONE."""
        entries = np.zeros(len(concepts), self.entry_type)
        entries["rank"] = entries["concept"] = entries["last_nouns"] = entries["constraints"] = NONE
        entries["analogy"] = 1
        for number in np.flatnonzero(np.array(concepts) != NONE).tolist():
            self._give(entries[number], concepts[number])
        return entries

    def _give(self, entry: Any, concept: int) -> None:
        entry["concept"] = concept
        if self.hierarchy.is_action[concept]:
            shared = self.tables.shared_constraints([concept])
            entry["constraints"] = [NO_CONSTRAINT if s is None else shared[s] for s in self.slots]
        else:
            animacy = self.hierarchy.animacy[concept]
            entry["is_seed_noun"], entry["belief"] = True, self.spread(concept)
            entry["is_pronoun"] = self.hierarchy.heights[concept] >= PRONOUN_HEIGHT
            entry["animate"], entry["inanimate"] = animacy > 0, animacy < 0
