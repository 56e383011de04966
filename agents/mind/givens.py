"""All that a child is given. Whatever is not here, it learns from the word forms that it hears.

1. Speech cut into utterances and word forms, and the forms' order of frequency.
2. A split of each form into stem and ending, made from the forms and their rates.
3. The concept hierarchy, with its slot constraints and what in it is animate.
4. The class and meaning of the seed words. One that means a whole category is a pronoun.
5. That animate things act.
6. In labelled controls only: tags (`lexicon.classes=tags`) and true roles (`roles.scene_share`).

In the lab, a word that it knows brings what it names: see `environment.experiments.reference`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...environment.heard import Heard, pieces
from ...environment.world.files import SeedLexicon
from ...environment.world.hierarchy import Hierarchy
from ...randomness import keys
from ..lexicon.contexts import InContext, in_context
from ..meanings.categories import Categories
from ..memory import FORM, NONE, NOUN, OTHER, VERB

RAREST = np.iinfo(np.int32).max


class Controls(NamedTuple):
    """Annotation of the input's tokens. Each array is empty outside its labelled control."""

    tags: NDArray[np.uint8] = np.zeros(0, np.uint8)
    first_role: NDArray[np.int32] = np.zeros(0, np.int32)  # for a verb, into `roles`; else NONE
    roles: NDArray[np.uint8] = np.zeros(0, np.uint8)  # for each word of that verb's utterance


class Givens:
    """Shared by all the children of a run, and changed by none."""

    def __init__(
        self, heard: Heard, hierarchy: Hierarchy, seeds: SeedLexicon, odd_fillers: float
    ) -> None:
        self.heard, self.stems = heard, heard.stems
        self._endings = {ending: n for n, ending in enumerate(("", *self.stems.endings))}
        self.seeds = {
            self.stems.stem(pieces(word)[0]): concept
            for word, concept in {**seeds.verbs, **seeds.nouns}.items()
        }
        stems = pd.Series([self.stems.stem(form) for form in heard.forms], dtype=object)
        rates = pd.Series(heard.rates).groupby(stems).sum()
        commonest_first = rates.sort_values(ascending=False, kind="stable").index
        self.words: tuple[str, ...] = (*commonest_first, "")
        self.numbers = {word: number for number, word in enumerate(commonest_first)}
        self.keys = keys(self.words)
        self.categories = Categories(hierarchy, seeds, odd_fillers)

        # The last entry, and a last form for each ending, stand for a probe's unheard words.
        self.entries = self.new_entries(self.words)
        self.entries["rank"][:-1] = np.arange(len(self.numbers))
        self.forms = self.new_forms([*heard.forms, *[""] * self.endings])
        own, unheard = self.forms[: len(heard)], self.forms[len(heard) :]
        unheard["entry"], unheard["ending"] = len(self.numbers), np.arange(self.endings)
        own["entry"], own["rank"] = stems.map(self.numbers), np.arange(len(heard))
        own["given"] = self.seed_kinds()
        self.is_inflected = stems.to_numpy() != np.array(heard.forms, object)
        self._in_context: dict[tuple[int, bool], InContext] = {}

    def speech(self, common: int, tags: NDArray[np.uint8]) -> InContext:
        """The input. Only the latest is kept, so that a study stays flat in memory."""
        if (found := self._in_context.get(key := (common, bool(len(tags))))) is None:
            found = in_context(self.heard.utterances, self.forms, common, tags)
            self._in_context = {key: found}
        return found

    def row_of(self, form: str) -> int:
        return self.heard.numbers.get(
            form, len(self.heard) + self._endings[self.stems.ending(form)]
        )

    @property
    def endings(self) -> int:
        return len(self._endings)

    def new_forms(self, spelled: Sequence[str]) -> NDArray[np.void]:
        """Forms as they are before any hearing. The caller links them to their entries."""
        forms = np.zeros(len(spelled), FORM)
        forms["ending"] = [self._endings[self.stems.ending(form)] for form in spelled]
        forms["rank"] = RAREST
        return forms

    def new_entries(self, words: Sequence[str]) -> NDArray[np.void]:
        return self.categories.new_entries([self.seeds.get(word, NONE) for word in words])

    def seed_kinds(self) -> NDArray[np.int64]:
        """For each form of the input: NOUN or VERB if it is a seed's, and else OTHER."""
        given = np.where(self.entries["is_seed_noun"], NOUN, VERB)
        return np.where(self.entries["concept"] == NONE, OTHER, given)[
            self.forms["entry"][: len(self.heard)]
        ]
