"""The conformance check: what must hold of a user's learner for its results to be trusted."""

import inspect
from collections.abc import Sequence

from ...errors import ChildsimError
from .adapter import METHODS, OwnLearner, ask, newborn, teach
from .sentences import Sentence

SENTENCES_TRIED = 300
NEVER_HEARD = Sentence(("",) * 3, ("",) * 3, ("noun", "verb", "noun"), (0, 2), (1,), (None, None))


def check_methods(learner: type) -> None:
    for name, parameters in METHODS.items():
        wanted = f"{learner.__name__} needs a method {name}(self, {', '.join(parameters)})."
        method = inspect.getattr_static(learner, name, None)
        if method is None:
            raise ChildsimError(wanted)
        if inspect.isfunction(method):
            try:
                inspect.signature(method).bind("self", *parameters)
            except TypeError:
                code = method.__code__
                where = f"{code.co_filename}, line {code.co_firstlineno}"
                raise ChildsimError(f"{where}: {wanted}") from None


def check_conduct(learner: type, speech: Sequence[Sentence]) -> None:
    """Raise a few learners on a little of this speech, and refuse one that breaks the protocol."""
    heard = speech[:: max(len(speech) // SENTENCES_TRIED, 1)]
    unlabelled = [sentence._replace(gold_agents=None) for sentence in heard]
    questions: list[tuple[Sentence, int | None]] = [(NEVER_HEARD, 1), (NEVER_HEARD, None)]
    questions += [(sentence, verb) for sentence in unlabelled for verb in sentence.verbs or (None,)]

    def grown() -> OwnLearner:
        child = newborn(learner, 0)
        teach(child, heard)
        return child

    at_birth = ask(newborn(learner, 0), questions)
    if ask(newborn(learner, 0), questions) != at_birth:
        raise _not_repeatable(learner)
    first = ask(grown(), questions)
    if ask(newborn(learner, 0), questions) != at_birth:
        raise ChildsimError(
            f"What one {learner.__name__} hears changes another. "
            "Keep what it learns on self, made in __init__, and not on the class or in a global."
        )
    if ask(grown(), questions) != first:
        raise _not_repeatable(learner)


def _not_repeatable(learner: type) -> ChildsimError:
    return ChildsimError(
        f"{learner.__name__} answers differently from the same seed and speech. "
        "Write __init__(self, rng), and draw all chance from that rng."
    )
