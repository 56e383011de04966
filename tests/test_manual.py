"""Runs the manual's examples: every sh and python block, beside the files that the page shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from childsim.corpora.corpus import WordClass
from childsim.environment.caregiver.speaking import CaregiverParameters, speak

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"]}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def transcripts(tmp_path_factory):
    """Stands for a user's own: built-in speech, as a tagged table."""
    corpus = speak(CaregiverParameters(), seed=5, utterances_per_month=200).corpus
    spans = list(zip(corpus.offsets[:-1], corpus.offsets[1:], strict=True))
    table = {
        "age_months": corpus.ages,
        "words": [corpus.text(row) for row in range(len(corpus))],
        "lemmas": [" ".join(corpus.vocabulary[i] for i in corpus.lemmas[a:b]) for a, b in spans],
        "classes": [
            " ".join(WordClass(i).name.lower() for i in corpus.classes[a:b]) for a, b in spans
        ],
    }
    folder = tmp_path_factory.mktemp("transcripts")
    pd.DataFrame(table).to_csv(folder / "speech.csv", index=False)
    return folder


@pytest.mark.parametrize(
    "page", [page for page in PAGES if COMMANDS.keys() & dict(blocks(page))], ids=lambda p: p.stem
)
def test_its_examples_run(page, transcripts, tmp_path):
    (tmp_path / "my-transcripts").symlink_to(transcripts)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for language, code in blocks(page):
        if file := re.match(r"# ([\w-]+\.\w+)\n", code):
            (tmp_path / file[1]).write_text(code, "utf-8")
        elif language in COMMANDS:
            done = subprocess.run(
                [*COMMANDS[language], code],
                cwd=tmp_path,
                env=os.environ | {"PATH": path, "PYTHONWARNINGS": "error"},
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, f"{code}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_its_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_table_of_parameters_is_current():
    code = "from tools.parameters_page import PAGE, page; print(PAGE.read_text('utf-8') == page())"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "True\n"
