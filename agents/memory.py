"""What a child remembers of each word form ("eating"), and in its entry for each word ("eat")."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

OTHER, NOUN, VERB, CONJUNCTION = range(4)
KINDS = ("other", "noun", "verb")
AGENT, PATIENT, NEITHER = range(3)  # a noun's roles, which are also the slots of a verb
ROLES = ("agent", "patient", "neither")
NONE = -1

MOST_CLASSES = 80
CATEGORY_BLOCK = 24  # room for categories comes in blocks, since each size is compiled anew

FORM = np.dtype(
    [
        ("entry", "u4"),
        ("ending", "u4"),
        ("rank", "u4"),  # among the input's forms, commonest first
        ("given", "u4"),  # NOUN or VERB for a seed word, and else OTHER
        ("as_noun", "f8"),
        ("bare", "f8"),  # of those hearings, when it opened the utterance or followed a verb
        ("before_nouns", "f8"),
        ("before_bare", "f8"),  # the summed bareness of those nouns
        ("between_nouns", "f8"),
        ("likeness", "f8"),  # summed, of the nouns on its two sides
        ("joining", "f8"),  # its strength as a conjunction
        ("class_counts", "f4", MOST_CLASSES),
    ],
    align=True,
)


@cache
def entry_type(categories: int) -> np.dtype[np.void]:
    room = -(-categories // CATEGORY_BLOCK) * CATEGORY_BLOCK
    return np.dtype(
        [
            ("known", "f8"),  # the probability that the word is recognised
            ("odds", "f8"),
            ("animate", "f8"),
            ("inanimate", "f8"),
            ("rank", "i4"),  # among the input's words, or NONE
            ("concept", "i4"),  # the given meaning of a seed word, or NONE
            ("is_seed_noun", "?"),
            ("is_pronoun", "?"),
            ("constraints", "i4", 3),  # given with a seed verb
            ("hearings", "f8"),
            ("log_lengths", "f8"),  # summed over the utterances that it was heard in
            ("as_last", "f8"),
            ("as_noun", "f8"),
            ("as_verb", "f8"),
            ("roles", "f8"),  # the times that it was given a role
            ("acting", "f8"),  # of those, as the agent
            ("slots_filled", "f8"),
            ("uses", "f8"),  # as the verb of a proposition
            ("filled", "f8", 3),
            ("pronoun_fillers", "f8", (3, 2)),  # animate and inanimate
            ("last_nouns", "i4", 2),  # the agent and patient of its latest transitive use
            ("last_animate", "f8", 2),
            ("subject_stays", "f8"),  # "she ate it", then "she ate"
            ("object_returns", "f8"),  # "she broke it", then "it broke"
            ("belief", "f4", room),
            ("analogy", "f4", room),  # likelihoods, from its neighbours
            ("slot_fit", "f8", room),  # summed likelihood ratios, from the slots that it filled
            ("fillers", "f8", (3, room)),
        ],
        align=True,
    )


def copied(*parts: NDArray[np.void]) -> NDArray[np.void]:
    """These records, end to end. NumPy would copy them a field at a time."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)
