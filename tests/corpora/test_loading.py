import json
import os
import pickle
import shutil
import subprocess
import sys
import zipfile

import pytest

from childsim.corpora import loading
from childsim.corpora.access.files import cache_folder
from childsim.corpora.loading import load
from childsim.corpora.metadata.selection import Selection
from childsim.errors import ChildsimError


@pytest.fixture(scope="module")
def cases(cases, tmp_path_factory):
    """Those that can be read."""
    expected = json.loads((cases / "expected.json").read_text("utf-8"))
    refused = [name for name, case in expected.items() if {"refused", "may_refuse"} & set(case)]
    folder = tmp_path_factory.mktemp("readable") / "cases"
    return shutil.copytree(cases, folder, ignore=shutil.ignore_patterns("*.json", *refused))


def test_files_folders_and_zips_in_any_order_are_one_corpus(cases, tmp_path):
    files = sorted(cases.iterdir())
    archive = shutil.make_archive(tmp_path / "all", "zip", cases)
    prints = {load(paths).fingerprint for paths in ([cases], files, files[::-1], [archive])}
    assert len(prints) == 1


def test_speech_is_in_order_of_age_and_holds_no_path(cases):
    speech = load([cases])
    assert speech.corpus.ages.tolist() == sorted(speech.corpus.ages)
    assert str(cases).encode() not in pickle.dumps(speech)
    assert pickle.loads(pickle.dumps(speech)).fingerprint == speech.fingerprint


def test_other_files_in_a_folder_are_skipped_and_named(write, chat, tmp_path, texts):
    write("a.cha", chat("hi ."))
    write("README.txt", "These are our transcripts.")
    write("families.csv", "id,town\n1,Quillby\n")
    write("a.docx", "hi")
    write("._a.cha", b"\0\5")
    speech = load([tmp_path])
    assert texts(speech) == ["hi"]
    names = ["README.txt", "a.docx", "families.csv"]
    assert sorted(place.rpartition("/")[2] for place, _ in speech.skipped) == names
    assert all(name in str(speech.private_notes) for name in names)
    assert speech.notes[0] == "3 file(s) were skipped as not transcripts."


def test_speakers_children_and_ages_can_be_chosen(write, chat, tmp_path, texts):
    write("a.cha", chat("one .", "*FAT:\ttwo .", "*CHI:\tthree ."))
    write("b.cha", chat("four .", child="Pim", age="2;0"))
    write("c.cha", chat("five .", child="Pim", age=""))

    def heard(**choice):
        return texts(load([tmp_path], Selection(**choice)))

    assert heard(speakers=("father", "CHI")) == ["two", "three"]
    assert heard(children=("PIM",)) == ["four", "five"]
    assert heard(ages=(19, 24)) == ["one", "two", "four"]
    with pytest.raises(ChildsimError, match="no child 'tovy'. Did you mean 'tovi'"):
        heard(children=("Tovy",))
    with pytest.raises(ChildsimError, match="no speaker 'aunt'"):
        heard(speakers=("MOT", "aunt"))
    with pytest.raises(ChildsimError, match="outside the chosen ages"):
        heard(ages=(1, 2))


def test_the_cache_serves_the_same_content_and_never_a_changed_file(
    write, chat, texts, monkeypatch
):
    path = write("a.cha", chat("the hen ."))
    load([path])
    with monkeypatch.context() as patch:
        patch.setattr(loading, "assemble", None)
        assert texts(load([write("moved/a.cha", path.read_bytes())])) == ["the hen"]
    before = path.stat()
    write("a.cha", chat("the pen ."))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert texts(load([path])) == ["the pen"]


def test_a_damaged_or_unwritable_cache_is_harmless(write, chat, texts, monkeypatch, tmp_path):
    monkeypatch.setenv("CHILDSIM_CACHE", str(tmp_path / "cache"))
    path = write("a.cha", chat("the hen ."))
    load([path])
    (stored,) = cache_folder().glob("parsed/*")
    stored.write_bytes(stored.read_bytes().replace(b"hen", b"pen"))
    assert texts(load([path])) == ["the hen"]
    monkeypatch.setenv("CHILDSIM_CACHE", str(path))
    assert texts(load([path])) == ["the hen"]


def test_a_cached_corpus_opens_without_the_readers_libraries(cases):
    load([cases])
    script = (
        "import sys; from childsim.corpora.loading import load; load(sys.argv[1:]);"
        "print({'pandas', 'lxml', 'HanTa', 'chardet'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script, cases], text=True)
    assert output.strip() == "set()"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.cha", "", "is empty"),
        ("a.cha", "Dear diary", "not a CHAT transcript"),
        ("a.zip", "Dear diary", "Cannot read the zip"),
        ("a.xlsx", b"PK\3\4\0", "Cannot read the workbook"),
        ("a.docx", b"PK\3\4\0", "not a text file"),
        ("a.rtf", "{}", "known format"),
    ],
)
def test_what_is_no_corpus_is_refused(name, content, message, write):
    with pytest.raises(ChildsimError, match=message):
        load([write(name, content)])


def test_missing_and_empty_paths_are_refused(tmp_path):
    for path, message in [
        (tmp_path / "nowhere", "No such file"),
        ("", "No such file"),
        (tmp_path, "holds no transcripts"),
        ("brown-srl", "childsim corpus fetch brown-srl"),
    ]:
        with pytest.raises(ChildsimError, match=message):
            load([path])


@pytest.mark.parametrize(
    ("member", "size", "message"), [("a.cha", 30_000_000, "would unpack"), ("a.zip", 1, "inside")]
)
def test_a_zip_cannot_expand_without_bound(member, size, message, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(member, b" " * size)
    with pytest.raises(ChildsimError, match=message):
        load([tmp_path / "a.zip"])


def test_a_folder_that_links_to_itself_is_read_once(write, chat, tmp_path, texts):
    write("a.cha", chat("hi ."))
    (tmp_path / "loop").symlink_to(tmp_path)
    assert texts(load([tmp_path])) == ["hi"]
