import numpy as np
import pytest

from childsim.corpora.annotation.gold import NOT_IN_SPEECH
from childsim.corpora.corpus import WordClass
from childsim.corpora.loading import load, read
from childsim.corpora.metadata.selection import Selection
from childsim.errors import ChildsimError

WANTS = (
    "<parse>(S1(S(NP(PRP she))(VP(AUX does)(RB n't)(VP(VB want)(S(VP(TO to)(VP(VB wash)"
    "(NP(PRP$ your)(NN sock)))))))(. .)))</parse><props>"
    '<proposition lemma="want"><label>0:1-ARG0</label><label>2:0-ARGM-NEG</label>'
    "<label>3:0-rel</label><label>4:2-ARG1</label></proposition>"
    '<proposition lemma="wash"><label>0:1-R-ARG0</label><label>6:1-ARG1</label></proposition>'
    "</props>"
)
UNHEARD = (
    "<parse>(S1(S(NP(DT that))(VP(AUX 's)(VP(VBG leaking)))))</parse><props>"
    '<proposition lemma="leak"><label>0:1-ARG1</label><label>2:0-rel</label></proposition></props>'
)


def xml(*turns):
    utterances = "\n".join(
        f'<u who="{who}">{"".join(f"<w>{word}</w>" for word in said.split())}{extra}</u>'
        for who, said, extra in turns
    )
    return (
        '<CHAT Lang="eng"><Participants><participant id="CHI" role="Target_Child" age="P2Y"/>'
        '<participant id="MOT" role="Mother"/><participant id="FAT" role="Father"/>'
        f"</Participants>\n{utterances}</CHAT>"
    )


@pytest.fixture
def labelled(write):
    turns = [
        ("CHI", "sock", WANTS),
        ("FAT", "hello", UNHEARD),
        ("MOT", "she doesn't wanna wash your sock", ""),
    ]
    return write("a.xml", xml(*turns))


def test_roles_follow_the_parse_and_not_the_turn_it_hangs_on(labelled):
    gold = load([labelled]).gold
    assert [gold.sentences.text(row) for row in range(3)] == [
        "she doesn't wanna wash your sock",
        "she doesn't wanna wash your sock",
        "that's leaking",
    ]
    assert gold.utterances.tolist() == [1, 1, NOT_IN_SPEECH]
    assert gold.predicates.tolist() == [2, 3, 1]
    assert gold.roles.tolist() == [1, 0, 0, 3, 3, 3] + [1, 0, 0, 0, 3, 3] + [3, 0]
    assert gold.sentence_ids.tolist() == [0, 0, 1]
    assert [WordClass(c).name[:3] for c in gold.sentences.classes[6:]] == [
        *("PRO", "AUX", "VER", "VER", "DET", "NOU"),
        *("PRO", "VER"),
    ]
    assert not gold.approximate


def test_gold_rows_follow_the_utterances_taken(labelled):
    speech = load([labelled])
    assert speech.take(np.array([1])).gold.utterances.tolist() == [0, 0]
    assert speech.take(np.array([1, 0])).gold.utterances.tolist() == [0, 0, NOT_IN_SPEECH]
    assert speech.take(np.array([0])).gold is None
    assert speech.take(np.array([0])).fingerprint != speech.fingerprint


def test_gold_rows_follow_the_speakers_chosen(labelled):
    assert load([labelled], Selection(speakers=("father",))).gold is None
    assert len(load([labelled], Selection(speakers=("MOT",))).gold) == 2


def test_xml_markup_reads_as_chat_does(write, texts):
    said = (
        '<g><w>the</w><k type="retracing"/></g><w type="fragment">b</w><w type="omission">is</w>'
        '<w untranscribed="unintelligible">xxx</w><w><shortening>be</shortening>cause</w>'
        '<g><w>ice<wk type="cmp"/>cr<p type="drawl"/>eam</w><k type="best guess"/></g>'
    )
    assert texts(read([write("a.xml", xml(("MOT", "", said)))])) == ["because ice+cream"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (xml(("MOT", "a", "<g>" * 300 + "</g>" * 300)), "line 2: not valid XML.*depth"),
        ('<!DOCTYPE CHAT [<!ENTITY a "b">]>' + xml(("MOT", "&a;", "")), "DOCTYPE"),
        (xml(("MOT", "a", WANTS.replace("6:1", "60:1"))), "line 2: .*points past"),
        (xml(("MOT", "a", WANTS.replace("(S1", ""))), "line 2: the brackets"),
        ("<html/>", "not TalkBank XML"),
    ],
    ids=["deep", "entity", "label", "brackets", "html"],
)
def test_bad_xml_is_refused(content, message, write):
    with pytest.raises(ChildsimError, match=message):
        load([write("a.xml", content)])


def conllu(*rows):
    return "".join(
        f"{n}\t{form}\t{form}\t{upos}\t_\t_\t{head}\t{relation}\t_\t_\n"
        for n, (form, upos, head, relation) in enumerate(map(str.split, rows), 1)
    )


def test_dependencies_give_approximate_roles(write, texts):
    active = conllu(
        "the DET 2 reparandum",
        "your PRON 3 nmod:poss",
        "hen NOUN 4 nsubj",
        "tries VERB 0 root",
        "to PART 6 mark",
        "eat VERB 4 xcomp",
        "corn NOUN 6 obj",
    )
    passive = conllu("corn NOUN 2 nsubj:pass", "eaten VERB 0 root", "hens NOUN 2 obl:agent")
    speech = load([write("a.conllu", f"{active}\n{passive}")])
    assert texts(speech) == ["your hen tries to eat corn", "corn eaten hens"]
    assert speech.corpus.classes[0] == WordClass.DETERMINER
    assert speech.gold.roles.tolist() == [1, 1, 0, 2, 2, 2] + [1, 1, 0, 0, 0, 3] + [3, 0, 1]
    assert speech.gold.approximate
    assert any("approximate" in note for note in speech.notes)


def test_a_short_conllu_line_is_refused(write):
    with pytest.raises(ChildsimError, match="line 2: a word needs ten columns"):
        load([write("a.conllu", "# text = go\n1 go go VERB\n")])
