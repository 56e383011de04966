import numpy as np

from childsim.agents.lexicon.vocabulary import (
    LexiconParameters,
    listen,
    new_lexicon,
    practice,
    word_class,
)
from childsim.agents.roles.recovery import RecoveryParameters
from childsim.corpora.corpus import WordClass
from childsim.environment.annotation.inventory import Inventory

PLAIN = {"letter_cost": 1, "brevity": 1, "final_position": 2, "verb_cost": 1}


def lexicon_after(inventory, hearings, utterances, verb_frame_types=3):
    parameters = LexiconParameters(hearings=hearings, noun_frame_types=3, **PLAIN)
    recovery = RecoveryParameters(verb_frame_types=verb_frame_types)
    lexicon = new_lexicon(inventory, parameters, np.zeros(len(inventory)), recovery)
    for utterance in utterances:
        listen(lexicon, inventory.speech, inventory.pairs, inventory.kinds, utterance, 1.0)
    return lexicon


def guess(lexicon, inventory, sentence, finds_verbs=True):
    words = sentence.split()
    encoded = inventory.encode_plain([words])
    return word_class(lexicon, encoded, len(words) - 1, len(words) == 1, finds_verbs)


def test_a_word_is_learned_sooner_alone_or_last(tagged):
    inventory = Inventory(tagged("cup/n", "hat/n sock/n"))
    # Alone a hearing is worth 1, last of two 1/2, and first of two 1/4.
    known = [
        lexicon_after(inventory, 2, [0, 1] * times).known[1:].tolist() for times in (1, 2, 4, 8)
    ]
    assert known == [[0, 0, 0], [1, 0, 0], [1, 0, 1], [1, 1, 1]]


def test_a_tag_reaches_the_child_only_with_the_word(tagged):
    inventory = Inventory(tagged("cup/n"))
    assert guess(lexicon_after(inventory, 2, [0]), inventory, "cup") == WordClass.UNTAGGED
    assert guess(lexicon_after(inventory, 2, [0, 0]), inventory, "cup") == WordClass.NOUN


def test_a_frame_is_trusted_by_types_and_not_by_tokens(tagged):
    inventory = Inventory(tagged("the/d cup/n", "the/d hat/n", "the/d sock/n"))
    two_types = lexicon_after(inventory, 0.1, [0, 1] * 50)
    three_types = lexicon_after(inventory, 0.1, [0, 1, 2] * 2)
    assert guess(two_types, inventory, "the dax") == WordClass.UNTAGGED
    assert guess(three_types, inventory, "the dax") == WordClass.NOUN
    assert guess(three_types, inventory, "dax") == WordClass.UNTAGGED


def test_an_ending_marks_a_novel_verb_unless_that_is_cut_out(tagged):
    inventory = Inventory(tagged("eating/v", "running/v", "jumping/v"))
    lexicon = lexicon_after(inventory, 0.1, [0, 1, 2] * 2)
    assert guess(lexicon, inventory, "gorping") == WordClass.VERB
    assert guess(lexicon, inventory, "gorping", finds_verbs=False) == WordClass.UNTAGGED


def test_a_noun_frame_does_not_overrule_an_ending_that_leans_to_verbs(tagged):
    verbs = [f"{stem}ing/v" for stem in ("eat", "go", "cry", "fall", "push")]
    inventory = Inventory(tagged("are/x cups/n", "are/x hats/n", "are/x socks/n", *verbs))
    lexicon = lexicon_after(inventory, 0.1, list(range(8)) * 2, verb_frame_types=50)
    assert guess(lexicon, inventory, "are daxes") == WordClass.NOUN
    assert guess(lexicon, inventory, "are gorping") == WordClass.UNTAGGED


def test_an_ending_is_trusted_once_most_of_its_words_are_known(tagged):
    inventory = Inventory(tagged(*(f"v{number}ing/v" for number in range(50))))
    once_each = list(range(50))
    for well_known, expected in ((39, WordClass.UNTAGGED), (40, WordClass.VERB)):
        heard = once_each + list(range(well_known)) * 2
        lexicon = lexicon_after(inventory, 2, heard, verb_frame_types=1000)
        assert guess(lexicon, inventory, "gorping") == expected


def test_a_mixed_frame_is_not_trusted(tagged):
    words = ["eating/v", "running/v", "jumping/v", "ring/n", "thing/n", "king/n"]
    inventory = Inventory(tagged(*words))
    lexicon = lexicon_after(inventory, 0.1, list(range(6)) * 2)
    assert guess(lexicon, inventory, "gorping") == WordClass.UNTAGGED


def test_practice_grows_and_stays_finite():
    worth = [practice(heard, 0, LexiconParameters()) for heard in (0, 1e6, 1e12)]
    assert 1 == worth[0] < worth[1] < worth[2] < np.inf
