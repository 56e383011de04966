import shutil
import stat

import pandas as pd
import pytest
from typer.testing import CliRunner

from childsim import ChildsimError, Results, cli, load, report
from childsim.analysis.cohorts import command as trajectories
from childsim.sim.storage import folders


def results(*tables, kind="other"):
    return Results(kind, {name: pd.DataFrame({"n": [1]}) for name in tables}, " ".join(tables))


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def everything(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def out(tmp_path):
    return results("trials", "cues").save(tmp_path / "out")


@pytest.fixture
def refusal(monkeypatch):
    """What `childsim session` says of a folder, with no child raised."""
    monkeypatch.setattr(trajectories, "session", lambda **_: pytest.fail("It began to compute."))

    def refused(*options):
        error = (
            CliRunner().invoke(cli.app, ["session", "--overwrite", *map(str, options)]).exception
        )
        assert isinstance(error, ChildsimError)
        return str(error)

    return refused


def test_overwriting_keeps_modes_and_links(out, tmp_path):
    (tmp_path / "secret").write_text("private")
    (out / "mine").mkdir(mode=0o700)
    links = {out / "file": "../secret", out / "dangling": "nowhere", tmp_path / "alias": "out"}
    for link, target in links.items():
        link.symlink_to(target)
    out.chmod(0o700)
    (out / "trials.csv").chmod(0o600)
    results("trials").save(tmp_path / "alias", overwrite=True)
    assert [mode(out), mode(out / "mine"), mode(out / "trials.csv")] == [0o700, 0o700, 0o600]
    assert {link: str(link.readlink()) for link in links} == links
    assert load(out).finding == "trials" and not (out / "cues.csv").exists()


def test_an_empty_folder_keeps_its_mode(tmp_path):
    (tmp_path / "out").mkdir(mode=0o700)
    assert mode(results("trials").save(tmp_path / "out")) == 0o700


@pytest.mark.parametrize("name", ["contrasts.csv", "config.toml", "report.html", "figures"])
def test_a_users_file_in_the_way_is_found_before_computing(out, refusal, name):
    (out / name).write_text("mine")
    assert f"{name} was not written by childsim" in refusal("--out", out)


@pytest.mark.parametrize("text", ['{"accuracy": 1}', "[]", '{"tables": ["mine"]}', "{"])
def test_another_tools_results_are_left_alone(tmp_path, refusal, text):
    (tmp_path / "results.json").write_text(text)
    assert "holds no results" in refusal("--out", tmp_path)
    with pytest.raises(ChildsimError, match="not childsim's"):
        report(tmp_path)


def test_a_folder_that_cannot_be_made_is_found_before_computing(tmp_path, refusal, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "results").symlink_to("unplugged/disk")
    (tmp_path / "file").touch()
    assert "link to nothing" in refusal() and "link to nothing" in refusal("--out", "results")
    assert "Cannot write" in refusal("--out", "file/out")


def test_a_clash_found_late_loses_neither_the_file_nor_the_run(out, monkeypatch):
    monkeypatch.setattr(trajectories, "run", lambda **_: results("unforeseen"))
    (out / "unforeseen.csv").write_text("mine")
    before = everything(out)
    error = CliRunner().invoke(cli.app, ["run", "--overwrite", "--out", str(out)]).exception
    assert f"are in {out / 'other'}" in str(error)
    assert before.items() < everything(out).items()
    assert load(out / "other").finding == "unforeseen"


@pytest.mark.parametrize("moves", range(6))
def test_an_interruption_at_any_move_restores_the_folder(out, monkeypatch, moves):
    before, count, move = everything(out), iter(range(100)), shutil.move

    def interrupted(source, target):
        if next(count) == moves:
            raise KeyboardInterrupt
        move(source, target)

    monkeypatch.setattr(folders.shutil, "move", interrupted)
    with pytest.raises(KeyboardInterrupt):
        results("trials", "words").save(out, overwrite=True)
    assert everything(out) == before


def test_redrawing_replaces_only_our_own_report(out):
    report(out).chmod(0o600)
    assert mode(report(out)) == 0o600
    (out / "report.html").write_text("mine")
    with pytest.raises(ChildsimError, match="report.html was not written"):
        report(out)
    assert (out / "report.html").read_text() == "mine"
