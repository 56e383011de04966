"""The word learner alone on a tagged transcript, as `childsim words` runs it.

It recognises every word, and word order stands in for BabySRL. That is too rough a guide to who
acts, so it fills the slots and says nothing of animacy.
"""

from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import KINDS, Inventory
from ...environment.world.files import SeedLexicon, World
from ...kernels import compiled
from ..memory import AGENT, NEITHER, NONE, NOUN, OTHER, PATIENT, VERB
from . import search
from .analogy import TOPIC, new_neighbours, note_neighbours, note_topics
from .beliefs import Beliefs
from .categories import SLOT_NAMES, Categories
from .entries import Slots, new_slots, note_filler
from .fillers import Fillers
from .nouns import noun_hypotheses, revise_nouns
from .parameters import MeaningParameters
from .senses import Hypothesis
from .slot_constraints import SlotConstraints
from .verbs import Verbs

PREPOSITION = int(WordClass.PREPOSITION)


class Learned(Protocol):
    def hypotheses(self, word: int) -> list[Hypothesis]: ...

    def probabilities(self, word: int) -> NDArray[np.float64]:
        """For each concept, the probability that the word's meaning is at or under it."""


def read_transcript(inventory: Inventory, world: World, parameters: MeaningParameters) -> Learned:
    """With no analogy it is the paper's learner, and otherwise the child's."""
    verbs, slots = np.full((2, len(inventory.speech.lexemes)), NONE)
    if parameters.roles_fill_slots:
        _fill_by_word_order(inventory.speech, inventory.kinds, verbs, slots)
    learner = _AsAChild if parameters.analogy else _as_in_the_paper
    return learner(inventory, world, verbs, slots, parameters)


class _AsAChild:
    def __init__(
        self,
        inventory: Inventory,
        world: World,
        verbs: Any,
        slots: Any,
        parameters: MeaningParameters,
    ) -> None:
        senses = {"noun": world.nouns, "verb": world.verbs, "other": {}}
        seeds = SeedLexicon(*({w: own[0] for w, own in senses[k].items()} for k in KINDS[NOUN:]))
        self.categories = categories = Categories(world.hierarchy, seeds, parameters.odd_fillers)
        order = np.argsort(-inventory.frequencies, kind="stable")
        self.rows, kinds = np.argsort(order).astype(np.int32), inventory.kinds[order]
        given = (
            senses[KINDS[kind]].get(inventory.lemmas[x], [NONE])
            for x, kind in zip(order, kinds, strict=True)
        )
        self.entries = entries = categories.new_entries([own[0] for own in given])
        entries["known"], entries["hearings"] = 1, inventory.frequencies[order]
        entries["as_noun"], entries["uses"] = (
            entries["hearings"] * (kinds == k) for k in (NOUN, VERB)
        )
        entries["is_pronoun"] = inventory.classes[order] == WordClass.PRONOUN

        words, neighbours = (
            self.rows[inventory.speech.lexemes],
            new_neighbours(len(order), parameters, TOPIC + 1),
        )
        is_noted = kinds[words] != OTHER
        note_neighbours(neighbours, inventory.speech.offsets, words, is_noted, parameters.window)
        note_topics(neighbours, words, parameters.topic_window)
        tables = new_slots(categories, parameters)
        for _ in range(parameters.passes):
            revise_nouns(entries, neighbours, tables, categories, parameters)
            for tally in (
                "slots_filled",
                "slot_fit",
                "filled",
                "fillers",
                "pronoun_fillers",
            ):
                entries[tally] = 0
            _fill(tables, entries, words, verbs, slots)
        revise_nouns(entries, neighbours, tables, categories, parameters)
        unknown = np.flatnonzero((kinds == VERB) & (entries["concept"] == NONE))
        self.verbs = Verbs(entries, neighbours, unknown, categories, parameters)
        self._places = search.places(unknown, len(entries))

    def hypotheses(self, word: int) -> list[Hypothesis]:
        if (place := self._places[self.rows[word]]) != NONE:
            return self.verbs.hypotheses(place)
        beliefs = self._beliefs(word)
        return (
            noun_hypotheses(beliefs, self.categories, self.verbs.parameters)
            if beliefs.any()
            else []
        )

    def probabilities(self, word: int) -> NDArray[np.float64]:
        tables = self.categories.tables
        if (place := self._places[self.rows[word]]) == NONE:
            return self._beliefs(word) @ tables.share_under[self.categories.seeded]
        return search.probabilities_under(tables, self.verbs.scores.total[place])

    def _beliefs(self, word: int) -> NDArray[np.float64]:
        """Zero where there is no evidence."""
        own = self.entries["belief"][self.rows[word], : len(self.categories)].astype(float)
        return own * (np.ptp(own) > search.TIE)


def _as_in_the_paper(
    inventory: Inventory, world: World, verbs: Any, slots: Any, parameters: MeaningParameters
) -> Beliefs:
    tables = SlotConstraints(world.hierarchy, world, inventory.lexemes, parameters.odd_fillers)
    lexemes, kinds, named = inventory.speech.lexemes, inventory.kinds, world.hierarchy.slots
    numbers = np.array([named.index(name) if name in named else NONE for name in SLOT_NAMES])
    heard = pd.DataFrame({"verb": lexemes[verbs], "slot": numbers[slots], "word": lexemes})
    counts = heard[verbs != NONE].value_counts().sort_index().reset_index()
    types = (np.int32, np.int8, np.int32, np.int32)
    fillers = Fillers(
        *(counts[name].to_numpy(own, copy=True) for name, own in zip(counts, types, strict=True))
    )
    uses = (inventory.frequencies * (kinds == VERB)).astype(np.int32)
    beliefs = Beliefs(
        tables, parameters, fillers, search.Uses(uses, reliability=parameters.verb_reliability)
    )
    beliefs.give(np.flatnonzero(tables.given != NONE))
    beliefs.settle(*(np.flatnonzero((kinds == k) & (tables.given == NONE)) for k in (NOUN, VERB)))
    return beliefs


@compiled
def _fill_by_word_order(speech: Any, kinds: Any, verbs: Any, slots: Any) -> None:
    """For each noun, the place of its verb and its slot. The last noun before the first verb is
    its agent. A noun after a verb is its object or, once a preposition has come, its oblique."""
    for utterance in range(len(speech.offsets) - 1):
        verb, noun, slot = NONE, NONE, PATIENT
        for token in range(speech.offsets[utterance], speech.offsets[utterance + 1]):
            if kinds[speech.lexemes[token]] == VERB:
                if verb == NONE and noun != NONE:
                    verbs[noun], slots[noun] = token, AGENT
                verb, slot = token, PATIENT
            elif kinds[speech.lexemes[token]] == NOUN:
                noun, verbs[token], slots[token] = token, verb, slot
            elif speech.classes[token] == PREPOSITION:
                slot = NEITHER


@compiled
def _fill(tables: Slots, entries: Any, words: Any, verbs: Any, slots: Any) -> None:
    for token in range(len(words)):
        if verbs[token] != NONE:
            verb, noun = entries[words[verbs[token]]], entries[words[token]]
            verb.filled[slots[token]] += 1
            note_filler(tables, verb, slots[token], noun, 1.0)
