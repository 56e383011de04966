"""A user's learner, as the model sees it."""

import inspect
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from random import Random
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ...environment.annotation.inventory import Sentences
from ...errors import ChildsimError
from ..published.features import NO_VERB
from ..published.propositions import Interpretation
from ..published.tagged import TaggedLearner
from .sentences import Sentence, Speller

METHODS = {"hear": ("sentence",), "agent_beliefs": ("sentence", "verb")}


class OwnLearner(Protocol):
    """What a user writes. If `__init__` takes `rng`, it is given the child's own `Random`."""

    def hear(self, sentence: Sentence) -> None: ...

    def agent_beliefs(self, sentence: Sentence, verb: int | None) -> Sequence[float]:
        """For each of `sentence.nouns`, the belief from 0 to 1 that it is an agent of the verb."""
        ...


class PluggedIn(TaggedLearner):
    def __init__(self, own: OwnLearner, speller: Speller, speech: Sequence[Sentence]) -> None:
        super().__init__(speller.inventory)
        self.own, self.speller, self.speech = own, speller, speech

    def hear(self, utterances: NDArray[np.int64], efficiency: float) -> None:
        self.note_words(utterances)
        teach(self.own, [self.speech[utterance] for utterance in utterances.tolist()])

    def interpret(self, sentences: Sentences, verbs: NDArray[np.int32]) -> Interpretation:
        spelled, found = self.speller.spell(sentences, sentences.classes)
        places = [None if verb == NO_VERB else verb for verb in verbs.tolist()]
        beliefs = np.array(ask(self.own, list(zip(spelled, places, strict=True))), float)
        return Interpretation(found.offsets, found.tokens, 2 * beliefs - 1)

    def cue_weights(self) -> dict[str, float]:
        if not hasattr(self.own, "cue_weights"):
            return {}
        with blamed_on(type(self.own)):
            weights = deepcopy(self.own).cue_weights()
            return {str(cue): float(weight) for cue, weight in weights.items()}


def newborn(learner: type, seed: int) -> OwnLearner:
    with blamed_on(learner):
        takes_rng = "rng" in inspect.signature(learner).parameters
        return learner(rng=Random(seed)) if takes_rng else learner()


def teach(own: OwnLearner, sentences: Sequence[Sentence]) -> None:
    with blamed_on(type(own)):
        for sentence in sentences:
            own.hear(sentence)


def ask(own: OwnLearner, questions: Sequence[tuple[Sentence, int | None]]) -> list[float]:
    """Every noun's belief, in order. A copy answers, so that measuring never teaches."""
    beliefs = []
    with blamed_on(type(own)):
        copy = _copy(own)
        for sentence, verb in questions:
            if sentence.nouns:
                beliefs += _checked(copy.agent_beliefs(sentence, verb), sentence, own)
    return beliefs


@contextmanager
def blamed_on(learner: type) -> Iterator[None]:
    methods = (getattr(learner, name, None) for name in ("__init__", "cue_weights", *METHODS))
    files = [method.__code__.co_filename for method in methods if inspect.isfunction(method)]
    with users_code(f"The learner {learner.__name__}", files):
        yield


@contextmanager
def users_code(name: str, files: Sequence[str]) -> Iterator[None]:
    """Report an exception by the last line of these files that it passed through."""
    try:
        yield
    except ChildsimError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [(frame.filename, frame.lineno) for frame in frames if frame.filename in files]
        said = str(error)
        if isinstance(error, SyntaxError) and error.filename in files:
            lines, said = [(str(error.filename), error.lineno)], error.msg
        where = "{}, line {}: ".format(*lines[-1]) if lines else ""
        cause = f"{type(error).__name__}: {' '.join(said.split())}".removesuffix(": ")
        raise ChildsimError(f"{where}{name} failed with {cause}") from error


def _copy(own: OwnLearner) -> OwnLearner:
    try:
        return deepcopy(own)
    except TypeError as error:
        raise ChildsimError(
            f"{type(own).__name__} must allow copy.deepcopy, since a copy sits each test ({error})."
        ) from None


def _checked(answer: Any, sentence: Sentence, own: OwnLearner) -> list[float]:
    try:
        beliefs = [] if isinstance(answer, dict | set | str) else [float(b) for b in answer]
    except (TypeError, ValueError):
        beliefs = []
    if len(beliefs) != len(sentence.nouns) or not all(0 <= belief <= 1 for belief in beliefs):
        raise ChildsimError(
            f"{type(own).__name__}.agent_beliefs must list a number from 0 to 1 for each noun, but "
            f"for the {len(sentence.nouns)} in '{' '.join(sentence.words)}' gave {answer!r:.80}."
        )
    return beliefs
