import io
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from childsim.corpora.access.files import read_toml
from childsim.corpora.loading import read
from childsim.errors import ChildsimError

CASES = Path(__file__).parents[1] / "cases"
SEEDS = {
    name: (CASES / name).read_bytes()
    for name in (
        "clitics.cha",
        "retrace.cha",
        "db_days.csv",
        "multiword.conllu",
        "babylm.train",
        "db_tokens.csv",
        "elan_export.txt",
        "aclew.csv",
        "other_speaker_key.conllu",
    )
}
SEEDS["gra.cha"] = (
    b"*MOT:\twe're fed by hens . \x151_90\x15\n"
    b"%mor:\tpro|we~aux|be part|feed&PASTP prep|by n|hen .\n"
    b"%gra:\t1|3|SUBJ 2|3|AUX 3|0|ROOT 4|3|JCT 5|4|POBJ 6|3|PUNCT\n"
)
SEEDS["tiers.tsv"] = b"Begin Time - msec\tEnd Time - msec\tMOT\tCHI\n100\t900\tthe hen\then\n"
SEEDS["own.csv"] = b"child,age,speaker,text,classes\nAda,1;6,MOT,it's up,pronoun auxiliary other\n"
SEEDS["plain.txt"] = b"MOT: Look, it's the hen!\nWhere did you put 'that'?\n"
SEEDS["roles.xml"] = (
    b'<CHAT Lang="eng"><participant id="CHI" age="P2Y"/><u who="MOT"><w>we\'ll<mor type="mor"><mw>'
    b"<pos><c>pro</c></pos><stem>we</stem></mw></mor></w><w>go</w><parse>(S(NP(PRP we))(MD 'll)"
    b'(VB go))</parse><proposition lemma="go"><label>0:1-ARG0 2:0-rel</label></proposition>'
    b"</u></CHAT>"
)
with zipfile.ZipFile(_zipped := io.BytesIO(), "w") as archive:
    archive.writestr(zipfile.ZipInfo("a.cha"), SEEDS["clitics.cha"], zipfile.ZIP_DEFLATED)
SEEDS["all.zip"] = _zipped.getvalue()

MARKS = [*"\t\n <>[]()|~$^#&*%@:;,.'\"_-+=0²", "[/]", "[: ", "[e]", "99999999999", "\x15", "İ", ""]
INSERTS = st.sampled_from([mark.encode() for mark in MARKS]) | st.binary(max_size=3)
EDITS = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 6), INSERTS), min_size=1, max_size=4)
FUZZ = settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])


def damaged(data, edits):
    for place, length, insert in edits:
        start = place % (len(data) + 1)
        data = data[:start] + insert + data[start + length :]
    return data


@pytest.mark.parametrize("name", SEEDS)
@FUZZ
@given(edits=EDITS)
def test_a_damaged_file_gives_sound_speech_or_one_clear_line(name, edits, write):
    try:
        speech = read([write(name, damaged(SEEDS[name], edits))])
    except ChildsimError as error:
        assert name in str(error) and "\n" not in str(error)
        return
    corpus, gold = speech.corpus, speech.gold
    assert np.diff(corpus.offsets).min() > 0
    assert all(word.split() == [word] for word in corpus.vocabulary)
    for row in range(len(gold) if gold else 0):
        assert gold.roles[gold.sentences.offsets[row] + gold.predicates[row]] == 0
        if gold.utterances[row] >= 0:
            assert gold.sentences.text(row) == corpus.text(gold.utterances[row])


@FUZZ
@given(edits=EDITS)
def test_damaged_toml_gives_a_table_or_one_clear_line(edits, write):
    try:
        assert isinstance(read_toml(write("a.toml", damaged(b'[a]\nb = [1, "c"]\n', edits))), dict)
    except ChildsimError as error:
        assert "a.toml" in str(error)
