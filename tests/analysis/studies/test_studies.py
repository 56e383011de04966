import errno
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import numpy as np
import pandas as pd
import psutil
import pytest
from pandas.testing import assert_frame_equal
from scipy import stats

import childsim
from childsim import ChildsimError
from childsim.analysis.outcomes.recovery import recovery_ages
from childsim.analysis.report import command as reports
from childsim.analysis.studies import command as studies
from childsim.analysis.studies.command import sweep
from childsim.analysis.studies.figures import figures
from childsim.analysis.studies.sensitivity import sensitivity
from childsim.analysis.studies.shares import with_share_intervals
from childsim.environment.experiments.designs import FOLDER
from childsim.sim.sweeps import plan as sweep_plan
from childsim.sim.sweeps import running as sweeping
from childsim.sim.sweeps import tables as sweep_tables
from childsim.sim.sweeps.batch import compute
from childsim.sim.sweeps.study import read_study

DOSE = "input.utterances_per_month"
STUDY = f"""
children = 3
months = [8, 10]
corpus = ["speech.cha"]
designs = ["gertner-fisher-2012"]

[vary]
"{DOSE}" = [20, 200]
learner = ["connor2009", "mine.py"]
"""
# Files in TEST_SWITCHES make this learner fail, crash, or stop until it is killed.
LEARNER = """
import os, pathlib, time

class Mine:
    def __init__(self):
        self.heard = 0
        switches = pathlib.Path(os.environ["TEST_SWITCHES"])
        print("born")
        if (switches / "fail").exists():
            raise ValueError("out of ideas")
        if (switches / "crash").exists():
            os._exit(3)
        try:
            (switches / "stall").rename(switches / f"stalled-{os.getpid()}")
            time.sleep(600)
        except FileNotFoundError:
            pass

    def hear(self, sentence):
        self.heard += 1

    def agent_beliefs(self, sentence, verb):
        return [1 / (2 + self.heard + noun) for noun in sentence.nouns]
"""


def write_inputs(folder):
    lines = ["@UTF8", "@Begin", "@Languages:\teng", "@Participants:\tCHI Target_Child, MOT Mother"]
    for agent in ("boy", "girl", "dog"):
        for verb in ("push", "want"):
            for thing in ("ball", "cup", "car"):
                lines.append(f"*MOT:\tthe {agent} can {verb} the {thing} .")
                lines.append(f"%mor:\tdet|the n|{agent} mod|can v|{verb} det|the n|{thing} .")
    folder.mkdir(exist_ok=True)
    (folder / "speech.cha").write_text("\n".join([*lines, "@End"]))
    (folder / "mine.py").write_text(LEARNER)
    (folder / "study.toml").write_text(STUDY)
    return folder / "study.toml"


@pytest.fixture
def study(tmp_path):
    return write_inputs(tmp_path / "inputs")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture(autouse=True)
