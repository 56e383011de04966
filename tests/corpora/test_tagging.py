import pytest

from childsim.corpora import loading, tagging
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


def test_without_the_tagger_the_user_is_told_what_to_install(write, chat, cases, monkeypatch):
    path = write("a.cha", chat("the hen pecks ."))
    assert load([path]).transcripts[0].machine_tagged
    for module in (loading, tagging):
        monkeypatch.setattr(module, "find_spec", lambda name: None)
    with pytest.raises(ChildsimError, match=r"a\.cha .*\[tag\]"):
        load([path, cases / "clitics.cha"])


def test_another_language_is_never_tagged_as_english(write, chat):
    said = "mira el perro que está comiendo una manzana roja ."
    for path in write("a.cha", chat(said, language="spa")), write("a.txt", said):
        with pytest.raises(ChildsimError, match="add a %mor tier"):
            load([path])
        speech = read([path])
        assert not speech.corpus.classes.any()
        assert speech.unusable in speech.notes
