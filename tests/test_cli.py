import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

CHILDSIM = str(Path(sys.executable).with_name("childsim"))
SMALL = ("--children", "2", "--months", "8:10", "--design", "naigles-1990")
CASES = Path(__file__).parent / "corpora" / "cases"


def childsim(folder, *arguments):
    return subprocess.run(
        [CHILDSIM, *map(str, arguments)], cwd=folder, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cli")
    done = childsim(folder, "run", *SMALL, "--set", "roles.feedback=3", "--seed", "7")
    assert done.returncode == 0 and "Warning" not in done.stderr, done.stderr
    assert "synthetic" in done.stdout
    return folder / "results" / "run"


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("trajectory", "child month measure value"),
        ("trials", "child month design condition look expected"),
        ("words", "word class meaning path child month_learned"),
    ],
)
def test_a_run_writes_its_tables(first, table, columns):
    names = columns.split()
    assert pd.read_csv(first / f"{table}.csv").columns[: len(names)].tolist() == names
    assert (first / "report.html").is_file() and list(first.glob("figures/*.png"))


def test_its_config_gives_the_same_tables_in_a_new_folder(first):
    assert childsim(first.parent.parent, "run", first / "config.toml").returncode == 0
    for table in first.glob("*.csv"):
        assert table.read_bytes() == (first.with_name("run-2") / table.name).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--corpus", "nowhere"], "nowhere"),
        (["run", "--corpus", "empty"], "empty"),
        (["run", "--set", "input.utterance_per_month=5"], "'input.utterances_per_month'"),
        (["run", "--set", "roles.feedback=7"], "1, 2, 3 or 'gold'"),
        (["run", "--out", "results/run"], "--overwrite"),
        (["session", "--design", "naigles1990"], "naigles-1990"),
        (["replicate", "connor2008"], "connor2009"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(first, arguments, message):
    folder = first.parent.parent
    (folder / "empty").mkdir(exist_ok=True)
    before = sorted(folder.rglob("*"))
    done = childsim(folder, *arguments)
    assert done.returncode == 1 and sorted(folder.rglob("*")) == before
    (line,) = done.stderr.strip().splitlines()
    assert line.startswith("Error: ") and message in line


def test_export_writes_csv_to_standard_output(tmp_path):
    lines = childsim(tmp_path, "corpus", "export", CASES / "clitics.cha").stdout.splitlines()
    assert lines[0] == "child,age_months,words,lemmas,classes"
    assert lines[1].startswith("Tovi,19,she's pushing the barrow,")


def test_help_imports_no_heavy_library():
    code = (
        "import sys, childsim.cli; print({'numpy', 'pandas', 'numba', 'mesa'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_ctrl_c_leaves_nothing(tmp_path):
    (tmp_path / "slow.py").write_text(
        (Path(__file__).parent.parent / "examples" / "counting_learner.py").read_text()
        + "\nprint('loaded', flush=True)\n"
    )
    arguments = [CHILDSIM, "run", "--children", "500", "--set", "learner=slow.py"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, cwd=tmp_path, **pipes) as process:
        assert process.stdout.readline() == "loaded\n"
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=120)[1]
    assert process.returncode == 130 and "Traceback" not in errors
    assert not (tmp_path / "results").exists()