def switches(tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_SWITCHES", str(tmp_path))
    monkeypatch.setattr(studies, "_illustrate", lambda *_: None)
    return tmp_path


@pytest.fixture
def computed(monkeypatch):
    """Batches are computed in this process, which is quicker, and listed here."""
    batches = []

    def run_here(work, sources, keep, workers):
        for batch, task in work:
            batches.append(batch)
            keep(batch, compute(task, sources[task.sources]))

    monkeypatch.setattr(sweeping, "run_locally", run_here)
    return batches


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEST_SWITCHES", str(folder))
        return sweep(write_inputs(folder), out=folder / "out", workers=2, csv=True)


def assert_same_rows(folder, unbroken):
    results = childsim.load(folder)
    assert results.parquet.keys() == unbroken.parquet.keys()
    for name in unbroken.parquet:
        assert_frame_equal(getattr(results, name), getattr(unbroken, name), check_exact=True)
    assert not [*folder.glob("checkpoints/*.tmp"), *folder.glob("checkpoints/draft")]


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def stalled_process(switches):
    (file,) = wait_for(lambda: list(switches.glob("stalled-*")))
    return psutil.Process(int(file.name.removeprefix("stalled-")))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def started(*arguments, **options):
    with subprocess.Popen([sys.executable, "-P", *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_cell_has_the_rows_of_a_run(unbroken, study):
    run = childsim.run(
        settings={DOSE: 200},
        children=3,
        months=[8, 10],
        corpus=[study.parent / "speech.cha"],
        designs=["gertner-fisher-2012"],
        learner="connor2009",
    )
    for name in ("trajectory", "trials", "words", "cues", "design_words", "recovery"):
        rows = getattr(unbroken, name).query(f"`{DOSE}` == 200 and learner == 'connor2009'")
        expected = run.tables[name]
        assert_frame_equal(rows[expected.columns].reset_index(drop=True), expected, atol=2e-4)


def test_the_folder_has_csv_figures_and_a_report(unbroken):
    folder = unbroken.parquet["trials"].parent
    assert list(pd.read_csv(folder / "trials.csv")["look"]) == pytest.approx(
        list(unbroken.trials["look"])
    )
    assert (folder / "report.html").exists()
    assert list(folder.glob("figures/heat*.png"))
    assert childsim.load(folder).finding == unbroken.finding


def test_differences_are_paired_child_by_child(unbroken):
    heard = unbroken.trajectory.query("measure == 'utterances_heard' and month == 10")
    first, third = (heard.loc[heard["cell"] == cell, "value"].to_numpy() for cell in (1, 3))
    effect = unbroken.effects.query("cell == 3 and outcome == 'utterances_heard'").iloc[0]
    interval = stats.ttest_rel(third, first).confidence_interval()
    assert [effect["difference_low"], effect["difference_high"]] == pytest.approx(list(interval))
    assert third / first == pytest.approx(10, rel=0.1)


def test_a_child_who_never_recovers_is_censored(unbroken):
    ages = recovery_ages(unbroken.trials.query("cell == 2"))
    assert ages["censored"].all()
    cell = unbroken.summary.set_index("cell").loc[2]
    assert cell["recovered"] == 0
    assert np.isnan(cell["median_recovery_month"])


def test_taking_every_noun_for_an_agent_is_not_recovery(study, out, computed):
    (study.parent / "mine.py").write_text(LEARNER.replace("1 / (2 + self.heard + noun)", "0.9"))
    study.write_text(STUDY.replace('"connor2009", ', ""))
    results = sweep(study, out=out)
    assert results.summary[["reads_transitive", "recovered"]].to_numpy().tolist() == [[0, 0]] * 2


def test_the_cut_into_batches_and_chunks_changes_nothing(
    study, out, unbroken, computed, monkeypatch
):
    monkeypatch.setattr(sweep_plan, "BATCHES_WANTED", 6)
    monkeypatch.setattr(sweep_tables, "CHUNK_BATCHES", 1)
    results = sweep(study, out=out)
    assert {len(batch.children) for batch in computed} == {1, 2}
    assert_same_rows(out, unbroken)
    for name in ("summary", "effects", "curves"):
        assert_frame_equal(results.tables[name], unbroken.tables[name])


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_sweep_leaves_no_process_and_resumes(
    study, out, unbroken, computed, switches, stop
):
    (switches / "stall").touch()
    command = "-c", "from childsim.cli import main; main()", "sweep", study, "--workers", 1
    with started(*command, "--out", out, stderr=subprocess.PIPE) as process:
        worker = stalled_process(switches)
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1]
    wait_for(lambda: is_gone(worker))
    assert [entry.name for entry in out.iterdir()] == ["checkpoints"]
    with pytest.raises(ChildsimError, match="unfinished"):
        childsim.load(out)
    (out / "checkpoints" / "2-0.zip.0123.tmp").write_bytes(b"half")
    sweep(study, out=out)
    assert len(computed) == 6
    assert_same_rows(out, unbroken)


def test_a_failed_cell_is_listed_and_retried(study, out, unbroken, computed, switches):
    (switches / "fail").touch()
    results = sweep(study, out=out, csv=True)
    assert list(results.failures["cell"]) == [2, 4]
    assert results.failures["cause"].str.contains("mine.py, line 10: .*out of ideas").all()
    assert set(results.trials["cell"]) == {1, 3}
    assert list(figures(results))
    (switches / "fail").unlink()
    computed.clear()
    assert sweep(study, out=out).failures.empty
    assert {batch.cell + 1 for batch in computed} == {2, 4}
    assert_same_rows(out, unbroken)
    assert len(pd.read_csv(out / "trials.csv")) == len(unbroken.trials)


def test_a_crash_costs_only_its_own_cell(study, out, switches):
    study.write_text(
        STUDY.replace("= 3", "= 1")
        .replace("20, 200", "20")
        .replace('"connor2009", "mine.py"', '"mine.py", "connor2009"')
    )
    (switches / "crash").touch()
    results = sweep(study, out=out, workers=1)
    assert list(results.failures["cause"]) == ["The worker exited with code 3."]
    assert list(results.summary["learner"]) == ["connor2009"]


def test_a_full_disk_loses_no_row(study, out, unbroken, computed, monkeypatch):
    def sync(_):
        if len(computed) == 5:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(ChildsimError, match="No space.*resumes"):
        patch.setattr(os, "fsync", sync)
        sweep(study, out=out)
    assert len(list(out.glob("checkpoints/*.zip*"))) == 4
    sweep(study, out=out)
    assert len(computed) == 13

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4000, limits[1]))
    try:
        with pytest.raises(ChildsimError, match="too large.*resumes"):
            sweep(study, out=out)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert_same_rows(out, unbroken)


