import numpy as np
import pytest

from childsim.corpora.corpus import Corpus, WordClass
from childsim.tools.constructions import constructions, marked_places

CLASSES = {
    WordClass.NOUN: "dog cat ball",
    WordClass.PRONOUN: "me it you",
    WordClass.VERB: "give chased chase",
    WordClass.AUXILIARY: "was did",
    WordClass.WH: "who",
    WordClass.DETERMINER: "the",
    WordClass.PREPOSITION: "to by with",
    WordClass.CONJUNCTION: "and",
}


def corpus(*utterances):
    of_word = {word: kind for kind, words in CLASSES.items() for word in words.split()}
    vocabulary, said = tuple(of_word), " ".join(utterances).split()
    return Corpus(
        vocabulary,
        np.array([vocabulary.index(word) for word in said]),
        np.array([vocabulary.index(word.replace("chased", "chase")) for word in said]),
        np.array([of_word[word] for word in said]),
        np.cumsum([0, *(len(utterance.split()) for utterance in utterances)]),
        np.zeros(len(utterances), np.int16),
    )


@pytest.mark.parametrize(
    ("utterances", "expected"),
    [
        (["give me the ball"], {"double-object dative"}),
        (["give me", "the ball"], set()),
        (["give it to the dog"], {"prepositional dative"}),
        (["the cat was chased by the dog"], {"be-passive", 'passive with "by"'}),
        (["who chased the cat"], {'subject question with "who"'}),
        (["who did the dog chase"], {'object question with "who"'}),
        (["the dog and the cat chase it"], {"conjoined subject", "conjoined nouns"}),
        (["chase the dog and the cat"], {"conjoined object", "conjoined nouns"}),
    ],
)
def test_each_sentence_holds_its_own_constructions_and_no_other(utterances, expected):
    found = {name for name, at in constructions(corpus(*utterances)).items() if at.any()}
    assert found - {"verb in -ed"} == expected


def test_a_marked_place_is_that_of_the_noun_and_not_its_article():
    places = marked_places(corpus("chase it with the ball"))
    assert list(np.flatnonzero(places['after "with"'])) == [4]
