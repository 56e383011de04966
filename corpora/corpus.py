"""Adult speech as a few arrays: what every reader gives and every learner hears."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

UNKNOWN_AGE = -1


class WordClass(IntEnum):
    UNTAGGED = 0
    NOUN = 1  # common and proper
    PRONOUN = 2  # stands for a noun phrase: you, it, that, mine, something; not "your"
    VERB = 3  # lexical verbs, participles included
    AUXILIARY = 4  # auxiliaries, modals and copulas
    WH = 5  # interrogative and relative pronouns: who, what; not "where"
    DETERMINER = 6  # articles, quantifiers, numerals and possessives
    ADJECTIVE = 7
    PREPOSITION = 8
    CONJUNCTION = 9  # coordinating only
    INTERJECTION = 10  # communicators and onomatopoeia
    OTHER = 11


@dataclass(frozen=True)
class Corpus:
    """Utterances in recording order. Utterance `u` is the words `offsets[u]:offsets[u + 1]`.

    A word that holds a clitic ("she's") has the lemma and class of its host.
    """

    vocabulary: tuple[str, ...]
    words: NDArray[np.int32]  # into `vocabulary`, as transcribed
    lemmas: NDArray[np.int32]  # into `vocabulary`
    classes: NDArray[np.uint8]
    offsets: NDArray[np.int64]
    ages: NDArray[np.int16]  # the child's, in whole months, for each utterance

    def __len__(self) -> int:
        return len(self.ages)

    def positions(self, utterances: NDArray[np.integer]) -> NDArray[np.int64]:
        """Where the words of these utterances stand in `words`."""
        return spans(self.offsets, utterances)[0]

    def take(self, utterances: NDArray[np.integer]) -> "Corpus":
        positions, offsets = spans(self.offsets, utterances)
        return Corpus(
            self.vocabulary,
            self.words[positions],
            self.lemmas[positions],
            self.classes[positions],
            offsets,
            self.ages[utterances],
        )

    def text(self, utterance: int) -> str:
        words = self.words[self.offsets[utterance] : self.offsets[utterance + 1]]
        return " ".join(self.vocabulary[word] for word in words)


def offsets_of(lengths: ArrayLike) -> NDArray[np.int64]:
    """The offsets of a ragged array whose rows have these lengths."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def spans(
    offsets: NDArray[np.int64], rows: NDArray[np.integer]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The positions that these rows of a ragged array cover, and their offsets once gathered."""
    lengths = offsets[rows + 1] - offsets[rows]
    gathered = offsets_of(lengths)
    positions = np.repeat(offsets[rows] - gathered[:-1], lengths)
    positions += np.arange(gathered[-1])
    return positions, gathered
