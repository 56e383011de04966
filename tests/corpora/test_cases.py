import json
from pathlib import Path

import numpy as np
import pytest

from childsim.corpora.corpus import UNKNOWN_AGE, WordClass
from childsim.corpora.gold import Role
from childsim.corpora.loading import load
from childsim.errors import ChildsimError

EXPECTED = json.loads((Path(__file__).parent / "cases/expected.json").read_text("utf-8"))


def lemmas(corpus, word_class):
    utterances = [corpus.take(np.array([u])) for u in range(len(corpus))]
    return [[corpus.vocabulary[n] for n in u.lemmas[u.classes == word_class]] for u in utterances]


def agents(speech):
    found = [{} for _ in range(len(speech.corpus))]
    for row in (speech.gold.take(np.array([n])) for n in range(len(speech.gold))):
        names = [row.sentences.vocabulary[lemma] for lemma in row.sentences.lemmas]
        own = [name for name, role in zip(names, row.roles, strict=True) if role == Role.AGENT]
        found[row.utterances[0]][names[row.predicates[0]]] = own
    return found


REFUSALS = {
    "asr_participants.cha": "no known adult.*PAR0, PAR1",
    "age_months_days.csv": "line 2: .*months;days",
    "age_thousands.csv": "line 2: .*thousands",
    "age_mixed_units.csv": "line 3: .*may not be in months",
    "age_implausible.csv": "line 2: .*45 years old",
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_its_cause(name, cases):
    assert {"refused", "may_refuse"} & set(EXPECTED[name])
    with pytest.raises(ChildsimError, match=REFUSALS[name]):
        load([cases / name])


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in REFUSALS])
def test_each_case_reads_as_expected(name, cases, texts):
    expected, speech = EXPECTED[name], load([cases / name])
    assert texts(speech) == expected["utterances"]
    ages = expected.get("ages") or [expected["age_months"] or UNKNOWN_AGE] * len(speech.corpus)
    assert speech.corpus.ages.tolist() == ages
    for key in {"nouns", "verbs", "pronouns"} & set(expected):
        assert lemmas(speech.corpus, WordClass[key[:-1].upper()]) == expected[key]
    if "children" in expected:
        assert [transcript.child for transcript in speech.transcripts] == expected["children"]
    if "agents" in expected:
        assert agents(speech) == expected["agents"]
    if "misaligned" in expected:
        untagged = [" ".join(words) for words in lemmas(speech.corpus, WordClass.UNTAGGED)]
        assert untagged == [
            text if place in expected["misaligned"] else ""
            for place, text in enumerate(expected["utterances"])
        ]
