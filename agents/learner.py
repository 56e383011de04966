"""What the model asks of any learner. Only `hear` and `mature` may change one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..corpora.corpus import Corpus
from ..environment.experiments.stimuli import Stimuli


class Answers(NamedTuple):
    """Of a probe, by the numbers of its words."""

    kinds: NDArray[np.uint8]  # what each is taken for: OTHER, NOUN or VERB
    agents: NDArray[np.int64]


class Vocabulary(NamedTuple):
    """For each of the learner's `words`."""

    known: NDArray[np.bool_]
    kinds: NDArray[np.uint8]


class Meanings(NamedTuple):
    """For each of the learner's `words`: its best concept, or NO_CONCEPT, and how sure it is."""

    concepts: NDArray[np.int64]
    probabilities: NDArray[np.float64]


class Parse(NamedTuple):
    """How a learner reads the test sentence of some stimuli. Places count its words from 0."""

    words: pd.DataFrame  # place, word, known, noun, verb, taken_for, why
    cues: pd.DataFrame  # place, noun, cue, weight, counts
    # place, noun, argument, belief (that it is the agent), patient, neither, and own_belief: the
    # first, before any rule of one agent
    roles: pd.DataFrame
    verb: int | None  # the place of the main verb, if anything could be one
    verb_found: float  # the probability that it reads by that verb, and not by the noun pattern


class Learner(ABC):
    @property
    @abstractmethod
    def words(self) -> Sequence[str]: ...

    @abstractmethod
    def hear(self, utterances: NDArray[np.int64], efficiency: float) -> None:
        """Hear these utterances of the input. `efficiency` is how far the child has matured."""

    @abstractmethod
    def vocabulary(self) -> Vocabulary: ...

    @abstractmethod
    def encode(
        self, sentences: Corpus, predicates: NDArray[np.int32] | None, tags: NDArray[np.uint8]
    ) -> Any:
        """A probe as `answer` takes it, the same for every learner of a run.

        `tags` is empty but for the child's control with tags.
        """

    @abstractmethod
    def answer(self, probe: Any) -> Answers: ...

    @abstractmethod
    def prepare(self, stimuli: Stimuli) -> Any:
        """Stimuli as the next three take them, the same for every learner of a run."""

    @abstractmethod
    def sit(self, prepared: Any) -> NDArray[np.float64]:
        """The evidence for the target after each word of each trial: see `trial.scenes`."""

    @abstractmethod
    def taken_for(self, prepared: Any) -> NDArray[np.float64]:
        """For each token of the stimuli, the probability that it is known, a noun and a verb."""

    @abstractmethod
    def parse(self, prepared: Any) -> Parse: ...

    def cue_weights(self) -> dict[str, float]:
        return {}

    def meanings(self) -> Meanings | None:
        return None

    def refinements(self) -> dict[int, list[Any]]:
        """The hypotheses of those words that have a second sense or a new subconcept."""
        return {}

    def mature(self) -> None:  # noqa: B027
        """Imposed from outside, under the maturation account alone."""
