import numpy as np
import pytest

import childsim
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


@pytest.fixture(scope="session")
def aged(private_cache):
    """A copy of the typical child of the built-in speech, at 12, 21 or 36 months."""
    child = childsim.raise_child(8)
    children = {age: child.grow_to(age).copy() for age in (12, 21, 36)}
    return lambda age: children[age].copy()


@pytest.fixture(scope="session")
def trial():
    """What a child makes of one sentence between two scenes."""

    def sit(child, sentence, target, other, dialogue=(), **design):
        condition = {"name": "c", "sentence": sentence, "target": "a", "other": "b"}
        conditions = [condition | {"dialogue": dialogue}]
        scenes = {"a": target, "b": other}
        return child.sit({"scenes": scenes, "conditions": conditions, **design}).iloc[0]

    return sit
