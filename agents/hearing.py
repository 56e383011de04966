"""The child's inner loop: recognise the words, learn the roles, note the fillers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..environment.annotation.gold_feedback import NO_GOLD, GoldFeedback
from ..environment.annotation.inventory import NOVEL, Sentences
from .compiled import AHEAD, compiled, prefetch
from .lexicon.vocabulary import Lexicon, listen, word_class
from .meanings.memory import AGENT_SLOT, NO_SLOT, OBJECT_SLOT, OBLIQUE_SLOT, SLOTS, Memory
from .roles.babysrl import GOLD, NO_LABEL, BabySRL, learn_proposition, unique_agent
from .roles.cues import NO_VERB, VERB, Reading, describe_nouns, find_nouns
from .roles.recovery import count_joined_pairs

# An utterance is FAMILIAR once it has no word or frame left to teach, and SPENT if no role either.
FRESH, FAMILIAR, SPENT = range(3)


class Input(NamedTuple):
    speech: Sentences
    pairs: NDArray[np.int32]
    kinds: NDArray[np.uint8]
    gold: GoldFeedback


class Mind(NamedTuple):
    lexicon: Lexicon
    srl: BabySRL
    memory: Memory
    animacy: NDArray[np.int8]
    wear: NDArray[np.uint8]  # of each utterance
    pairs_to_join: NDArray[np.float64]  # one number, counting down; infinite if it never will
    finds_verbs: bool


class Scratch(NamedTuple):
    reading: Reading
    hints: NDArray[np.int8]
    scores: NDArray[np.float64]
    queue: NDArray[np.int64]


@compiled
def hear(
    mind: Mind, heard: Input, scratch: Scratch, utterances: NDArray[np.int64], practice: float
) -> None:
    speech, queue, queued = heard.speech, scratch.queue, 0
    for utterance in utterances:
        queue[queued] = utterance
        queued += mind.wear[utterance] != SPENT
    for turn in range(queued):
        anticipate(mind, heard, queue, turn, queued)
        utterance = queue[turn]
        start, end = speech.offsets[utterance], speech.offsets[utterance + 1]
        if mind.wear[utterance] == FRESH:
            mind.memory.heard[utterance] = True
            if not listen(mind.lexicon, speech, heard.pairs, heard.kinds, utterance, practice):
                mind.wear[utterance] = FAMILIAR
        has_verb = recognise(mind, speech, start, end, scratch.reading)
        counting = 0 < mind.pairs_to_join[0] < np.inf
        if counting:
            mind.pairs_to_join[0] -= count_joined_pairs(scratch.reading, end - start, mind.animacy)
        if has_verb:
            understand(mind, heard.gold, scratch, start, end - start)
        elif mind.wear[utterance] == FAMILIAR and not counting:
            mind.wear[utterance] = SPENT


@compiled
def anticipate(mind: Mind, heard: Input, queue: NDArray[np.int64], turn: int, queued: int) -> None:
    speech = heard.speech
    prefetch(speech.offsets, queue[min(turn + 2 * AHEAD, queued - 1)])
    start = speech.offsets[queue[min(turn + AHEAD, queued - 1)]]
    prefetch(speech.lexemes, start)
    prefetch(speech.classes, start)
    prefetch(speech.forms, start)
    prefetch(speech.endings, start)
    prefetch(heard.pairs, start)
    prefetch(mind.memory.fillers, start)


@compiled
def recognise(mind: Mind, speech: Sentences, start: int, end: int, reading: Reading) -> bool:
    """Give each word the class that the child takes it for, and say whether one is a verb."""
    has_verb = False
    for token in range(start, end):
        lexeme = speech.lexemes[token]
        taken_for = word_class(mind.lexicon, speech, token, token == start, mind.finds_verbs)
        reading.classes[token - start] = taken_for
        reading.lexemes[token - start] = lexeme * mind.lexicon.known[lexeme]
        has_verb |= taken_for == VERB
    return has_verb


@compiled
def understand(mind: Mind, gold: GoldFeedback, scratch: Scratch, start: int, length: int) -> None:
    """Each verb makes one proposition, with every noun of the utterance a candidate."""
    reading = scratch.reading
    nouns = find_nouns(reading, length, mind.pairs_to_join[0] <= 0)
    if nouns == 0:
        return
    earlier_verb = NO_VERB
    for verb in range(length):
        if reading.classes[verb] != VERB:
            continue
        describe_nouns(reading, nouns, verb)
        for noun in range(nouns):
            scratch.hints[noun] = hint(mind, gold, reading, start + verb, reading.places[noun])
        learn_proposition(mind.srl, reading.cues, scratch.hints, 0, nouns, scratch.scores)
        note_fillers(mind.memory, scratch, start, nouns, verb, earlier_verb)
        earlier_verb = verb


@compiled
def hint(mind: Mind, gold: GoldFeedback, reading: Reading, verb_token: int, place: int) -> int:
    if mind.srl.feedback != GOLD:
        return int(mind.animacy[reading.lexemes[place]])
    first = gold.first_label[verb_token]
    return NO_LABEL if first == NO_GOLD else int(gold.labels[first + place])


@compiled
def note_fillers(
    memory: Memory, scratch: Scratch, start: int, nouns: int, verb: int, earlier_verb: int
) -> None:
    """A noun fills a slot of the nearest verb before it, unless it is the next verb's agent."""
    reading = scratch.reading
    agent = unique_agent(scratch.scores, 0, nouns, False)
    lexeme, has_object = reading.lexemes[verb], False
    for noun in range(nouns):
        place = reading.places[noun]
        if noun == agent and place > earlier_verb:
            slot = AGENT_SLOT
        elif place < verb and earlier_verb != NO_VERB:
            continue
        elif reading.markers[noun] != NOVEL:
            slot = OBLIQUE_SLOT
        elif scratch.scores[noun] <= 0 and not has_object:
            slot, has_object = OBJECT_SLOT, True
        else:
            slot = NO_SLOT
        memory.fillers[start + place] = 0 if lexeme == NOVEL else lexeme * SLOTS + slot


@compiled
def classify(mind: Mind, sentences: Sentences, classes: NDArray[np.uint8]) -> None:
    for sentence in range(len(sentences.offsets) - 1):
        start = sentences.offsets[sentence]
        for token in range(start, sentences.offsets[sentence + 1]):
            classes[token] = word_class(
                mind.lexicon, sentences, token, token == start, mind.finds_verbs
            )
