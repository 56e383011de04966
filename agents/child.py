"""The child as a Mesa agent."""

from collections.abc import Iterable

import mesa
import numpy as np
from numpy.typing import NDArray

from ..corpora.text.dialogue import scripted
from ..corpora.text.sentences import check_spaced, sentences_of
from ..environment.heard import pieces
from ..errors import ChildsimError
from .learner import Learner
from .mind.child_learner import ChildLearner

MOST_SAID = 1_000_000  # sentences in one call of `hear`


class Child(mesa.Agent):
    def __init__(self, model: mesa.Model, number: int, learner: Learner) -> None:
        super().__init__(model)
        self.number = number
        self.learner = learner
        self.efficiency = 0.0
        self.utterances_heard = 0

    def hear_input(self, speech: Iterable[NDArray[np.int64]]) -> None:
        """Blocks of the input's utterances, by their numbers."""
        for utterances in speech:
            self.learner.hear(utterances, self.efficiency)
            self.utterances_heard += len(utterances)

    def hear(self, text: str | Iterable[str], times: int = 1) -> None:
        """Learn from these sentences as from any speech. Their words may be new."""
        if not isinstance(self.learner, ChildLearner):
            raise ChildsimError(
                "Only the learner 'child' can hear typed text: the others need each word's tag. "
                "Put the sentences in a corpus instead."
            )
        sentences = _spoken(text)
        if not isinstance(times, int | np.integer) or not 0 <= times * len(sentences) <= MOST_SAID:
            raise ChildsimError(
                f"`times` is a whole number, and a child hears up to {MOST_SAID:,} sentences at "
                f"once, not {len(sentences):,} × {times!r}."
            )
        self.hear_sentences(sentences * int(times))

    def hear_sentences(self, sentences: list[list[str]]) -> None:
        assert isinstance(self.learner, ChildLearner)
        if sentences:
            forms = [[form for word in words for form in pieces(word)] for words in sentences]
            self.learner.hear_words(forms, self.efficiency)
            self.utterances_heard += len(sentences)


def _spoken(text: str | Iterable[str]) -> list[list[str]]:
    texts = list(text) if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    if not all(isinstance(one, str) for one in texts):
        raise ChildsimError('A child hears text, or a list of texts, such as "The dog is gorping."')
    sentences = [words for line in scripted(list(map(str, texts))) for words in sentences_of(line)]
    check_spaced(sentences, "That text")
    if not sentences:
        raise ChildsimError("There are no words in that text for the child to hear.")
    return sentences
