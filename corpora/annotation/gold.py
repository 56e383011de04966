"""Gold roles. They travel beside the speech, and only scorers and gold feedback receive them."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..corpus import Corpus, spans

NOT_IN_SPEECH = -1


class Role(IntEnum):
    NONE = 0  # outside every labelled argument
    AGENT = 1  # inside the A0 argument
    NON_AGENT = 2  # inside any argument but the agent and the patient
    PATIENT = 3  # inside the A1 argument: a direct object, or the subject of a passive


@dataclass(frozen=True)
class Gold:
    """One row for each proposition: a sentence with two verbs stands twice."""

    sentences: Corpus
    predicates: NDArray[np.int32]  # the verb's place in its sentence, from 0
    roles: NDArray[np.uint8]  # for each word of `sentences`
    utterances: NDArray[np.int32]  # the utterance of the speech with the very same words
    transcripts: NDArray[np.int32]  # into `Speech.transcripts`
    approximate: bool = False  # derived from dependencies, not labelled as roles
    sentence_ids: NDArray[np.int32] | None = None  # equal for the rows of one parsed sentence

    def __len__(self) -> int:
        return len(self.predicates)

    def take(self, propositions: NDArray[np.integer]) -> "Gold":
        return Gold(
            self.sentences.take(propositions),
            self.predicates[propositions],
            self.roles[spans(self.sentences.offsets, propositions)[0]],
            self.utterances[propositions],
            self.transcripts[propositions],
            self.approximate,
            None if self.sentence_ids is None else self.sentence_ids[propositions],
        )
