import json
from pathlib import Path

import numpy as np
import pytest

from childsim.corpora.annotation.gold import Role
from childsim.corpora.corpus import UNKNOWN_AGE, WordClass
from childsim.corpora.loading import read
from childsim.corpora.metadata.selection import Selection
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
    "bracketed_speaker.txt": "no known adult.*SPEAKER_00, SPEAKER_01.*--speaker",
    "datavyu.csv": "Datavyu.*'utterance'",
    "datavyu_renamed.csv": "no known adult.*b, m",
    "label_above.txt": "line 1: .*Otter.*Export it as",
    "mor_in_form.conll.txt": "line 1: .*%mor item",
    "salt.slt": "line 1: .*SALT2CHAT",
    "salt.txt": "line 1: .*SALT2CHAT",
    "unspaced.csv": "no spaces between its words",
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_its_cause(name, cases):
    assert {"refused", "may_refuse"} & set(EXPECTED[name])
    with pytest.raises(ChildsimError, match=REFUSALS[name]):
        read([cases / name])


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in REFUSALS])
def test_each_case_reads_as_expected(name, cases, texts):
    expected, speech = EXPECTED[name], read([cases / name])
    assert texts(speech) == expected["utterances"]
    ages = expected.get("ages") or [expected["age_months"] or UNKNOWN_AGE] * len(speech.corpus)
    assert speech.corpus.ages.tolist() == ages
    for key in {"nouns", "verbs", "pronouns", "conjunctions"} & set(expected):
        assert lemmas(speech.corpus, WordClass[key[:-1].upper()]) == expected[key]
    if "children" in expected:
        assert [transcript.child for transcript in speech.transcripts] == expected["children"]
    if "distinct_children" in expected:
        assert len({one.child for one in speech.transcripts}) == expected["distinct_children"]
    if "agents" in expected:
        assert agents(speech) == expected["agents"]
    if "misaligned" in expected:
        untagged = [" ".join(words) for words in lemmas(speech.corpus, WordClass.UNTAGGED)]
        assert untagged == [
            text if place in expected["misaligned"] else ""
            for place, text in enumerate(expected["utterances"])
        ]


def test_a_namesake_is_chosen_with_its_corpus(cases, texts):
    file = cases / "db_namesakes.csv"
    assert texts(read([file], Selection(children=("Wren (Birch)",)))) == ["feed the hens"]
    with pytest.raises(ChildsimError, match="Several are called 'wren'"):
        read([file], Selection(children=("Wren",)))


def test_a_switched_word_is_untagged(cases):
    assert lemmas(read([cases / "switched_word.cha"]).corpus, WordClass.UNTAGGED) == [["leche"], []]


@pytest.mark.parametrize(
    ("rows", "ages"),
    [
        ("A,19,a\n,,b\nB,,c\n,20,d\n,,e", [19, 19, 20, 20]),
        ("A,19,a\nA,19,b\nA,19,c\nA,,d", [19, 19, 19]),
    ],
)
def test_an_age_is_filled_down_only_in_one_childs_rows_that_do_not_repeat_it(rows, ages, write):
    assert (
        read([write("a.csv", f"child,age_months,utterance\n{rows}")]).corpus.ages.tolist() == ages
    )
