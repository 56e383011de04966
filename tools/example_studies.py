"""Runs the example studies afresh, redraws their figures in the manual, and prints the numbers.

python -m tools.example_studies [NAME...]
"""

import sys
import tempfile
from pathlib import Path

from childsim.analysis import terminal
from childsim.analysis.figures.style import style
from childsim.analysis.outcomes import CAPPED, LOOKING
from childsim.analysis.studies.command import sweep
from childsim.analysis.studies.figures import by_cell
from childsim.analysis.studies.view import StudyView

ROOT = Path(__file__).parents[1]
OUTCOMES = {
    "amount-of-speech": [CAPPED, "agent_f1", "words_known"],
    "animacy-reliability": ["agent_f1", f"{LOOKING}gertner-2006/word-order", "reads_transitive"],
    "verb-final": [
        f"{LOOKING}gertner-fisher-2012/transitive",
        f"{LOOKING}gertner-fisher-2012/conjoined-agent-first",
    ],
}


def redraw(name: str) -> None:
    with tempfile.TemporaryDirectory() as folder, terminal.working(name) as progress:
        results = sweep(ROOT / "examples" / f"{name}.toml", out=folder, progress=progress)
    if len(results.failures):
        raise SystemExit(f"{name}: {results.failures['cause'].iloc[0]}")
    terminal.show_table(results.summary, name)
    picture = ROOT / "docs" / "figures" / f"study-{name}.png"
    picture.parent.mkdir(exist_ok=True)
    with style():
        by_cell(StudyView(results), OUTCOMES[name]).figure.savefig(picture, dpi=150)


if __name__ == "__main__":
    for study in sys.argv[1:] or OUTCOMES:
        redraw(study)
