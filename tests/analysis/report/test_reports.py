import base64
import re
import shutil
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from childsim.analysis.cohorts import command as trajectories
from childsim.analysis.display.privacy import for_others
from childsim.analysis.fitting import command as fit
from childsim.analysis.replications import hastings1991
from childsim.analysis.report import command as reports
from childsim.analysis.report.page import page
from childsim.analysis.words import command as words
from childsim.errors import ChildsimError
from childsim.sim.cohort import raise_cohort
from childsim.sim.storage.folders import usual_files
from childsim.sim.storage.results import Results, load
from childsim.tools.browser import CHROMIUM, opened

AWKWARD = r"_<script>alert(1)</script> $\frac$ 猫"
DESIGN = f"""
name = '{AWKWARD}'
[scenes]
one = {{ boy = "agent", girl = "patient" }}
two = {{ boy = "patient", girl = "agent" }}
[[conditions]]
name = '{AWKWARD}'
sentence = "The boy is gorping the girl"
target = "one"
other = "two"
"""
PLUG_IN = """
class First:
    def hear(self, sentence): pass
    def agent_beliefs(self, sentence, verb): return [0.6] * len(sentence.nouns)
"""
LITTLE = {"input.utterances_per_month": 2000}


@pytest.fixture(scope="module")
def described(setup):
    def make(settings=None, **options):
        chosen = setup(settings, **options)
        return trajectories.describe(raise_cohort(chosen), chosen)

    return make


@pytest.fixture(scope="module")
def run(described):
    return described({"lexicon.child_spread": 1.25}, children=3, months="8:26")


@pytest.fixture(scope="module")
def folder(run, tmp_path_factory):
    return run.save(tmp_path_factory.mktemp("saved") / "run", illustrate=reports.illustrate)


def drawn(results, folder):
    """Saved and loaded first, since that is what `childsim report` draws from."""
    assert {f"{name}.csv" for name in results.tables} <= set(usual_files(results.kind))
    reports.report(results.save(folder / "out"))
    return {file.stem: words_in(file) for file in (folder / "out" / "figures").glob("*.svg")}


def words_in(svg):
    return " ".join(" ".join(ElementTree.parse(svg).getroot().itertext()).split())


def parameter_rows(html):
    rows = BeautifulSoup(html, "lxml").select("table")[-1].select("tbody tr")
    return {cells[0]: cells[1:3] for cells in ([td.text for td in row] for row in rows)}


def test_a_run_leaves_each_figure_twice_and_each_says_synthetic(folder):
    names = {"recovery", "learning", "looking", "cues", "vocabulary", "recovery-ages"}
    for suffix in ("png", "svg"):
        assert {file.stem for file in folder.glob(f"figures/*.{suffix}")} == names
    assert all("synthetic speech" in words_in(file) for file in folder.glob("figures/*.svg"))
    assert "any shift in age is a prediction" in words_in(folder / "figures" / "recovery.svg")
    learning = words_in(folder / "figures" / "learning.svg")
    assert "Meanings of verbs (circular" in learning and "baseline: last noun" in learning
    assert "baseline: frequency with word class" in words_in(folder / "figures" / "vocabulary.svg")


def test_the_report_leads_with_the_finding_and_stands_alone(run, folder):
    html = (folder / "report.html").read_text("utf-8")
    soup = BeautifulSoup(html, "lxml")
    assert soup.select_one(".finding").text == run.finding
    assert html.index('class="finding"') < html.index("<figure>")
    assert [item.text for item in soup.select("li")] == list(run.notes)
    shown = [len(table.select("tbody tr")) for table in soup.select("details table")]
    assert shown == [len(run.input), len(run.summary), len(run.mastery_ages), len(run.published)]
    assert not soup.select("script, link, a, iframe") and "url(" not in html
    pictures = [base64.b64decode(image["src"].split(",")[1]) for image in soup.select("img")]
    assert sorted(pictures) == sorted(file.read_bytes() for file in folder.glob("figures/*.svg"))
    assert len(html) < 1_500_000


def test_each_parameter_has_its_value_and_origin(folder):
    rows = parameter_rows((folder / "report.html").read_text("utf-8"))
    assert rows["lexicon.child_spread"] == ["1.25 SD of log odds", "set by you"]
    assert rows["recovery.verb_frame_hearings"][1] == "fitted"
    assert rows["roles.feedback"][1] == "paper"


