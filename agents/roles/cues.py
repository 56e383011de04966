"""The cues to a noun's role. Each is a template that fits any language, and is declared here alone.

A cue's function gives the number of the value that it takes for a noun, or NONE. Its line in `CUES`
says how it is learned and shown, and `describe` calls it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...environment.stems import MOST_ENDINGS
from ...kernels import compiled
from ..memory import NONE, NOUN, VERB
from .arguments import Reading

# Animacy is a fact about the noun, so a cue that names the noun would explain all of it. Hence:
GENERAL = 0  # learned first, from every noun
SPECIFIC = 1  # learns what the general cues leave. Pronouns teach it only in scenes
OWN = 2  # learns from the general cues, or from scenes
GIVEN = 3  # not learned

MOST_NOUNS, FARTHEST = 6, 3
PLACES = 2 * FARTHEST**2  # by the verb
WORDS = 512  # the commonest forms, which can be cues
ENDINGS = MOST_ENDINGS + 1
SIDES = ("before the verb", "after the verb")


class Spelling(NamedTuple):
    forms: Sequence[str]
    endings: Sequence[str]


class Common(NamedTuple):
    """The ranks of the input's commonest function words and of its pronouns, and its endings."""

    function_words: Any
    pronouns: Any
    endings: int


class Cue(NamedTuple):
    name: str
    stage: int
    level: str  # the least of `roles.features` that has it
    size: int
    label: Callable[[int, Spelling], str]
    shown: Callable[[Common], Iterable[int]] = lambda _: ()  # the values that cues.csv follows


@compiled
def noun_pattern(number: int, arguments: int) -> int:
    """First of two, second of three, and so on. It is read only where no verb is found."""
    of = min(arguments, MOST_NOUNS) - 1
    return MOST_NOUNS * of + min(number, of)


def _pattern_label(value: int, _: Spelling) -> str:
    of, number = divmod(value, MOST_NOUNS)
    ordinal = ("first", "second", "third", "fourth", "fifth", "last")[number]
    return f"{ordinal} of {of + 1}" if of else "only noun"


@compiled
def verb_distance(side: int, nearer: int, on_its_side: int) -> int:
    """The nearer of two nouns before the verb, the only noun after it, and so on."""
    of = min(on_its_side, FARTHEST) - 1
    return FARTHEST * (FARTHEST * side + of) + min(nearer, of)


def _distance_label(value: int, _: Spelling) -> str:
    side, of, nearer = np.unravel_index(value, (2, FARTHEST, FARTHEST))
    places = ("nearer", "farther") if of == 1 else ("nearest", "middle", "farthest")
    place = f"{places[nearer]} of {of + 1}" if of else "only noun"
    return f"{place} {SIDES[side]}"


@compiled
def function_word(reading: Reading, length: int, forms: Any, place: int) -> int:
    if not 0 <= place < length or reading.kinds[place] == NOUN or reading.kinds[place] == VERB:
        return NONE
    rank = forms[reading.forms[place]].rank
    return rank if rank < WORDS else NONE


@compiled
def verb_frame(reading: Reading, forms: Any, verb: int, side: int) -> int:
    """The verb's ending and the function word before it, as in "was _ed", for each side."""
    rank = WORDS
    if verb > 0 and reading.kinds[verb - 1] != NOUN:
        rank = min(forms[reading.forms[verb - 1]].rank, WORDS)
    return 2 * (ENDINGS * rank + forms[reading.forms[verb]].ending) + side


def _frame_label(value: int, spelling: Spelling) -> str:
    rank, ending, side = map(int, np.unravel_index(value, (WORDS + 1, ENDINGS, 2)))
    before = f"{spelling.forms[rank]} " if rank < WORDS else ""
    return f"{SIDES[side]} “{before}_{spelling.endings[ending]}”"


def _marked_label(value: int, spelling: Spelling) -> str:
    marker, ending = divmod(value, ENDINGS)
    return f"{_marker_label(marker, spelling)} “_{spelling.endings[ending]}”"


def _marker_label(value: int, spelling: Spelling) -> str:
    return f"after “{spelling.forms[value // 2]}”, {SIDES[value % 2]}"


def _following_label(value: int, spelling: Spelling) -> str:
    rank, place = divmod(value, PLACES)
    return f"followed by “{spelling.forms[rank]}”, {_distance_label(place, spelling)}"


