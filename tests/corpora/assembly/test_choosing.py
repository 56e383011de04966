import json
import shutil

import pytest

from childsim.corpora.loading import read
from childsim.corpora.metadata.selection import Selection
from childsim.errors import ChildsimError

INTERVIEW = "@Participants:\tMOT Mother, INV Investigator\n*MOT:\tshe sleeps well .\n"
NUMBERED = "@Participants:\tPAR0 Participant, PAR1 Participant\n*PAR0:\tup .\n*PAR1:\tno .\n"


@pytest.mark.parametrize(
    ("content", "cause"), [(INTERVIEW, "no child takes part"), (NUMBERED, "no known adult")]
)
def test_a_transcript_is_left_out_with_a_count_or_refused_alone(content, cause, write, chat, texts):
    other = write("Quillby.cha", content)
    speech = read([write("a.cha", chat("hi .")), other])
    assert texts(speech) == ["hi"]
    assert cause in speech.notes[0] and speech.notes[0].startswith("1 transcript(s) of")
    assert "Quillby" in speech.private_notes[0] and "Quillby" not in str(speech.notes)
    with pytest.raises(ChildsimError, match=cause):
        read([other])


def test_a_numbered_speaker_can_be_chosen(write, texts):
    assert texts(read([write("a.cha", NUMBERED)], Selection(speakers=("PAR0",)))) == ["up"]


@pytest.mark.parametrize(
    ("name", "stated", "age"),
    [
        ("020530b", "", 29),
        ("020530", "1;06", 18),
        ("001303", "", 13),
        ("021530", "", -1),
        ("190512", "", -1),
    ],
)
def test_a_missing_age_comes_from_a_talkbank_file_name(name, stated, age, write, chat):
    assert read([write(f"{name}.cha", chat("hi .", age=stated))]).corpus.ages.tolist() == [age]


@pytest.mark.parametrize(("aged", "heard"), [(3, 3), (2, 4)])
def test_speech_without_an_age_goes_if_most_has_one(aged, heard, write, chat):
    paths = [write("a.cha", chat(*["hi ."] * aged)), write("b.cha", chat("a .", "b .", age=""))]
    speech = read(paths)
    assert len(speech.corpus) == heard and "age is unknown" in speech.notes[0]


@pytest.mark.parametrize(
    ("files", "children"),
    [
        ({"Wren/010700": "", "Wren/010714": ""}, {"Wren"}),
        ({"Wren/visit1": "", "Wren/visit2": "Wren"}, {"Wren"}),
        ({"Wren/010700": "", "Wren/Wren-Diary/010714": ""}, {"Wren"}),
        ({"07/010700": "", "18mos/010714": ""}, {""}),
        ({"play/amy": "", "play/bo": ""}, {""}),
        ({"play/010700": "", "play/010714": "Pim"}, {"", "Pim"}),
    ],
)
@pytest.mark.parametrize("zipped", [False, True])
def test_a_missing_name_comes_from_a_folder_of_one_child(
    files, children, zipped, write, chat, tmp_path
):
    for number, (name, child) in enumerate(files.items()):
        write(f"study/{name}.cha", chat(f"{number + 1} .", child=child))
    path = tmp_path / "study"
    speech = read([shutil.make_archive(path, "zip", path) if zipped else path])
    assert {transcript.child for transcript in speech.transcripts} == children


def test_a_boy_and_a_girl_in_one_folder_are_two_children(write, chat):
    for name, sex in [("010700", "male"), ("010800", "female")]:
        path = write(f"play/{name}.cha", chat("hi .", child="").replace("12||", f"12|{sex}|"))
    assert {transcript.child for transcript in read([path.parent]).transcripts} == {""}


def test_a_child_named_by_its_folder_can_be_chosen(cases, texts):
    assert texts(read([cases / "nameless"], Selection(children=("wren",)))) == ["feed the hens"]


@pytest.mark.parametrize(
    "pattern", ["talks", "Talks/", "talks/b.cha", "*/b.*", "TALK?", "{root}/talks"]
)
def test_files_are_excluded_by_path_and_never_read(pattern, write, chat, texts):
    root = write("study/a.cha", chat("hi .")).parent
    write("study/talks/b.cha", "*MOT damaged")
    speech = read([root], Selection(exclude=[pattern.format(root=root)]))
    assert (texts(speech), speech.skipped) == (["hi"], (("study/talks/b.cha", "was excluded"),))


@pytest.mark.parametrize(("pattern", "message"), [("tlks", "matches 'tlks'"), ("*", "Every")])
def test_an_exclusion_of_nothing_or_everything_is_refused(pattern, message, write, chat):
    with pytest.raises(ChildsimError, match=message):
        read([write("a.cha", chat("hi ."))], Selection(exclude=[pattern]))


def test_our_own_result_tables_are_never_speech(write, chat, texts):
    root = write("a.cha", chat("hi .")).parent
    table = write("out/parses.csv", "month,sentence\n19,the boy is gorping\n")
    write(
        "out/results.json", json.dumps({"kind": "words", "tables": {"parses": []}, "parquet": []})
    )
    assert texts(read([root])) == ["hi"]
    with pytest.raises(ChildsimError, match="own results"):
        read([table])


def test_a_recordings_length_comes_from_its_times(write, chat, cases):
    timed = write("a.cha", chat("hi . \x152000_2500\x15", "ho .", "*CHI:\tno . \x159000_9500\x15"))
    paths = [timed, cases / "timed_dialogue.csv", cases / "aclew.csv", cases / "no_age.cha"]
    assert [read([path]).transcripts[0].seconds for path in paths] == [7.5, 4.9, 4.9, 0]
