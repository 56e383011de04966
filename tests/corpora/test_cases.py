import json
from pathlib import Path

import numpy as np
import pytest

from childsim.corpora.corpus import UNKNOWN_AGE, WordClass
from childsim.corpora.loading import load

EXPECTED = json.loads((Path(__file__).parent / "cases/expected.json").read_text("utf-8"))


def lemmas(corpus, word_class):
    utterances = [corpus.take(np.array([u])) for u in range(len(corpus))]
    return [[corpus.vocabulary[n] for n in u.lemmas[u.classes == word_class]] for u in utterances]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_reads_as_expected(name, cases, texts):
    expected, speech = EXPECTED[name], load([cases / name])
    assert texts(speech) == expected["utterances"]
    assert set(speech.corpus.ages) == {expected["age_months"] or UNKNOWN_AGE}
    if "nouns" in expected:
        assert lemmas(speech.corpus, WordClass.NOUN) == expected["nouns"]
        assert lemmas(speech.corpus, WordClass.VERB) == expected["verbs"]
    if "misaligned" in expected:
        untagged = [" ".join(words) for words in lemmas(speech.corpus, WordClass.UNTAGGED)]
        assert untagged == [
            text if place in expected["misaligned"] else ""
            for place, text in enumerate(expected["utterances"])
        ]