def test_a_damaged_checkpoint_is_computed_again(study, out, unbroken, computed):
    shutil.copytree(unbroken.parquet["trials"].parent, out)
    part = out / "checkpoints" / "3-1.zip"
    part.write_bytes(part.read_bytes()[:1000] + bytes(50) + part.read_bytes()[1050:])
    with pytest.raises(ChildsimError, match="3-1.zip was damaged"):
        sweep(study, out=out)
    sweep(study, out=out)
    assert len(computed) == 1
    assert_same_rows(out, unbroken)


def test_the_last_shard_writes_the_tables(study, out, unbroken, computed):
    for shard in ("3/3", "1/3"):
        assert "left to others" in sweep(study, out=out, shard=shard).finding
        assert not (out / "trials.parquet").exists()
    sweep(study, out=out, shard="2/3")
    assert len(set(computed)) == len(computed) == 12
    assert_same_rows(out, unbroken)


def test_two_sweeps_share_a_folder(study, out, unbroken, computed):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: sweep(study, out=out), range(2)))
    assert_same_rows(out, unbroken)


@pytest.mark.parametrize(
    ("file", "edit", "message"),
    [
        ("study.toml", ("200]", "300]"), "different study"),
        ("speech.cha", ("cup", "hat"), "different corpus"),
        ("mine.py", ("2 +", "3 +"), "learner"),
        ("../out/checkpoints/study.json", (childsim.__version__, "0.0.0"), "different version"),
    ],
)
def test_another_studys_folder_is_never_mixed_in(study, out, unbroken, file, edit, message):
    shutil.copytree(unbroken.parquet["trials"].parent, out)
    (study.parent / file).write_text((study.parent / file).read_text().replace(*edit))
    with pytest.raises(ChildsimError, match=message):
        sweep(study, out=out)
    assert_same_rows(out, unbroken)


def test_no_other_folder_is_written_to_or_over(study, unbroken):
    with pytest.raises(ChildsimError, match="holds no sweep"):
        sweep(study, out=study.parent)
    with pytest.raises(ChildsimError, match="holds a sweep"):
        unbroken.save(unbroken.parquet["trials"].parent, overwrite=True)


def test_the_last_cell_is_checked_before_the_first_starts(study, out):
    study.write_text(STUDY + '"roles.feedback" = [2, "gold"]')
    with pytest.raises(ChildsimError, match="cell 2 .* needs speech with gold roles"):
        sweep(study, out=out)
    assert not out.exists()


