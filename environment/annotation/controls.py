"""Tags and true roles laid over the word forms that a child hears, for its labelled controls."""

import numpy as np
from numpy.typing import NDArray

from ...corpora.annotation.gold import NOT_IN_SPEECH, Role
from ...corpora.corpus import Corpus, WordClass
from ...corpora.speech import Speech
from ...errors import ChildsimError
from ..heard import encode
from .inventory import KIND_OF_CLASS

UNTAGGED, NO_ROLES = 3, -1
ROLE_NUMBERS = {Role.AGENT: 0, Role.PATIENT: 1}
NEITHER = 2


def tags_of(corpus: Corpus) -> NDArray[np.uint8]:
    """Each form's kind. A clitic has no tag of its own."""
    speech, starts = encode(corpus, {})
    tags = np.full(len(speech.forms), UNTAGGED, np.uint8)
    tagged = corpus.classes != WordClass.UNTAGGED
    tags[starts[tagged]] = KIND_OF_CLASS[corpus.classes[tagged]]
    return tags


def roles_of(speech: Speech) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """For each form that is a labelled verb, where the roles of its utterance's forms begin."""
    gold = speech.gold
    if gold is None or not (heard := gold.utterances != NOT_IN_SPEECH).any():
        raise ChildsimError(
            "roles.scene_share and roles.feedback=gold need speech with roles (PropBank, CoNLL-U "
            "or %gra), and this corpus has none."
        )
    (spoken, starts), (labelled, own) = encode(speech.corpus, {}), encode(gold.sentences, {})
    roles = np.full(len(labelled.forms), NEITHER, np.uint8)
    for role, number in ROLE_NUMBERS.items():
        roles[own[gold.roles == role]] = number
    first_role = np.full(len(spoken.forms), NO_ROLES, np.int32)
    verbs = starts[speech.corpus.offsets[gold.utterances[heard]] + gold.predicates[heard]]
    first_role[verbs] = labelled.offsets[:-1][heard]
    return first_role, roles
