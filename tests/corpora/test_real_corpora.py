import numpy as np
import pytest

from childsim.corpora.assembly import without
from childsim.corpora.corpus import WordClass
from childsim.corpora.loading import load
from childsim.corpora.metadata.selection import Selection
from childsim.errors import ChildsimError


def test_every_proposition_is_read_and_lies_on_its_own_words(corpora):
    speech = load([corpora / "brown-srl"])
    gold = speech.gold
    assert len(gold) == 14_046
    linked = gold.take(np.flatnonzero(gold.utterances >= 0))
    assert len(linked) > 0.98 * len(gold)
    assert np.array_equal(linked.sentences.words, speech.corpus.take(linked.utterances).words)
    assert np.array_equal(linked.transcripts, speech.transcript_of[linked.utterances])
    verbs = gold.sentences.offsets[:-1] + gold.predicates
    assert not gold.roles[verbs].any()
    assert (gold.sentences.classes[verbs] == WordClass.VERB).mean() > 0.95


def test_eve_in_chat_repeats_eve_in_xml(corpora):
    chat, xml = corpora / "chat/Eve", corpora / "brown-srl/Eve"
    assert load([chat, xml]).fingerprint == load([xml]).fingerprint
    with pytest.raises(ChildsimError, match="repeats the probe"):
        without(load([chat]), load([xml]))


def test_naomi_in_childes_db_repeats_naomi_in_chat(corpora):
    chat, table = corpora / "chat/Naomi", corpora / "childes-db/Sachs.csv"
    assert load([chat, table]).fingerprint == load([chat]).fingerprint


def test_interviews_are_left_out_if_they_declare_no_child_or_are_excluded(corpora):
    paths = [corpora / "interviews.zip", corpora / "chat/Bloom73"]
    speech = load(paths)
    assert len(speech.transcripts) == 4 + 6 and "may be interviews" in speech.private_notes[-1]
    assert len(load(paths, Selection(exclude=["interviews"])).transcripts) == 6


def test_mothers_who_read_the_same_book_are_not_repeats(corpora):
    speech = load([corpora / "chat/Bates"])
    assert len(speech.transcripts) == 100 and "repeats another transcript" not in dict(
        speech.dropped
    )


@pytest.mark.parametrize(
    ("name", "repeats"), [("Bates", 8_540), ("Bernstein", 8_443), ("Bloom73", 2_427)]
)
def test_childes_db_repeats_chat_even_under_other_names(name, repeats, corpora):
    speech = load([corpora / "chat" / name, corpora / f"childes-db/{name}.csv"])
    assert dict(speech.dropped)["repeats another transcript"] == repeats
