import numpy as np
import pytest

from childsim.corpora.corpus import Corpus, WordClass

CLASSES = {
    "n": WordClass.NOUN,
    "p": WordClass.PRONOUN,
    "v": WordClass.VERB,
    "d": WordClass.DETERMINER,
    "c": WordClass.CONJUNCTION,
    "i": WordClass.PREPOSITION,
    "w": WordClass.WH,
    "x": WordClass.AUXILIARY,
}


@pytest.fixture(scope="session")
def tagged():
    """Makes a corpus from sentences such as "you/p eat/v it/p"."""

    def make(*sentences):
        tokens = [token.split("/") for sentence in sentences for token in sentence.split()]
        vocabulary, words = np.unique([word for word, _ in tokens], return_inverse=True)
        return Corpus(
            tuple(vocabulary.tolist()),
            words.astype(np.int32),
            words.astype(np.int32),
            np.array([CLASSES[tag] for _, tag in tokens], np.uint8),
            np.cumsum([0, *(len(sentence.split()) for sentence in sentences)]),
            np.full(len(sentences), 20, np.int16),
        )

    return make