def test_a_dry_run_counts_and_writes_nothing(study, out):
    results = sweep(study, out=out, dry_run=True)
    assert results.finding.startswith("12 runs: 4 cells of 3 children. Roughly")
    assert results.estimate["core_seconds"].item() > 0
    assert not out.exists()


def test_looking_is_summarised_at_each_age(study, out, computed):
    study.write_text("ages = [9, 10]" + STUDY)
    results = sweep(study, out=out)
    assert "looking: gertner-fisher-2012/transitive at 9" in set(results.effects["outcome"])
    assert "recovered" not in results.summary
    assert list(figures(results))


def test_figures_need_no_colour_and_stretch_no_trifle(unbroken):
    drawn = {plot.name: plot.figure for plot in figures(unbroken)}
    for name in ("by-parameter", "development"):
        lines = drawn[name].legends[0].legend_handles
        assert len({(line.get_marker(), line.get_linestyle()) for line in lines}) == 2
    looks = [
        axes
        for axes in drawn["heat-map"].axes
        if "Looking" in axes.get_title("left") + axes.get_title()
    ]
    assert len(looks) == 3
    assert all(np.ptp(axes.collections[0].get_clim()) >= 0.4 for axes in looks)


def test_shares_have_wilsons_intervals(unbroken):
    for row in unbroken.effects.query("outcome in ('recovered', 'reads_transitive')").itertuples():
        wilson = stats.binomtest(round(row.mean * 3), 3).proportion_ci(method="wilson")
        assert [row.low, row.high] == pytest.approx(list(wilson))
        assert (row.difference_low < row.difference_high) == (row.cell > 1)


def test_a_difference_of_shares_matches_newcombes_example():
    changes = pd.Series(np.repeat([0.0, 1, -1, 0], [36, 12, 2, 0]))
    row = {"cell": 2, "outcome": "recovered", "n": 50, "mean": 0.96, "difference": 0.2}
    found = with_share_intervals(pd.DataFrame([row]), pd.Series([changes.std()]), 1).iloc[0]
    assert [found["difference_low"], found["difference_high"]] == pytest.approx(
        [0.0569, 0.3404], abs=1e-4
    )


@pytest.mark.parametrize(
    ("key", "said"),
    [("attention", "What moves most is looking in"), ("side_bias", "No outcome moves")],
)
def test_the_finding_is_of_what_moved(study, out, computed, key, said):
    shared = STUDY.split("[vary]")[0].replace('2012"', '2012", "naigles-1990"')
    study.write_text(f'learner = "connor2009"{shared}[vary]\n"looking.{key}" = [0.1, 0.4]')
    results = sweep(study, out=out)
    assert said in results.finding
    assert results.summary.filter(like="looking: ").shape == (2, 3)
    assert childsim.load(out).looking.filter(like="looking: ").shape == (2, 5)


def test_repeating_a_sweep_keeps_the_users_figures(study, out, unbroken, computed, monkeypatch):
    shutil.copytree(unbroken.parquet["trials"].parent, out)
    (out / "figures" / "my-edit.svg").write_text("mine")
    monkeypatch.setattr(studies, "_illustrate", reports.illustrate)
    monkeypatch.setattr(reports, "_plots", lambda _: [])
    sweep(study, out=out)
    assert [file.name for file in out.glob("figures/*.svg")] == ["my-edit.svg"]


def test_a_sobol_study_finds_the_parameter_that_matters(study, out, computed):
    ranges = f'"{DOSE}" = {{ low = 1, high = 6 }}\n"looking.side_bias" = {{ low = 0, high = 0.5 }}'
    shared = STUDY.split("[vary]")[0].replace("= 3", "= 1")
    study.write_text(
        f'learner = "connor2009"{shared}[sample]\nmethod = "sobol"\npoints = 8\n[vary]\n{ranges}'
    )
    results = sweep(study, out=out)
    total = results.sensitivity.query("outcome == 'words_known'").set_index("parameter")["total"]
    assert total[DOSE] > 0.3
    assert total["looking.side_bias"] == 0
    assert "sensitivity" in {plot.name for plot in figures(childsim.load(out))}


