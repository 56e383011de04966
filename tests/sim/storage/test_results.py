import csv
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim import ChildsimError, Results, load

WORDS = st.text(st.sampled_from("=+-@'\"ab ,\n\tñ1."), max_size=5) | st.sampled_from(["nan", "NA"])


def results(*words):
    return Results("words", {"words": pd.DataFrame({"word": words, "weight": -0.1})}, "Found.")


@given(st.lists(WORDS, min_size=1, max_size=5))
def test_any_word_stays_text_and_loads_as_it_was(tmp_path_factory, words):
    folder = results(*words).save(tmp_path_factory.mktemp("results"))
    with (folder / "words.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert not any(row["word"].startswith(tuple("=+-@\t")) for row in rows)
    assert {row["weight"] for row in rows} == {"-0.1"}
    assert load(folder).words["word"].tolist() == words


def test_earlier_results_are_kept_unless_asked(tmp_path):
    results("old").save(tmp_path / "out")
    (tmp_path / "out" / "my-notes.txt").write_text("mine")
    with pytest.raises(ChildsimError, match="--overwrite"):
        results("new").save(tmp_path / "out")
    assert load(tmp_path / "out").words["word"][0] == "old"
    results("new").save(tmp_path / "out", overwrite=True)
    assert load(tmp_path / "out").words["word"][0] == "new"
    assert (tmp_path / "out" / "my-notes.txt").read_text() == "mine"


def test_a_folder_of_other_files_is_never_overwritten(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(ChildsimError, match="holds no results"):
        results("new").save(tmp_path, overwrite=True)


def test_an_interrupted_save_leaves_what_was_there(tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    results("old").save(tmp_path / "out")
    for folder in ("out", "other"):
        with pytest.raises(KeyboardInterrupt):
            results("new").save(tmp_path / folder, overwrite=True, illustrate=interrupt)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert load(tmp_path / "out").words["word"][0] == "old"


def test_a_stored_folder_of_format_1_opens_whole():
    stored = load(Path(__file__).parents[1] / "stored" / "format-1")
    assert (stored.kind, stored.speech, stored.config["children"]) == ("session", "synthetic", 2)
    assert stored.trials.shape[0] == 4 and stored.trials["look"].between(0, 1).all()
    assert {"trajectory", "words", "cues", "summary", "contrasts"} < set(stored.tables)


def test_a_newer_or_damaged_folder_is_explained(tmp_path):
    manifest = results("word").save(tmp_path) / "results.json"
    manifest.write_text(manifest.read_text().replace('"format": 1', '"format": 99'))
    with pytest.raises(ChildsimError, match="upgrade"):
        load(tmp_path)
    manifest.write_text("{")
    with pytest.raises(ChildsimError, match="damaged"):
        load(tmp_path)


def test_overwriting_removes_only_the_figures_that_were_drawn(tmp_path):
    def drawing(name):
        def illustrate(_, folder):
            (folder / "figures").mkdir()
            (folder / "figures" / name).touch()
            (folder / "figures" / ".drawn").write_text(name)

        return illustrate

    figures = results("old").save(tmp_path / "out", illustrate=drawing("old.svg")) / "figures"
    (figures / "my-edit.svg").write_text("mine")
    results("new").save(tmp_path / "out", overwrite=True, illustrate=drawing("new.svg"))
    assert {file.name for file in figures.glob("*.svg")} == {"my-edit.svg", "new.svg"}
