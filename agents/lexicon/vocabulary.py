"""The child's lexicon: words become known by hearing, and known words teach their frames."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import (
    KINDS,
    NOUN_KIND,
    NOVEL,
    VERB_KIND,
    Inventory,
    Sentences,
)
from ...parameter import ParameterGroup, fitted, parameter
from ..compiled import compiled
from ..roles.cues import NOUN, VERB
from ..roles.recovery import RecoveryParameters

UNKNOWN = int(WordClass.UNTAGGED)
LARGEST_EXPONENT = 600
TYPICAL_LETTERS = 5
FRAME_PURITY = 0.6
DOUBTFUL_LEAD = 5
FEWEST_TYPES = 30


class LexiconParameters(ParameterGroup):
    hearings: float = fitted(
        "lexicon.hearings",
        "Hearings of a noun, said alone, that a beginner needs to learn it",
        unit="hearings",
        low=0.001,
        high=1e6,
    )
    acceleration: float = fitted(
        "lexicon.acceleration",
        "How fast the worth of a hearing grows with the speech heard so far",
        unit="log, per million utterances",
        low=0,
        high=1000,
    )
    brevity: float = fitted(
        "lexicon.brevity",
        "Power by which the worth of a hearing falls with the utterance's length",
        low=0,
        high=5,
    )
    final_position: float = fitted(
        "lexicon.final_position",
        "Worth of a hearing at the end of an utterance, against one inside it",
        unit="times",
        low=1,
        high=1000,
    )
    letter_cost: float = fitted(
        "lexicon.letter_cost",
        "Hearings needed for each further letter",
        unit="times",
        low=0.5,
        high=2,
    )
    name_cost: float = fitted(
        "lexicon.name_cost",
        "Hearings for a name, against a noun",
        unit="times",
        low=0.001,
        high=1e6,
    )
    verb_cost: float = fitted(
        "lexicon.verb_cost", "The same for a verb", unit="times", low=0.001, high=1e6
    )
    adjective_cost: float = fitted(
        "lexicon.adjective_cost", "The same for an adjective", unit="times", low=0.001, high=1e6
    )
    preposition_cost: float = fitted(
        "lexicon.preposition_cost", "The same for a preposition", unit="times", low=0.001, high=1e6
    )
    interjection_cost: float = fitted(
        "lexicon.interjection_cost",
        "The same for a sound or a routine",
        unit="times",
        low=0.001,
        high=1e6,
    )
    function_word_cost: float = fitted(
        "lexicon.function_word_cost",
        "The same for any other word",
        unit="times",
        low=0.001,
        high=1e6,
    )
    pronoun_cost: float = parameter(
        100.0, "The same for a pronoun", unit="times", low=0.001, high=1e6
    )
    word_spread: float = parameter(
        1.5,
        "How much a word's difficulty differs between children",
        unit="SD of log",
        low=0,
        high=5,
    )
    child_spread: float = parameter(
        1.1,
        "How much children differ in what a hearing is worth to them",
        unit="SD of log",
        low=0,
        high=10,
    )
    noun_frame_types: float = parameter(
        30.0,
        "Known nouns that must share a frame before an unknown word in it is taken for a noun",
        unit="word types",
        low=1,
        high=1e5,
    )


class Lexicon(NamedTuple):
    """A frame is the word before ("the _") or the word's own ending ("_ng")."""

    known: NDArray[np.bool_]
    hearings_left: NDArray[np.float64]
    clarity: NDArray[np.float64]  # of a word, by the length of its utterance
    final_position: float
    frame_types: NDArray[np.int32]  # for each frame, its known words of each kind
    frame_votes: NDArray[np.float32]  # once trusted, its purity: above 0 for nouns, below for verbs
    types_met: NDArray[np.int32]  # for each ending, its words heard, known or not
    met_forms: NDArray[np.bool_]
    counted_pairs: NDArray[np.bool_]
    counted_forms: NDArray[np.bool_]
    first_ending: int
    nouns_to_trust: float
    verbs_to_trust: float
    share_to_trust: float


def difficulty(inventory: Inventory, parameters: LexiconParameters) -> NDArray[np.float64]:
    """The hearings that each lexeme costs the average child. A fact of the word, not a belief."""
    costs = np.full(len(WordClass), parameters.function_word_cost)
    costs[WordClass.NOUN] = 1
    costs[[WordClass.PRONOUN, WordClass.WH]] = parameters.pronoun_cost
    costs[WordClass.VERB] = parameters.verb_cost
    costs[WordClass.ADJECTIVE] = parameters.adjective_cost
    costs[WordClass.PREPOSITION] = parameters.preposition_cost
    costs[WordClass.INTERJECTION] = parameters.interjection_cost
    extra_letters = np.minimum(inventory.letters, 3 * TYPICAL_LETTERS) - TYPICAL_LETTERS
    by_class = np.where(inventory.is_name, parameters.name_cost, costs[inventory.classes])
    return parameters.hearings * by_class * parameters.letter_cost**extra_letters


def clarity(lengths: NDArray[np.integer], parameters: LexiconParameters) -> NDArray[np.float64]:
    """The worth of a word inside an utterance of each length. A word said alone is worth one."""
    return np.maximum(lengths, 1.0) ** -parameters.brevity / parameters.final_position