def _places(_: Common, first: int = 0, width: int = MOST_NOUNS) -> list[int]:
    return [first + width * of + number for of in range(FARTHEST) for number in range(of + 1)]


def _both_sides(common: Common) -> list[int]:
    return [2 * rank + side for rank in common.function_words for side in range(2)]


CUES = (
    Cue("noun_pattern", GENERAL, "npattern", MOST_NOUNS**2, _pattern_label, _places),
    Cue("verb_side", GENERAL, "vposition", 2, lambda value, _: SIDES[value], lambda _: range(2)),
    Cue(
        "verb_distance",
        GENERAL,
        "distance",
        PLACES,
        _distance_label,
        lambda common: [*_places(common, 0, FARTHEST), *_places(common, FARTHEST**2, FARTHEST)],
    ),
    Cue("word_before", SPECIFIC, "distance", 2 * WORDS, _marker_label, _both_sides),
    Cue("word_after", SPECIFIC, "distance", PLACES * WORDS, _following_label),
    Cue("verb_frame", SPECIFIC, "distance", 2 * ENDINGS * (WORDS + 1), _frame_label),
    Cue("marker_with_verb", SPECIFIC, "distance", 2 * WORDS * ENDINGS, _marked_label),
    Cue(
        "noun_ending",
        SPECIFIC,
        "words",
        ENDINGS,
        lambda value, spelling: f"the ending “-{spelling.endings[value]}”",
        lambda common: range(1, common.endings),
    ),
    Cue(
        "pronoun_form",
        OWN,
        "words",
        WORDS,
        lambda value, spelling: f"the pronoun “{spelling.forms[value]}”",
        lambda common: common.pronouns[common.pronouns < WORDS],
    ),
    Cue("animacy", GIVEN, "words", 1, lambda *_: "inanimate"),
)
(
    NOUN_PATTERN,
    VERB_SIDE,
    VERB_DISTANCE,
    WORD_BEFORE,
    WORD_AFTER,
    VERB_FRAME,
    MARKER_WITH_VERB,
    NOUN_ENDING,
    PRONOUN_FORM,
    ANIMACY,
) = range(len(CUES))
CUE_COUNT = len(CUES)
STAGES = np.array([cue.stage for cue in CUES])
FIRST_WEIGHT = np.cumsum([0, *(cue.size for cue in CUES)])


@compiled
def describe(reading: Reading, length: int, nouns: Any, verb: int, forms: Any) -> None:
    """Give each noun its cues' values, for the verb at this place or for NONE."""
    first, before, end = nouns[0].number, nouns[0].number, nouns[-1].number + 1
    for noun in nouns:
        before = noun.number + 1 if noun.place < verb else before
    for noun in nouns:
        form, cues = forms[noun.form], noun.cues
        for cue in range(CUE_COUNT):
            cues[cue] = NONE
        cues[NOUN_ENDING] = form.ending if form.ending and not noun.is_pronoun else NONE
        cues[PRONOUN_FORM] = form.rank if noun.is_pronoun and form.rank < WORDS else NONE
        cues[ANIMACY], noun.shared = 0, False
        if verb == NONE:
            cues[NOUN_PATTERN] = noun_pattern(noun.number, end)
            continue
        side = int(noun.number >= before)
        nearer = noun.number - before if side else before - 1 - noun.number
        on_its_side = end - before if side else before - first
        cues[VERB_SIDE] = side
        cues[VERB_DISTANCE] = verb_distance(side, nearer, on_its_side)
        noun.shared = reading.verbs[noun.verbs_before] != NONE if side else noun.verbs_before > 0
        cues[VERB_FRAME] = verb_frame(reading, forms, verb, side)
        marker = function_word(reading, length, forms, noun.marker)
        following = function_word(reading, length, forms, noun.place + 1)
        if marker != NONE:
            cues[WORD_BEFORE] = 2 * marker + side
            cues[MARKER_WITH_VERB] = ENDINGS * cues[WORD_BEFORE] + forms[reading.forms[verb]].ending
        if following != NONE:
            cues[WORD_AFTER] = PLACES * following + cues[VERB_DISTANCE]


@compiled
def presence(noun: Any, cue: int) -> float:
    """How far a cue applies. Most are there or not."""
    if cue in (WORD_BEFORE, MARKER_WITH_VERB):
        return noun.marked
    return noun.inanimate if cue == ANIMACY else 1
