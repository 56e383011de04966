"""What the paper's BabySRL sees of a sentence: its nouns, and the cues to each one's role."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import NOVEL
from ...kernels import compiled

NOUN, PRONOUN = int(WordClass.NOUN), int(WordClass.PRONOUN)
VERB, PREPOSITION = int(WordClass.VERB), int(WordClass.PREPOSITION)
NO_VERB = -1

# The columns of a noun's cues. Each holds the number of a weight.
NOUN_WORD, VERB_WORD, NOUN_PATTERN, VERB_POSITION, VERB_DISTANCE, SIDE_PATTERN, MARKER = range(7)
CUE_NAMES = (
    "the word itself",
    "the verb itself",
    "its place among the nouns",
    "its side of the verb",
    "its distance from the verb",
    "its place on its side of the verb",
    "its preposition",
)
CUES = len(CUE_NAMES)
CUES_OF_FEATURES = {"words": 2, "npattern": 3, "vposition": 4, "distance": CUES}

# Where each cue's weights lie. A cue that does not apply has ABSENT, whose weight stays zero.
ABSENT, BIAS = 0, 1
MOST_NOUNS, FARTHEST = 6, 3
FIRST_PATTERN = 2
FIRST_POSITION = FIRST_PATTERN + MOST_NOUNS * MOST_NOUNS
FIRST_DISTANCE = FIRST_POSITION + 2
FIRST_SIDE_PATTERN = FIRST_DISTANCE + 2 * FARTHEST
FIRST_LEXICAL = FIRST_SIDE_PATTERN + 2 * FARTHEST * FARTHEST
AS_WORD, AS_MARKER = range(2)


class TaggedUtterance(NamedTuple):
    """Room for the reading of one sentence. Places count words from the sentence's start."""

    classes: NDArray[np.uint8]  # of each word, as the listener takes it
    lexemes: NDArray[np.int32]  # of each word, NOVEL where the listener does not know it
    places: NDArray[np.int32]  # of each noun
    markers: NDArray[np.int32]  # of each noun: the preposition that leads to it
    cues: NDArray[np.uint32]


def new_tagged_utterance(longest: int) -> TaggedUtterance:
    lexemes, places, markers = np.zeros((3, longest + 1), np.int32)
    cues = np.zeros((longest + 1, CUES), np.uint32)
    return TaggedUtterance(np.zeros(longest + 1, np.uint8), lexemes, places, markers, cues)


def weight_count(lexemes: int) -> int:
    return FIRST_LEXICAL + 2 * lexemes


@compiled
def find_nouns(reading: TaggedUtterance, length: int) -> int:
    """Every noun is a candidate argument, and a run of nouns collapses to its last."""
    nouns, marker = 0, NOVEL
    reading.classes[length] = 0
    for place in range(length):
        word_class = reading.classes[place]
        if word_class == PRONOUN or (word_class == NOUN and reading.classes[place + 1] != NOUN):
            reading.places[nouns], reading.markers[nouns] = place, marker
            nouns, marker = nouns + 1, NOVEL
        elif word_class == PREPOSITION:
            marker = reading.lexemes[place]
        elif word_class == VERB:
            marker = NOVEL
    return nouns


@compiled
def describe_nouns(reading: TaggedUtterance, nouns: int, verb: int) -> None:
    """Fill in each noun's cues, given the place of the verb or NO_VERB."""
    before, cues = 0, reading.cues
    for noun in range(nouns):
        before = noun + 1 if reading.places[noun] < verb else before
    for noun in range(nouns):
        cues[noun, NOUN_WORD] = lexical(reading.lexemes[reading.places[noun]], AS_WORD)
        cues[noun, NOUN_PATTERN] = noun_pattern(noun, nouns)
        if verb == NO_VERB:
            for cue in (VERB_WORD, VERB_POSITION, VERB_DISTANCE, SIDE_PATTERN, MARKER):
                cues[noun, cue] = ABSENT
            continue
        after = noun >= before
        between = noun - before if after else before - 1 - noun
        on_its_side = nouns - before if after else before
        cues[noun, VERB_WORD] = lexical(reading.lexemes[verb], AS_WORD)
        cues[noun, VERB_POSITION] = verb_position(after)
        cues[noun, VERB_DISTANCE] = verb_distance(after, between)
        cues[noun, SIDE_PATTERN] = side_pattern(after, between, on_its_side)
        cues[noun, MARKER] = lexical(reading.markers[noun], AS_MARKER)


@compiled
def lexical(lexeme: int, use: int) -> int:
    return ABSENT if lexeme == NOVEL else FIRST_LEXICAL + 2 * lexeme + use


@compiled
def noun_pattern(argument: int, arguments: int) -> int:
    """First of two, second of three, and so on."""
    of = min(arguments, MOST_NOUNS) - 1
    return FIRST_PATTERN + MOST_NOUNS * of + min(argument, of)


@compiled
def verb_position(after: bool) -> int:
    return FIRST_POSITION + after


@compiled
def verb_distance(after: bool, between: int) -> int:
    """Its signed distance from the verb, counted in nouns."""
    return FIRST_DISTANCE + FARTHEST * after + min(between, FARTHEST - 1)


@compiled
def side_pattern(after: bool, between: int, on_its_side: int) -> int:
    """The nearer of two nouns before the verb, the only noun after it, and so on."""
    of = min(on_its_side, FARTHEST) - 1
    return FIRST_SIDE_PATTERN + FARTHEST * (FARTHEST * after + of) + min(between, of)


@cache
def structural_cues() -> list[tuple[str, int, int]]:
    """The weights that users are shown: each one's name, its cue and its number."""
    patterns = {"only noun": (0, 1), "first of 2": (0, 2), "second of 2": (1, 2)}
    patterns |= {"first of 3": (0, 3), "second of 3": (1, 3), "third of 3": (2, 3)}
    sides = {"only noun": (0, 1), "nearer of 2": (0, 2), "farther of 2": (1, 2)}
    shown = [(name, NOUN_PATTERN, noun_pattern(*nouns)) for name, nouns in patterns.items()]
    for after, side in ((False, "before the verb"), (True, "after the verb")):
        shown.append((side, VERB_POSITION, verb_position(after)))
        for between, name in enumerate(("nearest", "next nearest")):
            shown.append((f"{name} {side}", VERB_DISTANCE, verb_distance(after, between)))
        for name, nouns in sides.items():
            shown.append((f"{name} {side}", SIDE_PATTERN, side_pattern(after, *nouns)))
    return shown