def test_sobol_indices_match_ishigamis_function(study):
    keys = "input.dose_spread", "looking.attention_spread", "looking.unmentioned_cost"
    ranges = "".join(f'"{key}" = {{ low = 0, high = 2 }}\n' for key in keys)
    study.write_text(f'[sample]\nmethod = "sobol"\npoints = 1024\n[vary]\n{ranges}')
    study = read_study(study)
    x, y, z = np.pi * (study.cells.to_numpy().T - 1)
    values = np.sin(x) * (1 + 0.1 * z**4) + 7 * np.sin(y) ** 2
    effects = pd.DataFrame({"cell": study.cells.index + 1, "outcome": "agent_f1", "mean": values})
    found = sensitivity(study, effects)
    assert list(found["first"]) == pytest.approx([0.314, 0.442, 0], abs=0.04)
    assert list(found["total"]) == pytest.approx([0.558, 0.442, 0.244], abs=0.04)


def test_a_cluster_needs_no_files_and_survives_a_lost_worker(study, out, unbroken, switches):
    pytest.importorskip("distributed")
    contact = switches / "scheduler.json"
    local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    dask = "-m", "dask"
    (switches / "stall").touch()
    with ExitStack() as running:
        pool = running.enter_context(ThreadPoolExecutor())
        scheduler = *dask, "scheduler", *local, "--port", 0, "--scheduler-file", contact
        running.enter_context(started(*scheduler, cwd=switches))
        wait_for(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        worker = *dask, "worker", address, *local, "--nthreads", 1, "--no-nanny"
        for _ in range(2):
            running.enter_context(started(*worker, "--local-directory", switches, cwd=switches))

        def hide_the_files(done, total):
            shutil.rmtree(study.parent, ignore_errors=True)

        results = pool.submit(sweep, study, out=out, scheduler=address, progress=hide_the_files)
        stalled_process(switches).kill()
        assert results.result(timeout=300).failures.empty
    assert_same_rows(out, unbroken)


def test_a_sweep_replaces_only_its_own_files(study, out, computed):
    sweep(study, out=out)
    (out / "trajectory.csv").write_text("mine")
    (out / "summary.csv").chmod(0o600)
    sweep(study, out=out)
    assert (out / "summary.csv").stat().st_mode & 0o777 == 0o600
    (out / "checkpoints" / "1-0.zip").unlink()
    computed.clear()
    with pytest.raises(ChildsimError, match="trajectory.csv was not written by childsim"):
        sweep(study, out=out, csv=True)
    assert (out / "trajectory.csv").read_text() == "mine" and not computed


def test_another_tools_checkpoints_are_left_alone(study, out):
    (out / "checkpoints" / "draft").mkdir(parents=True)
    with pytest.raises(ChildsimError, match="holds no sweep"):
        sweep(study, out=out)


def test_cells_share_one_probe_or_are_not_compared(study, out, computed):
    study.write_text(
        f'children = 2\nmonths = [8, 8]\nlearner = "connor2009"\n{DOSE} = 2000\n'
        'designs = ["naigles-1990"]\n[vary]\ncaregiver.word_order = ["SVO", "SOV"]\n'
        "caregiver.dropped_subjects = [0.0, 0.8]"
    )
    results = sweep(study, out=out)
    said = results.cell_notes.query("note.str.startswith('agent_f1')")["note"].tolist()
    assert said[0] == said[1] != said[2] == said[3]
    assert results.summary["probe_set"].tolist() == [1, 1, 2, 2]
    scores = results.effects.query("outcome == 'agent_f1'")
    assert scores["difference"].isna().tolist() == [False, False, True, True]
    titles = [axes.get_title() for plot in figures(results) for axes in plot.figure.axes]
    assert "Words known" in titles and "F1" not in results.finding + str(titles)


def test_an_edited_design_gives_no_age_of_recovery(study, out, computed):
    original = (FOLDER / "gertner-fisher-2012.toml").read_text()
    (study.parent / "copy.toml").write_text(original.replace("and the girl", "with the girl"))
    study.write_text(STUDY.replace("gertner-fisher-2012", "copy.toml"))
    assert "recovered" not in sweep(study, out=out).summary
