import numpy as np
import pytest

from childsim.corpora.annotation.gold import Role
from childsim.corpora.loading import read

MARKS = {Role.NONE: "-", Role.AGENT: "A", Role.PATIENT: "P", Role.NON_AGENT: "o"}


def roles(gold):
    rows = (gold.take(np.array([row])) for row in range(len(gold)))
    return {
        row.sentences.text(0).split()[row.predicates[0]]: "".join(map(MARKS.get, row.roles))
        for row in rows
    }


@pytest.mark.parametrize(
    ("said", "mor", "gra", "expected"),
    [
        (  # a clitic and a comma are nodes, and Batchalign's root has a head
            "oh , she's feeding the hens",
            "intj|oh cm|cm pron|she~aux|be verb|feed-Part-Pres-S det|the noun|hen-Plur",
            "5|DISCOURSE 5|PUNCT 5|NSUBJ 5|AUX 7|ROOT 7|DET 5|OBJ",
            {"feeding": "-A-PP"},
        ),
        (
            "it was pecked by hens",
            "pron|it aux|be verb|peck-Part-Past-S adp|by noun|hen",
            "3|NSUBJ-PASS 3|AUX-PASS 0|ROOT 5|CASE 3|OBL",
            {"pecked": "P--AA"},
        ),
        (
            "it was pecked by hens",
            "pro:per|it aux|be&PAST part|peck-PASTP prep|by n|hen-PL",
            "3|SUBJ 3|AUX 0|ROOT 3|JCT 4|POBJ",
            {"pecked": "P--AA"},
        ),
        (
            "we sit by hens now",
            "pro:sub|we v|sit prep|by n|hen-PL adv|now",
            "2|SUBJ 0|ROOT 2|JCT 3|POBJ 2|JCT",
            {"sit": "A-oo-"},
        ),
        (
            "you give hens corn",
            "pro:per|you v|give n|hen-PL n|corn",
            "2|SUBJ 0|ROOT 2|OBJ 2|OBJ",
            {"give": "A-oP"},
        ),
        (
            "she was given corn",
            "pron|she aux|be verb|give-Part-Past-S noun|corn",
            "3|NSUBJ-PASS 3|AUX-PASS 0|ROOT 3|OBJ",
            {"given": "o--P"},
        ),
        (
            "we want to try to hop",
            "pro:sub|we v|want inf|to v|try inf|to v|hop",
            "2|SUBJ 0|ROOT 4|INF 2|COMP 6|INF 4|COMP",
            {"want": "A-oooo", "try": "A---oo", "hop": "A-----"},
        ),
        (
            "we sit and eat",
            "pro:sub|we v|sit coord|and v|eat",
            "2|SUBJ 0|ROOT 2|CONJ 3|COORD",
            {"sit": "A---", "eat": "A---"},
        ),
        (
            "it was caught and eaten",
            "pron|it aux|be verb|catch-Part-Past-S cconj|and verb|eat-Part-Past-S",
            "3|NSUBJ-PASS 3|AUX-PASS 0|ROOT 5|CC 3|CONJ",
            {"caught": "P----", "eaten": "P----"},
        ),
        (
            "you wanna hop",
            "pron|you aux|wanna-Fin-S verb|hop-Inf-S",
            "3|NSUBJ 3|AUX 0|ROOT",
            {"hop": "A--"},
        ),
        ("we hop", "pron|we verb|hop", "2|NSUBJ 1|OBJ", {"hop": "A-"}),  # a cycle
    ],
)
def test_gra_gives_approximate_roles(said, mor, gra, expected, chat, write):
    arcs = " ".join(f"{n}|{arc}" for n, arc in enumerate([*gra.split(), "1|PUNCT"], 1))
    text = chat("hi .", "%mor:\tco|hi .", f"{said} .", f"%mor:\t{mor} .", f"%gra:\t{arcs}")
    gold = read([write("a.cha", text)]).gold
    assert roles(gold) == expected
    assert gold.approximate and set(gold.utterances) == {1}


def test_a_gra_tier_of_another_length_gives_no_roles(chat, write):
    text = chat("we all hop .", "%mor:\tpro|we qn|all v|hop .", "%gra:\t1|2|SUBJ 2|0|ROOT")
    assert read([write("a.cha", text)]).gold is None
