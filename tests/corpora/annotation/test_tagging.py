import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.corpora import loading
from childsim.corpora.annotation import tagger, tagging
from childsim.corpora.loading import load, read
from childsim.errors import ChildsimError


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("She's pushing your cups", "she/pronoun push/verb your/determiner cup/noun"),
        ("do you have that", "do/auxiliary you/pronoun have/verb that/pronoun"),
        ("who did it", "who/wh do/verb it/pronoun"),
        ("I have eaten", "I/pronoun have/auxiliary eat/verb"),
        ("you wanna sit", "you/pronoun want/verb sit/verb"),
    ],
)
def test_untagged_english_is_tagged(said, expected, tags):
    assert tags("a.txt", said) == expected


WORDS = "the that can you saw fly flies like to her back Tovi gorping zzq 3 n't 's"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9))
def test_the_quick_decoder_agrees_with_hantas_own(words):
    assert tagger.claws_tags(words) == tagger._hanta().tag_sent(words, taglevel=0)


def test_without_the_tagger_the_user_is_told_what_to_install(write, chat, cases, monkeypatch):
    path = write("a.cha", chat("the hen pecks ."))
    assert load([path]).transcripts[0].machine_tagged
    for module in (loading, tagging):
        monkeypatch.setattr(module, "find_spec", lambda name: None)
    with pytest.raises(ChildsimError, match=r"need tags.*\[tag\]"):
        load([path, cases / "clitics.cha"])
    speech = read([write("a.txt", "the hen pecks")])
    assert (speech.corpus.text(0), speech.transcripts[0].language) == ("the hen pecks", "eng")


def test_another_language_is_never_tagged_as_english(write, chat):
    said = "mira el perro que está comiendo una manzana roja ."
    for path in write("a.cha", chat(said, language="spa")), write("a.txt", said):
        with pytest.raises(ChildsimError, match="add a %mor tier"):
            load([path])
        speech = read([path])
        assert not speech.corpus.classes.any()
        assert speech.transcripts[0].language == {".cha": "spa", ".txt": "und"}[path.suffix]
        assert speech.unusable in speech.notes
