"""A learner that is given every word's tag, as the paper's is: one hearing makes a word known."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...corpora.corpus import Corpus, WordClass
from ...environment.annotation.inventory import KIND_OF_CLASS, NOVEL, Inventory, Sentences
from ...environment.experiments.stimuli import SEATS, Stimuli
from ..learner import Answers, Learner, Parse, Vocabulary
from ..memory import AGENT, NOUN, PATIENT, VERB
from ..roles.arguments import ARGUMENT
from ..trial.given_roles import sit_with_roles
from .features import NO_VERB
from .perceptron import belief
from .propositions import Interpretation, agents

NOVEL_RARITY = 1e4  # a sentence with a novel word outweighs the calls for attention around it


class TaggedStimuli(NamedTuple):
    stimuli: Stimuli
    sentences: Sentences  # of written words, each of which is one or more of the stimuli's tokens
    tokens: NDArray[np.int64]
    verbs: NDArray[np.int32]
    known: NDArray[np.bool_]  # for each token: taught, or in the input
    rarities: NDArray[np.float64]


class TaggedLearner(Learner):
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self._heard = np.zeros(len(inventory.speech.offsets) - 1, np.bool_)

    @property
    def words(self) -> Sequence[str]:
        return self.inventory.lemmas

    @abstractmethod
    def interpret(self, sentences: Sentences, verbs: NDArray[np.int32]) -> Interpretation:
        """Each noun's role, given the place of each sentence's verb."""

    def beliefs(self, heard: Interpretation) -> NDArray[np.float64]:
        """In a trial, how likely each noun is to be an agent."""
        return belief(heard.scores)

    def weighed(
        self, sentences: Sentences, verbs: NDArray[np.int32]
    ) -> list[tuple[int, str, float]]:
        """Each noun's place, with each of its cues and that cue's weight."""
        return []

    def note_words(self, utterances: NDArray[np.int64]) -> None:
        self._heard[utterances] = True

    def vocabulary(self) -> Vocabulary:
        speech = self.inventory.speech
        known = np.zeros(len(self.inventory), np.bool_)
        known[speech.lexemes[np.repeat(self._heard, np.diff(speech.offsets))]] = True
        return Vocabulary(known, self.inventory.kinds)

    def encode(
        self, sentences: Corpus, predicates: NDArray[np.int32] | None, tags: NDArray[np.uint8]
    ) -> tuple[Sentences, NDArray[np.int32] | None]:
        return self.inventory.encode(sentences), predicates

    def answer(self, probe: tuple[Sentences, NDArray[np.int32] | None]) -> Answers:
        sentences, predicates = probe
        kinds = KIND_OF_CLASS[sentences.classes]
        if predicates is None:
            return Answers(kinds, np.zeros(0, np.int64))
        heard = self.interpret(_with_novel_classes(sentences), predicates)
        chosen = heard.tokens[agents(heard.offsets, heard.scores)]
        return Answers(kinds, chosen[sentences.classes[chosen] != WordClass.UNTAGGED])

    def prepare(self, stimuli: Stimuli) -> TaggedStimuli:
        every = stimuli.words
        tokens = np.flatnonzero([not n or word is not every[n - 1] for n, word in enumerate(every)])
        words, offsets = [every[token] for token in tokens], np.searchsorted(tokens, stimuli.starts)
        plain = self.inventory.encode_plain([[word.written for word in words]])
        novel = np.array([word.novel for word in words], np.bool_)
        taught = np.array([bool(word.name) for word in words], np.bool_)
        for column in (plain.lexemes, plain.forms, plain.classes):
            column[novel] = NOVEL
        plain.classes[plain.classes == WordClass.WH] = WordClass.PRONOUN  # a scene has its answer
        plain.lexemes[taught & (KIND_OF_CLASS[plain.classes] != NOUN)] = NOVEL
        plain.classes[taught] = WordClass.NOUN
        known = np.zeros(len(every), np.bool_)
        known[tokens] = plain.classes != WordClass.UNTAGGED
        sentences = _with_novel_classes(plain._replace(offsets=offsets))

        # A sentence's verb is its last novel verb, or else its last verb.
        lines = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
        verbs, is_verb = (
            np.full(len(offsets) - 1, NO_VERB, np.int32),
            sentences.classes == WordClass.VERB,
        )
        for word in [*np.flatnonzero(is_verb), *np.flatnonzero(is_verb & novel)]:
            verbs[lines[word]] = word - offsets[lines[word]]
        rarities = np.where(np.bincount(lines, novel, len(verbs)) > 0, NOVEL_RARITY, 1.0)
        return TaggedStimuli(stimuli, sentences, tokens, verbs, known, rarities)

    def sit(self, prepared: TaggedStimuli) -> NDArray[np.float64]:
        stimuli, heard = prepared.stimuli, self.interpret(prepared.sentences, prepared.verbs)
        nouns, beliefs = np.zeros(len(heard.tokens), ARGUMENT), self.beliefs(heard)
        nouns["place"], nouns["number"] = prepared.tokens[heard.tokens], np.arange(len(nouns))
        nouns["roles"][:, AGENT], nouns["roles"][:, PATIENT] = beliefs, 1 - beliefs
        nouns["is_pronoun"] = prepared.sentences.classes[heard.tokens] == WordClass.PRONOUN
        evidence = np.zeros((len(stimuli.onsets), 4))
        sit_with_roles(
            stimuli.table,
            stimuli.tokens,
            stimuli.starts,
            nouns,
            heard.offsets,
            self._recognised(prepared),
            prepared.rarities,
            np.zeros((stimuli.longest, 2, SEATS)),
            np.zeros(4),
            evidence,
        )
        return evidence

    def taken_for(self, prepared: TaggedStimuli) -> NDArray[np.float64]:
        found, kinds = np.zeros((len(prepared.known), 3)), KIND_OF_CLASS[prepared.sentences.classes]
        found[:, 0] = self._recognised(prepared)
        found[prepared.tokens, NOUN], found[prepared.tokens, VERB] = kinds == NOUN, kinds == VERB
        return found

    def parse(self, prepared: TaggedStimuli) -> Parse:
        sentences, verb = prepared.sentences, int(prepared.verbs[0])
        written = [prepared.stimuli.words[token] for token in prepared.tokens]
        spelled = [word.name or word.written for word in written]
        words = pd.DataFrame(
            self.taken_for(prepared)[prepared.tokens], columns=["known", "noun", "verb"]
        ).assign(
            place=range(len(spelled)),
            word=spelled,
            taken_for=[WordClass(tag).name.lower() for tag in sentences.classes],
            why=[
                "taught, as in a lab"
                if word.name
                else "tagged"
                if known
                else "novel; a verb, unless it follows a determiner"
                for word, known in zip(written, prepared.known[prepared.tokens], strict=True)
            ],
        )
        heard = self.interpret(sentences, prepared.verbs)
        roles = [
            (place, spelled[place], number, agent, 1 - agent, 0.0)
            for number, (place, agent) in enumerate(
                zip(heard.tokens, self.beliefs(heard), strict=True)
            )
        ]
        cues = [(n, spelled[n], *cue, 1.0) for n, *cue in self.weighed(sentences, prepared.verbs)]
        return Parse(
            words[["place", "word", "known", "noun", "verb", "taken_for", "why"]],
            pd.DataFrame(cues, columns=["place", "noun", "cue", "weight", "counts"]),
            pd.DataFrame(
                roles, columns=["place", "noun", "argument", "belief", "patient", "neither"]
            ).assign(own_belief=belief(heard.scores)),
            None if verb == NO_VERB else verb,
            float(verb != NO_VERB),
        )

    def _recognised(self, prepared: TaggedStimuli) -> NDArray[np.bool_]:
        return prepared.known & (self._heard.any() | prepared.stimuli.tokens["taught"])


def _with_novel_classes(sentences: Sentences) -> Sentences:
    """A novel word is the verb, unless it follows a determiner."""
    after_determiner = np.roll(sentences.classes == WordClass.DETERMINER, 1)
    after_determiner[sentences.offsets[:-1]] = False
    novel = np.where(after_determiner, WordClass.NOUN, WordClass.VERB)
    tagged = sentences.classes != WordClass.UNTAGGED
    return sentences._replace(classes=np.where(tagged, sentences.classes, novel).astype(np.uint8))
