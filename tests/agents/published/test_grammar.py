from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.agents.published.grammar import Grammar
from childsim.environment.world.files import load_world
from childsim.errors import ChildsimError

FACTORY = Grammar(replace(load_world("assembly-line"), verbs={}))
CHILD = Grammar(load_world("child"))


def slots(grammar, sentence):
    parse = grammar.parse(sentence)
    lemmas = [word.lemma for word in parse.words]
    return ", ".join(f"{lemmas[verb]} {slot} {lemmas[noun]}" for verb, slot, noun in parse.fillers)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Secure rr/dr hndl w/2 nuts", "secure object hndl, secure instrument nut"),
        (
            "Secure hrns to rsb w/2 int clips",
            "secure object hrns, secure destination rsb, secure instrument clip",
        ),
        ("Get inspection record", "get object record"),
        ("At bench, get manifest", "get location bench, get object manifest"),
        ("Get lock cylinder kit", "get object kit"),
        ("Get driver", "get object driver"),
        (
            "Allow to load paper to printers",
            "allow event load, load object paper, load destination printer",
        ),
    ],
)
def test_the_papers_sentences_parse_with_their_verbs_unknown(sentence, expected):
    assert slots(FACTORY, sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The dax is crying.", "cry agent dax"),
        ("The dax’s running!", "run agent dax"),
        ("I ate two daxes", "eat agent i, eat object dax"),
        ("The boy and the girl are gorping", "gorp agent boy, gorp agent girl"),
        ("Mommy flarged a piece of cake", "flarge agent mommy, flarge object cake"),
        ("Gorp the cafe\u0301", "gorp object café"),
        ("Can you gorp the can?", "gorp agent you, gorp object can"),
        ("Look at the dax", "look oblique dax"),
        ("Where's the dax?", ""),
    ],
)
def test_plain_sentences(sentence, expected):
    assert slots(CHILD, sentence) == expected


def test_an_unknown_words_class_follows_from_the_parse():
    def unknown(sentence):
        return {w.lemma: w.kind for w in CHILD.parse(sentence).words if w.unknown}

    assert unknown("Gorp the dax") == {"gorp": "verb", "dax": "noun"}
    assert unknown("The dax is zav") == {"dax": "noun", "zav": "other"}
    assert unknown("Eat the zav apple") == {"zav": "other"}


def test_a_long_sentence_is_refused():
    with pytest.raises(ChildsimError, match="31 words"):
        CHILD.parse("dax " * 31)


WORDS = st.sampled_from(
    [
        "the",
        "dax",
        "eat",
        "is",
        "gorping",
        "to",
        "with",
        "and",
        "of",
        "not",
        "her",
        "dog",
        "2",
        "where",
    ]
)


@given(st.text(max_size=20) | st.lists(WORDS, max_size=8).map(" ".join))
def test_any_line_gives_a_parse_or_none(sentence):
    parse = CHILD.parse(sentence)
    assert parse is None or all(parse.words[f.verb].kind == "verb" for f in parse.fillers)
