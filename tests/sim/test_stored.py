"""Folders that version 0.1.0 wrote, less their drawings and checkpoints."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import childsim
from childsim.sim.storage.folders import usual_files

STORED = Path(__file__).parent / "stored"
FIGURES = {
    "format-1": {"means", "learning"},
    "format-1-run": {"recovery", "learning", "looking", "cues", "vocabulary", "recovery-ages"},
    "format-1-fit": {"predictions", "errors"},
    "format-1-power": {"power"},
    "format-1-sweep": {"by-parameter", "development"},
    "format-1-words": {"meanings"},
}


@pytest.mark.parametrize("name", FIGURES)
def test_it_loads_whole(name):
    folder = STORED / name
    results, manifest = childsim.load(folder), json.loads((folder / "results.json").read_text())
    assert (results.finding, list(results.notes)) == (manifest["finding"], manifest["notes"])
    assert results.config and results.version == "0.1.0"
    assert {file.name for file in folder.glob("*.csv")} <= set(usual_files(results.kind))
    for pattern, read in (("*.csv", pd.read_csv), ("*.parquet", pd.read_parquet)):
        for file in folder.glob(pattern):
            loaded, written = getattr(results, file.stem), read(file)
            assert (list(loaded), len(loaded)) == (list(written), len(written))
            numbers = written.select_dtypes("number").dropna(axis=1, how="all")
            pd.testing.assert_frame_equal(loaded[numbers.columns], numbers)


@pytest.mark.parametrize("name", FIGURES)
def test_it_is_redrawn(name, tmp_path):
    folder = shutil.copytree(STORED / name, tmp_path / name)
    page = childsim.report(folder).read_text("utf-8")
    assert {file.stem for file in folder.glob("figures/*.png")} == FIGURES[name]
    assert page.count("<figure>") == len(FIGURES[name])
    assert all(
        file.read_bytes() == (folder / file.name).read_bytes() for file in (STORED / name).iterdir()
    )
