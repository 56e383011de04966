"""Gold roles laid over the speech, for the one kind of feedback that may see them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.annotation.gold import NOT_IN_SPEECH, Gold, Role
from ...corpora.speech import Speech
from ...errors import ChildsimError

NO_GOLD = -1


class GoldFeedback(NamedTuple):
    first_label: NDArray[np.int64]  # for each verb token, where its utterance's labels start
    labels: NDArray[np.int8]  # for each word: 1 in the agent, -1 elsewhere


WITHHELD = GoldFeedback(np.zeros(0, np.int64), np.zeros(0, np.int8))


def agent_labels(gold: Gold) -> NDArray[np.int8]:
    return np.where(gold.roles == Role.AGENT, 1, -1).astype(np.int8)


def gold_feedback(speech: Speech) -> GoldFeedback:
    gold = speech.gold
    if gold is None or not (heard := gold.utterances != NOT_IN_SPEECH).any():
        raise ChildsimError(
            "roles.feedback=gold needs speech with gold roles, and this corpus has none."
        )
    first_label = np.full(len(speech.corpus.words), NO_GOLD, np.int64)
    verbs = speech.corpus.offsets[gold.utterances[heard]] + gold.predicates[heard]
    first_label[verbs] = gold.sentences.offsets[:-1][heard]
    return GoldFeedback(first_label, agent_labels(gold))