def test_the_lines_are_the_tables_numbers(run):
    line = reports.plot(run, "recovery").axes[0].lines[0]
    rows = run.trials.query("design == 'gertner-fisher-2012' and condition == 'transitive'")
    assert np.allclose(line.get_ydata(), rows.groupby("month")["expected"].mean())
    line = reports.plot(run, "learning").axes[0].lines[0]
    known = run.trajectory.query("measure == 'words_known'")
    assert np.allclose(line.get_ydata(), known.groupby("month")["value"].median())


def test_a_folder_redraws_the_same_and_keeps_the_users_files(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / "report.html").unlink()
    (copy / "figures" / "mine.txt").write_text("mine")
    assert reports.report(copy).read_bytes() == (folder / "report.html").read_bytes()
    assert (copy / "figures" / "mine.txt").exists() and not list(copy.glob(".*"))


def test_a_damaged_table_is_a_clear_error_that_changes_nothing(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    pd.read_csv(copy / "cues.csv").drop(columns="weight").to_csv(copy / "cues.csv", index=False)
    before = {file: file.stat().st_mtime_ns for file in copy.rglob("*.*")}
    with pytest.raises(ChildsimError, match="cannot be drawn.*weight"):
        reports.report(copy)
    assert {file: file.stat().st_mtime_ns for file in copy.rglob("*.*")} == before


def test_plot_shows_in_a_notebook_and_leaves_matplotlib_alone(folder):
    settings = dict(dict.items(matplotlib.rcParams))
    assert reports.plot(folder)._repr_png_().startswith(b"\x89PNG")
    assert dict(dict.items(matplotlib.rcParams)) == settings


def test_a_wrong_name_lists_the_right_ones(folder):
    with pytest.raises(ChildsimError, match="There are: recovery, looking.*'cues'"):
        reports.plot(load(folder), "cuse")


@pytest.mark.parametrize("options", [{"months": "8:9"}, {"ages": "9"}])
def test_users_words_stay_text_and_their_folders_stay_private(described, tmp_path, options):
    design = tmp_path / "Jo Bloggs" / "mine.toml"
    design.parent.mkdir()
    design.write_text(DESIGN, "utf-8")
    results = described(LITTLE, children=2, designs=[str(design)], **options)
    results = replace(results, notes=(f"See {design}, and /home/jo/data/eve.cha: a/b.",))
    figures = drawn(results, tmp_path)
    assert AWKWARD in figures.get("looking", figures.get("means"))
    html = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert "<script" not in html and "Bloggs" not in html and str(tmp_path) not in html
    assert "See design 1, and a file: a/b." in html
    assert parameter_rows(html)["designs"] == ["design 1", "set by you"]


def test_the_levels_of_a_study_lose_their_folders_and_stay_distinct():
    levels = ["built-in", "/home/Jo B/old/Eve", "/home/Jo B/new/Eve", r"C:\Jo B\Ann, /x/Jo B/Bo"]
    cells = pd.DataFrame({"designs": levels})
    shown = for_others(Results("sweep", {"cells": cells}, f"Best: designs = {levels[2]}."))
    assert shown.cells["designs"].tolist() == [
        "built-in",
        "design 1",
        "design 2",
        "design 3, design 4",
    ]
    assert shown.finding == "Best: designs = design 2."


def test_one_child_for_one_month(described, tmp_path):
    assert "one simulated child" in drawn(described(children=1, months="8:8"), tmp_path)["recovery"]


@pytest.mark.parametrize("options", [{"months": "8:9"}, {"ages": "9"}])
def test_no_designs_and_no_probe(built_in, setup, tmp_path, options):
    usual = setup(LITTLE, children=2, **options)
    inputs = built_in.changed()
    vars(inputs).update(designs=[], gold=None)
    bare = type(usual)(usual.config, inputs)
    figures = drawn(trajectories.describe(raise_cohort(bare), bare), tmp_path)
    assert not {"looking", "means", "recovery"} & set(figures)
    assert "Agent F1" not in figures["learning"]


def test_a_plug_in_learner(described, tmp_path):
    (tmp_path / "own.py").write_text(PLUG_IN)
    options = {"children": 1, "months": "8:9", "designs": ["gertner-fisher-2012"]}
    figures = drawn(described(LITTLE, learner=f"{tmp_path}/own.py:First", **options), tmp_path)
    assert "age of recovery is" not in figures["recovery"] and "cues" not in figures
    html = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert parameter_rows(html)["learner"][0] == "learner 1"


def test_a_session_shows_every_condition_beside_the_children(described, tmp_path):
    session = described(
        LITTLE | {"lab.assignment": "between"},
        children=7,
        ages="21,25",
        designs=["gertner-fisher-2012", "fisher-2002"],
    )
    shown = " ".join(said for name, said in drawn(session, tmp_path).items() if "means" in name)
    assert all(label in shown for label in session.conditions["label"])
    assert "real children" in shown and "Share of points" in shown
    assert "the boy acts on the girl" in shown and "conjoined-agent-first" not in shown


def test_any_design_is_drawn_on_request(run):
    assert len(reports.plot(run, "looking").axes) == 6
    (axes,) = reports.plot(run, "looking:naigles-1990").axes
    assert "naigles-1990" in axes.get_title("left")
    with pytest.raises(ChildsimError, match="Did you mean 'naigles-1990'"):
        reports.plot(run, "looking:naigles1990")


def test_a_stored_session_redraws_its_time_course(tmp_path):
    options = {"children": 2, "ages": "10", "designs": ["familiar-nouns"], "workers": 1}
    session = trajectories.session(**options)
    assert "where's the ball" in drawn(session, tmp_path)["timecourse"]
    line = reports.plot(tmp_path / "out", "timecourse").axes[0].lines[0]
    assert np.allclose(line.get_ydata(), session.timecourse.groupby("time_ms")["expected"].mean())


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_a_phone_shows_legends_and_origins(folder):
    with opened((folder / "report.html").as_uri(), 390, 800) as (phone, _):
        assert phone.evaluate("document.documentElement.scrollWidth") <= 390
        widths = phone.evaluate("[...document.images].map(i => [i.width, i.currentSrc])")
        origins = phone.evaluate(
            "[...document.querySelectorAll('.whole')].map(c => c.getBoundingClientRect().right)"
        )
    assert max(origins) <= 390
    for pixels, source in widths:
        svg = base64.b64decode(source.split(",")[1]).decode()
        smallest = min(map(float, re.findall(r"font(?:-size)?:[^;\"]*?([\d.]+)px", svg)))
        assert smallest * pixels / float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1]) >= 10


