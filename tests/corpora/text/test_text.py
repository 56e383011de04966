import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.corpora.loading import read
from childsim.corpora.text.dialogue import adult_sentences, scripted
from childsim.corpora.text.sentences import sentences_of, utterances, words_of
from childsim.environment.experiments import load_training
from childsim.errors import ChildsimError

CUTS = [
    ("Look at Tom. Sam is gorping.", "look at tom|sam is gorping"),
    ("Mr. Fox met Dr. Hen. Oh!", "mr fox met dr hen|oh"),
    ("So do I. That's a B. Now a C.", "so do i|that's a b|now a c"),
    ("the hen. it pecks", "the hen|it pecks"),
    ("The hen.It pecks!Look?", "the hen|it pecks|look"),
    (
        '"Where are you?" said the fox. "Here!" The hen hid.',
        "where are you said the fox|here|the hen hid",
    ),
    ("We go at 8 a.m. today. It costs 3.50 now", "we go at 8 am today|it costs 3.50 now"),
    ("the... hen (she laughs. A lot.) pecks", "the hen pecks"),
    ("the hen [=! laughs. loudly] pecks . [+ bch]", "the hen pecks"),
    ("लड़का खा रहा है। बिल्ली देखो!", "लड़का खा रहा है|बिल्ली देखो"),
    ("பூனை பால் குடிக்கிறது.", "பூனை பால் குடிக்கிறது"),
    ("宝宝，看 猫。猫 在 喝 水！", "宝宝 看 猫|猫 在 喝 水"),
    ("أين القطة؟ هنا، هنا", "أين القطة|هنا هنا"),
]


@pytest.mark.parametrize(("typed", "cut"), CUTS)
def test_a_script_a_corpus_and_a_training_file_are_cut_alike(typed, cut, write, texts):
    expected = [sentence.split() for sentence in cut.split("|")]
    assert sentences_of(typed) == expected
    corpus = write("a.txt", f"MOT: {typed}\nCHI: me too")
    assert [text.lower().split() for text in texts(read([corpus]))] == expected
    training = load_training(str(write("t.toml", 'age = 20\nfile = "a.txt"')))
    assert training.phases[0].spoken == expected


WORDS = st.lists(
    st.sampled_from(["hen", "Tom", "it's", "बिल्ली", "I", "go"]), min_size=1, max_size=5
)


@given(st.lists(st.tuples(WORDS, st.sampled_from([". ", "! ", "?  ", " . ", "。"])), max_size=6))
def test_sentences_on_one_line_are_those_of_many(sentences):
    line = "".join(" ".join(words) + stop for words, stop in sentences)
    assert utterances(line) == [words for words, _ in sentences]


@given(st.text(max_size=60))
def test_no_text_gives_an_empty_word(text):
    assert all(words_of(text))


def test_a_script_loses_its_labels_and_the_childs_lines():
    heard = scripted(["A: Jane blicked!", "B: Did she?", "CHI: blick"])
    assert list(map(words_of, heard)) == [["jane", "blicked"], ["did", "she"]]


def test_training_refuses_speakers_who_may_be_the_child():
    with pytest.raises(ChildsimError, match=r"t\.txt: cannot tell .* C, M\. .*Adult\)\.$"):
        adult_sentences("M: the hen\nC: hen", "t.txt")


@pytest.mark.parametrize(
    "content",
    [
        "00:00:01 MOT: the hen\n00:00:02 CHI: hen\n00:00:03 MOT: it pecks",
        "[00:01.000 --> 00:02.000] MOT: the hen\n[00:02] CHI: hen\n[4.5] MOT: it pecks",
        "0:01 - 0:02 Mother: the hen\n0:03 - 0:04 Child: hen\n0:05 - 0:06 Mother: it pecks",
        "Mother (00:01):\nthe hen\n\nChild (00:02):\nhen\n\nMother (00:03):\nit pecks",
        "[MOT] the hen\n[CHI] hen\n[MOT] it pecks",
        "[00:00.000 --> 00:02.000]  the hen\n[00:02.000 --> 00:04.000]  it pecks",
        "0:01\nthe hen\n0:04\nit pecks",
        "# Visit one\n1. the hen\n2. it pecks",
    ],
)
def test_times_labels_and_numbers_are_not_words(content, write, texts):
    assert texts(read([write("a.txt", content)])) == ["the hen", "it pecks"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("MOT the hen\nCHI hen\nMOT it pecks", "no colon"),
        ("Mother - the hen\nChild - hen\nMother - it pecks", "no colon"),
        ("E The hen/s peck.\nC Hen.\nE Yes.", "no colon"),
        ("MOT,the hen\nCHI,hen", "no colon"),
        ("Speaker 1\nthe hen\nSpeaker 2\nhen", "above the speech"),
        ('File type = "ooTextFile"\nxmin = 0\nxmax = 3\ntext = "hen"', "markup"),
        ("{\\rtf1\\ansi\n\\f0 the hen\n}", "markup"),
    ],
)
def test_what_is_not_plain_speech_is_refused(content, cause, write):
    with pytest.raises(ChildsimError, match=f"a.txt, line 1: .*{cause}.*Export it as"):
        read([write("a.txt", content)])


@pytest.mark.parametrize(
    ("encoding", "said"),
    [
        ("gbk", "小猫 在 喝 水"),
        ("cp1251", "кошка пьёт воду"),
        ("cp1252", "mira qué pájaro"),
        ("cp1254", "kapıyı şimdi aç"),
    ],
)
def test_code_pages_are_read_and_not_taken_for_english(encoding, said, tmp_path, texts):
    (file := tmp_path / "a.csv").write_bytes(f"age_months,utterance\n19,{said}".encode(encoding))
    assert texts(speech := read([file])) == [said]
    assert speech.transcripts[0].language != "eng"


@pytest.mark.parametrize(
    ("content", "heard"),
    [
        ("MOT: Yes.\nCHI [crying]: no\nMOT:10 ducks\nCHI:2 pig", "Yes|10 ducks"),
        ("MOT: A dog. CHI: doggy. MOT: Yes.", "A dog|Yes"),
        ("2021-05-03 10:01:05 CHI: dog\n[5/3/21, 10:01 AM] Mother: Yes", "Yes"),
        ("2 dogs are here.\n3 cats are there.", "2 dogs are here|3 cats are there"),
        ("MOT: Once.\nBear said: who?\nShe ran.", "Once|Bear said who|She ran"),
        ("A visit\nMother: 00:01:07 Yes. #00:01:09-3#\n%com: she points", "Yes"),
        ("E is for egg.\nF is for fish.", "E is for egg|F is for fish"),
        ("a hen\n" * 9 + "Mommy: come\nRemember: no\nyes", "a hen|" * 9 + "come|Remember no|yes"),
    ],
)
def test_speech_is_told_from_its_labels(content, heard, write, texts):
    assert texts(read([write("a.txt", content)])) == heard.split("|")
