"""The word learner on parsed sentences, one after another, as in Hastings et al. (1991)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...environment.world.files import World
from ...environment.world.hierarchy import NO_CONCEPT
from ..meanings import search
from ..meanings.beliefs import Beliefs, Hypothesis
from ..meanings.fillers import Fillers
from ..meanings.parameters import MeaningParameters
from ..meanings.slot_constraints import NO_CONSTRAINT, SlotConstraints
from .grammar import Parse

UNDERSTOOD = "agent"  # an order has an agent, though it names none


class SentenceLearner:
    """Learns the words of these sentences that the world's lexicon lacks."""

    def __init__(
        self, parses: Sequence[Parse], world: World, parameters: MeaningParameters
    ) -> None:
        self.parameters, self._slots = parameters, world.hierarchy.slots
        words = dict.fromkeys((w.lemma, w.kind) for parse in parses for w in parse.words)
        self.numbers = {word: number for number, word in enumerate(words)}
        self._tables = SlotConstraints(world.hierarchy, world, self.numbers, parameters.odd_fillers)
        self.unused = [parse for parse in parses if not self._can_use(parse)]
        parses = [parse for parse in parses if self._can_use(parse)]

        entries = sorted({entry for parse in parses for entry in self._entries(parse)})
        self._entry_numbers = {entry: number for number, entry in enumerate(entries)}
        verbs, slots, fillers = np.array(entries, np.int32).reshape(-1, 3).T.copy()
        self._omitted = np.zeros((len(words), len(self._slots)))
        self._checked = np.zeros(len(words))
        self._best: dict[int, NDArray[np.bool_]] = {}
        self._understood = (
            self._slots.index(UNDERSTOOD) if UNDERSTOOD in self._slots else NO_CONSTRAINT
        )
        self._omissions = np.zeros(self._omitted.shape)
        self.beliefs = Beliefs(
            self._tables,
            parameters,
            Fillers(verbs, slots.astype(np.int8), fillers, np.zeros(len(entries), np.int32)),
            search.Uses(np.zeros(len(words), np.int32), self._omissions, self._understood),
        )
        self.beliefs.give(np.array(list(self._tables.senses), np.int64))
        for parse in parses:
            self._hear(parse)
        self._settle()

    def hypotheses(self, lemma: str, kind: str) -> list[Hypothesis]:
        return self.beliefs.hypotheses(self.numbers[lemma, kind])

    def _can_use(self, parse: Parse) -> bool:
        verbs = sum(word.kind == "verb" for word in parse.words)
        unknown = {word.lemma for word in parse.words if word.unknown and word.kind != "other"}
        return (self.parameters.sentential_objects or verbs <= 1) and (
            self.parameters.several_unknowns or len(unknown) <= 1
        )

    def _entries(self, parse: Parse) -> list[tuple[int, int, int]]:
        numbers = [self.numbers[word.lemma, word.kind] for word in parse.words]
        return [
            (numbers[f.verb], self._slots.index(f.slot), numbers[f.filler]) for f in parse.fillers
        ]

    def _hear(self, parse: Parse) -> None:
        for entry in self._entries(parse):
            self.beliefs.fillers.counts[self._entry_numbers[entry]] += 1
        for position, word in enumerate(parse.words):
            if word.kind == "verb" and word.unknown:
                filled = {UNDERSTOOD} | {f.slot for f in parse.fillers if f.verb == position}
                omitted = np.array([slot not in filled for slot in self._slots])
                self._hear_verb(self.numbers[word.lemma, word.kind], omitted)

    def _hear_verb(self, verb: int, omitted: NDArray[np.bool_]) -> None:
        """When a conflict sends a verb up the hierarchy, its new hypotheses are checked for
        required slots from this sentence on: the earlier ones never put them to the test."""
        self.beliefs.uses.counts[verb] += 1
        fit = self.beliefs.filler_fit(verb)
        best = fit >= fit.max() - search.TIE
        if not (best & self._best.get(verb, best)).any():
            self._omitted[verb] = self._checked[verb] = 0
        self._best[verb] = best
        self._omitted[verb] += omitted
        self._checked[verb] += 1
        self._omissions[verb] = self._omitted[verb] / self._checked[verb]

    def _settle(self) -> None:
        kinds = np.array([kind for _, kind in self.numbers])
        nouns = np.flatnonzero((kinds == "noun") & (self._tables.given == NO_CONCEPT))
        verbs = np.flatnonzero(self.beliefs.uses.counts)
        self.beliefs.settle(nouns, verbs)
