import pytest

from childsim.corpora.loading import load
from childsim.corpora.metadata.selection import Selection
from childsim.corpora.text.sentences import utterances
from childsim.errors import ChildsimError


@pytest.mark.parametrize(
    "content",
    [
        "Mommy: the hen\nChild: hen\nGrandma : it pecks",
        "MOT\tthe hen\nCHI\then\nAunt\tit pecks",
        "speaker\tutterance\nMOT\tthe hen\nCHI\then\nFAT\tit pecks",
        "[0:01] MOT:the hen\n[0:04] Big sister: hen\n[0:09] **Dad:** it pecks",
    ],
)
def test_labels_are_not_words_and_children_are_not_heard(content, write, texts):
    assert texts(load([write("a.txt", content)])) == ["the hen", "it pecks"]


def test_labels_that_may_be_the_child_are_not_guessed_at(write, texts):
    path = write("a.txt", "M: the hen\nC: hen\nTovi: peck\nChild: no")
    with pytest.raises(
        ChildsimError, match=r"a\.txt has no known adult: cannot tell .* C, M, Tovi"
    ):
        load([path])
    assert texts(load([path], Selection(speakers=("m",)))) == ["the hen"]


def test_a_line_without_a_label_is_the_last_speakers(write, texts):
    content = "Visit one\nMOT: the hen\nit pecks\nCHI: hen\npeck\nTovi: no\nFAT: yes"
    assert texts(load([write("a.txt", content)])) == ["the hen", "it pecks", "yes"]


def test_a_stray_colon_is_speech(write, texts):
    assert texts(load([write("a.txt", "Look: a hen\nit pecks")])) == ["Look a hen", "it pecks"]


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ("the (laughs) hen ((coughs loudly)) {noise} <unintelligible>.", "the hen"),
        ("(inaudible)", ""),
        ("(be)cause it's peckin(g)", "because it's pecking"),
        ("<the hen> [/] the hen <is here> [>]", "the hen is here"),
    ],
)
def test_a_transcribers_remarks_are_not_words(typed, spoken):
    assert " ".join(sum(utterances(typed), [])) == spoken


def test_prose_among_transcripts_is_heard_only_when_asked_for(write, chat, texts):
    folder = write("study/data/a.cha", chat("the hen .")).parents[1]
    write("study/b.txt", "MOT: it pecks")
    methods = write("study/methods.txt", "We taped them")
    speech = load([folder])
    assert texts(speech) == ["the hen", "it pecks"]
    assert "methods.txt: lies among transcripts" in speech.private_notes[0]
    assert "We taped them" in texts(load([folder, methods]))


@pytest.mark.parametrize("name", ["codebook.txt", "0info.txt", "00_README_first.txt"])
def test_paperwork_is_known_by_its_name(name, write, texts):
    write(name, "We taped them")
    assert texts(load([write("a.txt", "the hen").parent])) == ["the hen"]