def test_a_fit_names_what_it_fitted(tmp_path):
    options = {"children": 1, "designs": ["naigles-1990"], "settings": LITTLE, "resamples": 0}
    figures = drawn(fit.fit(parameters=["looking.attention"], **options), tmp_path)
    assert "predicted from the others" not in figures["predictions"]  # there is one study
    html = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert parameter_rows(html)["looking.attention"][1] == "fitted here"


def test_the_word_learners(tmp_path):
    learned = words.learn_words(["Eat the dax", "Mommy gorps the apple", "of of the secret the"])
    assert "secret" in str(learned.notes) and "of the secret" not in page(for_others(learned), [])
    said = drawn(learned, tmp_path / "words")["meanings"]
    assert "dax (noun): food" in said and re.search(r"gorp \(verb\): \w+ or \d+ more", said)
    assert set(drawn(hastings1991.replicate(), tmp_path / "paper")) == {"verbs", "learners"}


def test_connor2009(tmp_path):
    cell = {"feedback": "1", "features": "words", "value": 0.7, "low": 0.6, "high": 0.8}
    forgetting = {"learner": "child", "boy_is_agent": 0.9, "girl_is_agent": 0.2}
    tables = {
        "table1": pd.DataFrame([cell | {"paper": np.nan}]),
        "table2": pd.DataFrame([cell | {"sentence": "conjoined", "nouns": "full", "paper": 0.8}]),
        "better_cues": pd.DataFrame([cell | {"learner": "first noun"}]),
        "forgetting": pd.DataFrame([forgetting | {"utterances": n} for n in (1000, 10**7)]),
    }
    figures = drawn(Results("connor2009", tables, speech="real"), tmp_path)
    assert set(figures) == {"table1", "table2", "baselines", "forgetting"}
    assert "10,000" in figures["forgetting"] and "$" not in figures["forgetting"]


def test_a_long_table_says_what_it_leaves_out():
    html = page(Results("other", {"summary": pd.DataFrame({"n": range(1000)})}), [])
    assert "600 more rows" in html
