"""Remakes the manual's pictures: `python -m tools.pictures [recovery|explain|dashboard]...`."""

import shutil
import sys
import tempfile
from io import StringIO
from pathlib import Path

from rich.console import Console

import childsim
from childsim.analysis.explain import command as explanations
from childsim.analysis.report import command as reports

from . import browser
from .common import dense_pool, sarah

FOLDER = Path(__file__).parents[1] / "docs" / "figures"
SENTENCE, AGES = "The boy and the girl are gorping", "21,28"
TERMINAL = (
    '<pre style="display: inline-block; margin: 0; padding: 16px; font-size: 14px">{code}</pre>'
)


def recovery() -> None:
    """The README's figure, and two more of the same run."""
    results = childsim.run(corpus=dense_pool(), probe=sarah(), children=32)
    with tempfile.TemporaryDirectory() as scratch:
        reports.illustrate(results, Path(scratch))
        for name in ("recovery", "learning", "vocabulary"):
            shutil.copy(Path(scratch, "figures", f"{name}.png"), FOLDER)


def explain() -> None:
    console = Console(file=StringIO(), record=True, width=134)
    explanations.explain(SENTENCE, ages=AGES).render(console)
    with browser.opened("about:blank") as (page, _):
        page.set_content(console.export_html(inline_styles=True, code_format=TERMINAL))
        page.locator("pre").screenshot(path=FOLDER / "explain.png")


def dashboard() -> None:
    with browser.served() as address, browser.opened(address) as (page, _):
        page.get_by_text("At 21 months, child").wait_for()
        page.wait_for_timeout(5000)  # until the sentence has been said
        page.screenshot(path=FOLDER / "dashboard.png")


if __name__ == "__main__":
    makers = {maker.__name__: maker for maker in (recovery, explain, dashboard)}
    if unknown := set(sys.argv[1:]) - set(makers):
        sys.exit(f"No picture {', '.join(unknown)}. There are: {', '.join(makers)}.")
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[1:] or makers:
        makers[name]()