def practice(utterances_heard: float, aptitude: float, parameters: LexiconParameters) -> float:
    """What a hearing is worth by now. `aptitude` is the child's, standard normal."""
    gained = parameters.acceleration * utterances_heard / 1e6
    return math.exp(min(gained + parameters.child_spread * aptitude, LARGEST_EXPONENT))


def new_lexicon(
    inventory: Inventory,
    parameters: LexiconParameters,
    luck: NDArray[np.float64],
    recovery: RecoveryParameters,
) -> Lexicon:
    """`luck` is this child's with each word, standard normal."""
    spread = np.exp(parameters.word_spread * luck)
    first_ending = len(inventory.forms) + 1
    frames = first_ending + len(inventory.endings) + 1
    return Lexicon(
        known=np.zeros(len(inventory), np.bool_),
        hearings_left=difficulty(inventory, parameters) * spread,
        clarity=clarity(np.arange(inventory.longest + 1), parameters),
        final_position=parameters.final_position,
        frame_types=np.zeros((frames, len(KINDS)), np.int32),
        frame_votes=np.zeros(frames, np.float32),
        types_met=np.zeros(frames, np.int32),
        met_forms=np.zeros((first_ending, len(KINDS)), np.bool_),
        counted_pairs=np.zeros(inventory.pairs.max() + 1, np.bool_),
        counted_forms=np.zeros((first_ending, len(KINDS)), np.bool_),
        first_ending=first_ending,
        nouns_to_trust=parameters.noun_frame_types,
        verbs_to_trust=recovery.verbs_to_trust,
        share_to_trust=recovery.ending_share,
    )


@compiled
def listen(
    lexicon: Lexicon,
    speech: Sentences,
    pairs: NDArray[np.int32],
    kinds: NDArray[np.uint8],
    utterance: int,
    worth: float,
) -> bool:
    """Learn from each word, and say whether the utterance has anything left to teach."""
    start, end = speech.offsets[utterance], speech.offsets[utterance + 1]
    worth *= lexicon.clarity[end - start]
    more_to_learn = False
    for token in range(start, end):
        lexeme = speech.lexemes[token]
        if not lexicon.known[lexeme]:
            more_to_learn = True
            meet_form(lexicon, speech, token, kinds[lexeme])
            lexicon.hearings_left[lexeme] -= worth * (
                lexicon.final_position if token == end - 1 else 1.0
            )
            lexicon.known[lexeme] = lexicon.hearings_left[lexeme] <= 0
        elif not lexicon.counted_pairs[pairs[token]]:
            lexicon.counted_pairs[pairs[token]] = True
            learn_frames(lexicon, speech, token, token == start, kinds[lexeme])
    return more_to_learn


@compiled
def meet_form(lexicon: Lexicon, speech: Sentences, token: int, kind: int) -> None:
    if not lexicon.met_forms[speech.forms[token], kind]:
        lexicon.met_forms[speech.forms[token], kind] = True
        lexicon.types_met[lexicon.first_ending + speech.endings[token]] += 1


@compiled
def learn_frames(lexicon: Lexicon, speech: Sentences, token: int, first: bool, kind: int) -> None:
    if not first:
        add_to_frame(lexicon, speech.forms[token - 1], kind)
    if not lexicon.counted_forms[speech.forms[token], kind]:
        lexicon.counted_forms[speech.forms[token], kind] = True
        meet_form(lexicon, speech, token, kind)
        add_to_frame(lexicon, lexicon.first_ending + speech.endings[token], kind)


@compiled
def add_to_frame(lexicon: Lexicon, frame: int, kind: int) -> None:
    types = lexicon.frame_types
    types[frame, kind] += 1
    total = types[frame, 0] + types[frame, 1] + types[frame, 2]
    nouns, verbs = types[frame, NOUN_KIND], types[frame, VERB_KIND]
    most = max(nouns, verbs)
    enough = lexicon.nouns_to_trust if nouns > verbs else lexicon.verbs_to_trust
    # A small corpus may hold too few verbs: knowing most of those it met is enough too.
    exhausted = (
        most >= FEWEST_TYPES and total >= lexicon.share_to_trust * lexicon.types_met[frame] > 0
    )
    trusted = (most >= enough or (exhausted and verbs > nouns)) and most >= FRAME_PURITY * total
    lexicon.frame_votes[frame] = trusted * (most if nouns > verbs else -most) / total


@compiled
def word_class(
    lexicon: Lexicon, sentences: Sentences, token: int, first: bool, finds_verbs: bool
) -> int:
    """A known word's own tag; for an unknown word, what its more reliable frame suggests."""
    if lexicon.known[sentences.lexemes[token]]:
        return int(sentences.classes[token])
    before = lexicon.frame_votes[NOVEL if first else sentences.forms[token - 1]]
    ending = lexicon.first_ending + sentences.endings[token]
    vote = before if abs(before) > abs(lexicon.frame_votes[ending]) else lexicon.frame_votes[ending]
    if vote > 0:
        # Nouns are trusted long before verbs, and "are _" alone would make "gorping" one.
        lead = lexicon.frame_types[ending, VERB_KIND] - lexicon.frame_types[ending, NOUN_KIND]
        return UNKNOWN if lead >= DOUBTFUL_LEAD else NOUN
    return VERB if vote < 0 and finds_verbs else UNKNOWN
