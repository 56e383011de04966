"""What a child remembers of each word form ("eating"), and in its entry for each word ("eat")."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiled import CACHE_LINE, compiled
from .vectors import Vector, vector

OTHER, NOUN, VERB, CONJUNCTION = range(4)
KINDS = ("other", "noun", "verb")
AGENT, PATIENT, NEITHER = range(3)  # a noun's roles, which are also the slots of a verb
ROLES = ("agent", "patient", "neither")

CLASSES = 80  # distributional classes, each of one kind
CATEGORIES = 24  # the most kinds of thing that seed nouns may name
LONGEST = 64  # words of an utterance that are analysed
SHORT = 16  # words: so many are written at once, and the next utterance overwrites any spare ones
NONE = -1


def _record(*fields: Any) -> np.dtype[np.void]:
    """In whole cache lines. What every hearing needs comes first, and vectors last."""
    packed = np.dtype(list(fields), align=True)
    spare = -packed.itemsize % CACHE_LINE
    place = next(n for n, field in enumerate(fields) if packed[field[0]].itemsize >= CACHE_LINE)
    return np.dtype([*fields[:place], ("spare", "u1", spare), *fields[place:]], align=True)


FORM = _record(
    ("heard", "f4"),
    ("entry", "u4"),
    ("ending", "u4"),
    ("rank", "u4"),  # among the input's forms, commonest first
    ("context", "u4"),  # what it is to its neighbours: itself if common, else its class
    ("as_noun", "f4"),
    ("bareness", "f4"),  # as a noun, how often it opens the utterance or follows a verb
    ("before_nouns", "f4"),
    ("bareness_after", "f4"),  # the mean bareness of the nouns that follow it
    ("between_nouns", "f4"),
    ("likeness", "f4"),  # the mean likeness of the nouns on its two sides
    ("joining", "f4"),  # its strength as a conjunction
    ("membership", "f4", CLASSES),  # the share of its hearings in each class
)

ENTRY = _record(
    ("known", "f4"),  # the probability that the word is recognised
    ("odds", "f4"),
    ("rank", "i4"),  # among the input's words, or NONE
    ("hearings", "f4"),
    ("analysed", "f4"),  # the hearings that the analysed ones stand for
    ("log_lengths", "f4"),  # summed over the utterances that it was analysed in
    ("as_last", "f4"),
    ("as_noun", "f4"),
    ("as_verb", "f4"),
    ("concept", "i4"),  # the given meaning of a seed word, or NONE
    ("is_seed_noun", "?"),
    ("is_pronoun", "?"),
    ("animate", "f4"),
    ("inanimate", "f4"),
    ("roles", "f4"),  # the times that it was given a role
    ("acting", "f4"),  # of those, as the agent
    ("slots_filled", "f4"),
    ("uses", "f4"),  # as the verb of a proposition
    ("filled", "f4", 3),
    ("pronoun_fillers", "f4", (3, 2)),  # animate and inanimate
    ("constraints", "i4", 3),  # given with a seed verb
    ("last_nouns", "i4", 2),  # the agent and patient of its latest transitive use
    ("last_animate", "f4", 2),
    ("subject_stays", "f4"),  # "she ate it", then "she ate"
    ("object_returns", "f4"),  # "she broke it", then "it broke"
    ("belief", "f4", CATEGORIES),
    ("slot_fit", "f4", CATEGORIES),  # summed likelihood ratios, from the slots that it filled
    ("fillers", "f4", (3, CATEGORIES)),
    ("analogy", "f4", CATEGORIES),  # likelihoods, from its neighbours
)

# These grow a hearing at a time, which a single can no longer do once it holds some millions.
SUMS = (
    *("analysed", "log_lengths", "as_last", "as_noun", "as_verb", "roles", "acting", "uses"),
    *("slots_filled", "slot_fit", "filled", "fillers", "pronoun_fillers"),
    *("subject_stays", "object_returns"),
)
MOST_SUMMED = 1e6  # hearings


def keep_in_range(entries: NDArray[np.void]) -> None:
    """The sums of a word that is heard very often are scaled down, and keep their proportions."""
    for row in np.flatnonzero(entries["analysed"] > MOST_SUMMED):
        share = MOST_SUMMED / entries["analysed"][row]
        for name in SUMS:
            entries[name][row] *= share


@compiled
def by_class(row: Any) -> Vector:
    return vector(row, CLASSES)


@compiled
def by_category(row: Any) -> Vector:
    return vector(row, CATEGORIES)
