from dataclasses import replace

import pandas as pd
import pytest

import childsim
from childsim.analysis.display.privacy import for_others
from childsim.analysis.report.page import page

NAMES = "zelda", "quentin", "ottoline", "pemberton", "zel-2", "bloggs"


def transcript(child, surname):
    lines = ["@UTF8", "@Begin", "@Languages:\teng"]
    lines += [f"@Participants:\tCHI {child} Target_Child, MOT Ottoline Mother"]
    for who, tag in [(surname, "n:prop")] * 9 + [("the wug", "n"), ("the boy", "n")] * 3:
        for verb, thing in (("eat", "apple"), ("push", "ball")):
            subject = f"det|the n|{who[4:]}" if tag == "n" else f"{tag}|{who}"
            lines += [f"*MOT:\t{who} can {verb} the {thing} ."]
            lines += [f"%mor:\t{subject} mod|can v|{verb} det|the n|{thing} ."]
    return "\n".join([*lines, "@End"])


@pytest.fixture
def corpus(tmp_path):
    (folder := tmp_path / "Bloggs").mkdir()
    (folder / "zel-2.cha").write_text(transcript("Zelda", "Pemberton"))
    (folder / "Quentin.cha").write_text(transcript("Quentin", "pemberton"))
    return folder


def shown(folder):
    files = [childsim.report(folder), *folder.glob("figures/*.svg")]
    text = " ".join(file.read_text("utf-8") for file in files).lower()
    assert len(files) > 1 and not [name for name in NAMES if name in text]
    return text


@pytest.mark.parametrize("file", ["zel-2.cha", "Quentin.cha", "typed.txt"])
def test_the_word_learner_shows_common_words_only(corpus, tmp_path, file):
    (corpus / "typed.txt").write_text("Pemberton is crying\n" * 3 + "The wug is crying\nof of of")
    results = childsim.learn_words(corpus / file)
    folder = results.save(tmp_path / "out")
    assert {"pemberton", "wug"} <= set(results.words["word"]) & set(results.names["word"])
    assert "wug" not in childsim.report(folder).read_text("utf-8") + results.finding
    assert "pemberton" not in childsim.report(folder).read_text("utf-8").lower()
    assert "pemberton" in childsim.report(folder, show_words=True).read_text("utf-8")


def test_a_word_that_the_user_typed_is_shown(tmp_path):
    results = childsim.learn_words("The wug is crying")
    assert "'wug'" in results.finding and "wug (noun)" in shown(results.save(tmp_path / "out"))


def test_stored_words_and_their_finding_are_filtered_too(corpus):
    results = childsim.learn_words(corpus)
    stored = replace(results, tables={"words": results.words}, finding="2. The noun 'pemberton' is")
    assert "pemberton" not in page(for_others(stored), []).lower()


def test_a_run_shows_no_path_and_no_word_of_its_transcripts(corpus, tmp_path):
    (doses := tmp_path / "ottoline.csv").write_text("child,utterances_per_month\nZelda,500")
    (design := tmp_path / "quentin.toml").write_text(
        'name = "own"\n[scenes]\na = { boy = "agent" }\nb = { girl = "agent" }\n[[conditions]]\n'
        'name = "c"\nsentence = "Pembrton is gorping"\ntarget = "a"\nother = "b"'
    )
    settings = {"select.exclude": "Quentin*", "input.family_doses": doses}
    results = childsim.run(
        corpus=corpus, designs=design, children=1, months="8:9", settings=settings
    )
    assert "“pemberton”" in str(results.notes)
    text = shown(results.save(tmp_path / "out"))
    assert "“pembrton”" in text and tmp_path.name not in text


@pytest.mark.parametrize(
    ("vary", "label"),
    [
        ('select.children = ["Zelda", "Quentin"]', "child 2"),
        ('select.speakers = [["MOT"], ["MOT", "Mother"]]\nselect.children = [["Zelda"]]', "mother"),
        ('who = [{ name = "Zelda", select.children = "Zelda" }, { name = "all" }]', "child 1"),
    ],
)
def test_a_study_numbers_children_and_corpora(corpus, tmp_path, monkeypatch, vary, label):
    (tmp_path / "study.toml").write_text(
        'children = 1\nmonths = [8, 8]\ncorpus = "Bloggs"\nlearner = "connor2009"\n'
        f'designs = ["naigles-1990"]\ninput.utterances_per_month = 50\n[vary]\n{vary}'
    )
    childsim.sweep(tmp_path / "study.toml", out=tmp_path / "out", workers=1)
    text = shown(tmp_path / "out")
    assert label in text and "real speech from corpus 1" in text


def test_corpora_of_one_name_stay_distinct_and_public_ones_keep_theirs():
    cells = pd.DataFrame({"corpus": ["built-in", "a/Eve", "b/Eve", "brown-srl, a/Eve"]})
    notes = "Real speech from Eve.", "These speakers were taken for adults: Jo.", "Skipped: Jo.doc"
    results = for_others(childsim.Results("sweep", {"cells": cells}, "(corpus = b/Eve)", notes))
    assert list(results.cells["corpus"]) == [
        "built-in",
        "corpus 1",
        "corpus 2",
        "brown-srl, corpus 1",
    ]
    assert results.finding == "(corpus = corpus 2)"
    assert "Eve" not in str(results.notes) and "Jo" not in str(results.notes)
