"""Runs the example studies afresh, and puts their figures and findings into the manual.

python -m tools.example_studies [NAME...]

The families are read from CHILDSIM_CORPORA if it is set, and otherwise must have been fetched.
"""

import os
import re
import shutil
import sys
import tempfile
import textwrap
from pathlib import Path

from childsim import Results
from childsim.analysis.display import terminal
from childsim.analysis.figures.style import Plot, style
from childsim.analysis.outcomes.scoring import CAPPED, LOOKING
from childsim.analysis.studies.command import sweep
from childsim.analysis.studies.family_figures import differences, speech_cues
from childsim.analysis.studies.figures import by_cell
from childsim.analysis.studies.view import StudyView
from childsim.corpora.access.fetching import downloads

from .common import corpora

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "studies.md"
TRANSITIVE, CONJOINED = (
    f"{LOOKING}gertner-fisher-2012/{name}" for name in ("transitive", "conjoined-agent-first")
)
OUTCOMES = {
    "amount-of-speech": [CAPPED, "agent_f1", "words_known"],
    "animacy-reliability": ["agent_f1", f"{LOOKING}gertner-2006/word-order", "reads_transitive"],
    "verb-final": [TRANSITIVE, CONJOINED],
    "families": [CAPPED, "agent_f1", CONJOINED],
}


def redraw(name: str) -> None:
    results = _swept(name)
    terminal.show_table(results.summary, name)
    with style():
        for suffix, drawn in _figures(results, OUTCOMES[name]).items():
            drawn.figure.savefig(PAGE.parent / "figures" / f"study-{name}{suffix}.png", dpi=150)
    quoted = textwrap.fill(
        results.finding, 100, initial_indent="> ", subsequent_indent="> ", break_on_hyphens=False
    )
    place = rf"(<!-- finding of {name} -->\n)(> .*\n)*"
    page = re.sub(place, lambda found: f"{found[1]}{quoted}\n", PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")


def _swept(name: str) -> Results:
    with tempfile.TemporaryDirectory() as scratch, terminal.working(name) as progress:
        folder = shutil.copytree(ROOT / "examples", Path(scratch, "examples"))
        for corpus in downloads() if "CHILDSIM_CORPORA" in os.environ else ():
            (folder / corpus).symlink_to(corpora() / corpus)
        results = sweep(folder / f"{name}.toml", out=folder / "results", progress=progress)
    if len(results.failures):
        raise SystemExit(f"{name}: {results.failures['cause'].iloc[0]}")
    return results


def _figures(results: Results, outcomes: list[str]) -> dict[str, Plot]:
    view = StudyView(results)
    if "speech_cues" not in results.tables:
        return {"": by_cell(view, outcomes)}
    return {"": differences(view, outcomes), "-cues": speech_cues(view, results.speech_cues)}


if __name__ == "__main__":
    for study in sys.argv[1:] or OUTCOMES:
        redraw(study)
