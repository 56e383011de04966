import numpy as np
import pytest

from childsim import ChildsimError
from childsim.corpora.corpus import Corpus
from childsim.corpora.speech import Speech, Transcript
from childsim.environment.doses import FamilyDoses, read_doses
from childsim.environment.stream import InputParameters


def doses(transcripts, source, corpora=("home/Study.zip",)):
    """Each transcript is its child, its number of two-word utterances and its seconds."""
    of = np.repeat(np.arange(len(transcripts)), [count for _, count, _ in transcripts])
    words = np.zeros(2 * len(of), np.int32)
    corpus = Corpus(("a",), words, words, words, 2 * np.arange(len(of) + 1), of)
    told = tuple(Transcript("t", child, "eng", seconds=time) for child, _, time in transcripts)
    parameters = InputParameters(family_doses=str(source), hours_a_day=10)
    return FamilyDoses(Speech(corpus, None, told, of), corpora, read_doses(str(source)), parameters)


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "doses.csv").write_text(text)
        return tmp_path / "doses.csv"

    return write


def test_recordings_give_their_rate_where_it_is_plausible():
    found = doses([("a", 100, 3600), ("a", 300, 1800), ("a", 50, 0), ("a", 500, 3)], "Recordings")
    assert found.dose(np.arange(4)) == found.dose(np.array([2])) == 400 / 1.5 * 300
    assert found.dose(np.array([0, 2])) == 100 * 300
    with pytest.raises(ChildsimError, match="recordings give no dose"):
        doses([("a", 50, 0)], "recordings")


@pytest.mark.parametrize(
    ("text", "dose"),
    [
        ("family,utterances_per_month\nwren,1000\nTovi,5000", 4000),
        ("Doses\n\nChild;Words per hour\nWren;100,5\n;\nTOVI;100,5", 100.5 / 2 * 300),
        ("corpus,utterances_per_hour\nstudy,10", 3000),
    ],
)
def test_a_table_gives_each_family_its_dose(table, text, dose):
    assert doses([("Wren", 10, 0), ("Tovi", 30, 0)], table(text)).dose(np.arange(2)) == dose


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Tovi,10", "no row for the family 'Wren'"),
        ("Wren,1.251", "line 2: .* no mark between its thousands"),
        ("Wren,lots", "line 2"),
        ("Wren,10\nwren,20", "line 3: each row needs a family of its own"),
    ],
)
def test_a_doubtful_table_is_refused(table, rows, message):
    with pytest.raises(ChildsimError, match=message):
        doses([("Wren", 10, 0)], table(f"family,words_per_hour\n{rows}"))


def test_transcripts_that_name_no_child_are_no_family(table):
    with pytest.raises(ChildsimError, match="name no child"):
        doses([("", 10, 0)], table("family,words_per_hour\nWren,9"), ("a", "b"))
