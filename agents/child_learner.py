"""The default learner: a lexicon, a BabySRL and a word learner that feed each other."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..environment.annotation.gold_feedback import WITHHELD, GoldFeedback
from ..environment.annotation.inventory import Inventory, Sentences
from ..randomness import deviates, trait
from . import hearing
from .learner import Interpretation, Learner
from .lexicon.vocabulary import LexiconParameters, new_lexicon, practice
from .meanings.memory import empty_memory
from .meanings.word_learner import Evidence, MeaningParameters, WordLearner
from .roles.babysrl import RoleParameters, cue_weights, new_babysrl
from .roles.cues import new_reading
from .roles.propositions import interpret
from .roles.recovery import RecoveryParameters

SHORTEST_STRETCH, LONGEST_STRETCH = 2_000, 100_000
GROWTH_TO_REVISE = 1.07  # late in life, one stretch adds too little to be worth a revision


@dataclass(frozen=True)
class Endowment:
    """What all the children of a run share. None of them changes it."""

    inventory: Inventory
    evidence: Evidence
    gold: GoldFeedback
    lexicon: LexiconParameters
    roles: RoleParameters
    meanings: MeaningParameters
    recovery: RecoveryParameters


class ChildLearner(Learner):
    def __init__(self, endowment: Endowment, seed: int, number: int) -> None:
        inventory, recovery = endowment.inventory, endowment.recovery
        self.endowment = endowment
        self.words = WordLearner(endowment.evidence, endowment.meanings)
        lexicon = new_lexicon(
            inventory,
            endowment.lexicon,
            deviates(seed, number, "luck with words", inventory.keys),
            recovery,
        )
        self.known = lexicon.known
        self.aptitude = trait(seed, number, "aptitude")
        joining = recovery.joined_pairs if recovery.account == "conjunction" else np.inf
        self.mind = hearing.Mind(
            lexicon=lexicon,
            srl=new_babysrl(len(inventory), endowment.roles, competing=False),
            memory=empty_memory(inventory.speech),
            animacy=np.zeros(len(inventory), np.int8),
            wear=np.full(len(inventory.speech.offsets) - 1, hearing.FRESH, np.uint8),
            pairs_to_join=np.array([joining]),
            finds_verbs=recovery.account == "verb_finding",
        )
        self._input = hearing.Input(
            inventory.speech, inventory.pairs, inventory.kinds, endowment.gold
        )
        self._scratch = _scratch(inventory.longest, LONGEST_STRETCH)
        self._heard = self._stretch_began = self._last_revision = 0

    def hear(self, utterances: NDArray[np.int64]) -> None:
        """Meanings are revised at fixed points in the stream, however it is cut into months."""
        while len(utterances):
            stretch = min(max(self._stretch_began, SHORTEST_STRETCH), LONGEST_STRETCH)
            room = self._stretch_began + stretch - self._heard
            now, utterances = utterances[:room], utterances[room:]
            worth = practice(
                self._stretch_began + stretch / 2, self.aptitude, self.endowment.lexicon
            )
            hearing.hear(self.mind, self._input, self._scratch, now, worth)
            self._heard += len(now)
            if len(now) == room:
                self._end_stretch()

    def _end_stretch(self) -> None:
        self._stretch_began = self._heard
        if self._heard >= GROWTH_TO_REVISE * self._last_revision:
            self.words.revise(self.known, self.mind.memory)
            self.mind.animacy[:] = self.words.animacy
            self._last_revision = self._heard

    def mature(self) -> None:
        self.mind = self.mind._replace(finds_verbs=True)

    def classify(self, sentences: Sentences) -> NDArray[np.uint8]:
        classes = np.empty_like(sentences.classes)
        hearing.classify(self.mind, sentences, classes)
        return classes

    def recognises(self, sentences: Sentences) -> NDArray[np.bool_]:
        return self.known[sentences.lexemes]

    def vocabulary(self) -> NDArray[np.bool_]:
        return self.known.copy()

    def interpret(
        self, sentences: Sentences, classes: NDArray[np.uint8], verbs: NDArray[np.int32]
    ) -> Interpretation:
        joins_nouns = bool(self.mind.pairs_to_join[0] <= 0)
        familiar = sentences._replace(lexemes=sentences.lexemes * self.recognises(sentences))
        return interpret(self.mind.srl, familiar, classes, verbs, joins_nouns=joins_nouns)

    def cue_weights(self) -> dict[str, float]:
        return cue_weights(self.mind.srl)

    def meanings(self, *, verbs: bool = True) -> NDArray[np.int32]:
        return self.words.meanings if verbs else self.words.noun_meanings

    def introduced(self, sentences: Sentences, characters: NDArray[np.bool_]) -> Sentences:
        """Whatever it held against "bunny" as an agent goes when it is shown a live one."""
        return sentences._replace(lexemes=sentences.lexemes * ~characters)

    def infer_noun(
        self, sentences: Sentences, classes: NDArray[np.uint8], tokens: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        fillers = self._fillers(sentences, classes) if len(tokens) else np.zeros(0, np.int32)
        return self.words.infer_noun(sentences, tokens.tolist(), fillers, self.known)

    def _fillers(self, sentences: Sentences, classes: NDArray[np.uint8]) -> NDArray[np.int32]:
        """The slots that the nouns fill, as a copy of the child hears these sentences."""
        srl = self.mind.srl
        copy = self.mind._replace(
            srl=srl._replace(weights=srl.weights.copy(), clock=srl.clock.copy(), feedback=1),
            memory=empty_memory(sentences),
        )
        scratch = _scratch(len(classes))
        lexemes = sentences.lexemes * self.recognises(sentences)
        for start, end in zip(sentences.offsets[:-1], sentences.offsets[1:], strict=True):
            scratch.reading.classes[: end - start] = classes[start:end]
            scratch.reading.lexemes[: end - start] = lexemes[start:end]
            hearing.understand(copy, WITHHELD, scratch, start, end - start)
        return copy.memory.fillers


def _scratch(longest: int, utterances: int = 0) -> hearing.Scratch:
    hints, scores = np.zeros(longest, np.int8), np.zeros(longest)
    return hearing.Scratch(new_reading(longest), hints, scores, np.empty(utterances, np.int64))
