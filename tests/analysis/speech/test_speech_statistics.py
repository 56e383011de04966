import numpy as np
import pytest

from childsim.analysis.speech.statistics import noun_positions, speech_statistics
from childsim.corpora.corpus import Corpus, WordClass
from childsim.errors import ChildsimError

CLASSES = {
    "n": WordClass.NOUN,
    "p": WordClass.PRONOUN,
    "v": WordClass.VERB,
    "a": WordClass.AUXILIARY,
    "?": WordClass.UNTAGGED,
}


def corpus(*utterances):
    tokens = [token.split("/") for utterance in utterances for token in utterance.split()]
    vocabulary = tuple(dict.fromkeys(word for word, _ in tokens))
    words = np.array([vocabulary.index(word) for word, _ in tokens], np.int32)
    return Corpus(
        vocabulary,
        words,
        words,
        np.array([CLASSES[tag] for _, tag in tokens], np.uint8),
        np.cumsum([0, *(len(utterance.split()) for utterance in utterances)]),
        np.zeros(len(utterances), np.int16),
    )


def test_a_worked_example():
    speech = corpus("look/v", "you/p eat/v pie/n", "it/p is/a pie/n", "eat/v it/p", "blah/?")
    assert list(speech_statistics(speech).values()) == pytest.approx(
        [2, 3 / 4, 1 / 3, 1 / 3, 1 / 3, 0, 3 / 5, 1]
    )


def test_the_commonest_nouns_ignore_letter_case():
    speech = corpus(*(f"noun{n}/n" for n in range(150)), *(f"Noun{n}/n" for n in range(100)))
    assert speech_statistics(speech)["share of the 100 commonest nouns"] == 200 / 250


def test_a_share_of_nothing_is_missing_and_not_zero():
    assert np.isnan(speech_statistics(corpus("pie/n"))["of those, with 1 noun"])


def test_untagged_speech_is_refused():
    with pytest.raises(ChildsimError, match="tagged"):
        speech_statistics(corpus("you/? eat/?"))


def test_nouns_are_placed_by_the_first_verb():
    speech = corpus("a/n b/p is/a give/v c/n try/v d/n", "e/p is/a f/n", "g/n go/v")
    found = {
        name: "".join(speech.vocabulary[word] for word in speech.words[there])
        for name, there in noun_positions(speech).items()
        if there.any()
    }
    assert found == {
        "second before the verb": "a",
        "just before the verb": "bg",
        "just after the verb": "c",
        "later after the verb": "d",
        "first of two, with no verb": "e",
        "second of two, with no verb": "f",
        "only noun, with a verb": "g",
    }
