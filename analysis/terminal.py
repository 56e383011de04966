"""Progress and results in the terminal. Users' words are printed as text, never as markup."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import pandas as pd
from numba.core import event
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from .reading import reading_shown

if TYPE_CHECKING:
    from ..sim.results import Results

MOST_ROWS, MOST_CONTRASTS = 120, 40
PIPED_WIDTH = 160

USUALLY_SHOWN = ("summary", "power", "sensitivity", "failures")

Choice = tuple[str, str, str]  # a table, its title and, if not all, its columns
SHOWN: dict[str, list[Choice]] = {
    "words": [("words", "Every hypothesis", "word class meaning path sense probability hearings")],
    "hastings1991": [("summary", "Summary", ""), ("failures", "The paper's failures", "")],
    "run": [("summary", "The median child", "")],
    "session": [
        (
            "summary",
            "Share of looking to the target, against chance, and real children's",
            "design condition month n mean low high t p d children_mean",
        ),
        (
            "contrasts",
            "Between conditions and ages",
            "design condition month versus versus_month difference t p d",
        ),
    ],
    "power": [
        (
            "power",
            "Power",
            "condition month versus versus_month test trials items n difference d power low high "
            "false_positive n_for_80 power_at_published_d",
        )
    ],
    "fit": [
        ("estimates", "Estimates", "parameter value low high"),
        ("topics", "Weighted error by topic", ""),
        ("errors", "Weighted error, and share of contrasts in the right direction", ""),
    ],
    "connor2009": [
        ("table1", "Table 1: agent F1", ""),
        ("table2", "Table 2: share read as agent first", ""),
        ("feedback_labels", "Labels that the feedback gave", ""),
        ("better_cues", "Agent F1 with better cues, and baselines", ""),
        ("forgetting", "Beliefs about 'the boy is gorping the girl'", ""),
    ],
}


class _CompileNotice(event.Listener):
    def __init__(self, console: Console) -> None:
        self.console, self.said = console, False

    def on_start(self, _: object) -> None:
        if not self.said:
            self.said = True
            self.console.print("Compiling the learners. This is kept for next time if it can be.")

    def on_end(self, _: object) -> None:
        pass


@contextmanager
def working(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A progress bar on standard error, and a word of warning if anything must be compiled."""
    errors = Console(stderr=True)
    with (
        Progress(console=errors, transient=not doing, disable=not doing) as bar,
        event.install_listener("numba:compile", _CompileNotice(errors)),
        reading_shown(bar),
    ):
        task = bar.add_task(doing, total=None)
        try:
            yield lambda done, total: bar.update(task, completed=done, total=total)
        except BaseException:
            bar.remove_task(task)
            raise


def main_tables(
    results: "Results", further: Sequence[Choice] = ()
) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """The name, title and chosen columns of each table that sums these results up."""
    names = [name for name in results.tables if name in USUALLY_SHOWN] or list(results.tables)[:1]
    usual = [(name, name.replace("_", " ").capitalize(), "") for name in names]
    for name, title, columns in [*SHOWN.get(results.kind, usual), *further]:
        if len(table := results.tables.get(name, pd.DataFrame())):
            chosen = [column for column in columns.split() or table if column in table]
            yield name, title, table[chosen].drop(columns="speech", errors="ignore")


def show(results: "Results") -> None:
    source = f" ({results.speech} speech)" if results.speech else ""
    for name, title, table in main_tables(results):
        if name == "contrasts" and len(table) > MOST_CONTRASTS:
            say(f"The {len(table)} tests between conditions and ages are in contrasts.csv.")
        else:
            show_table(table, title + source)
    for note in results.notes:
        say(f"- {note}")
    say(f"\n{results.finding}", style="bold")


def show_table(table: pd.DataFrame, title: str = "") -> None:
    drawn = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for name in table:
        numeric = pd.api.types.is_numeric_dtype(table[name])
        heading = Text(str(name).replace("_", " "))
        drawn.add_column(heading, justify="right" if numeric else "left", overflow="fold")
    shown = table.head(MOST_ROWS)
    for row in zip(*(cells(shown[name]) for name in shown), strict=True):
        drawn.add_row(*map(Text, row))
    if title:
        say(title, style="bold")
    console().print(drawn)
    if len(table) > MOST_ROWS:
        say(f"... and {len(table) - MOST_ROWS:,} more rows in the saved table.")


def say(text: str, style: str | None = None) -> None:
    console().print(Text(text, style=style or ""), soft_wrap=True)


def cells(column: pd.Series) -> list[str]:
    """Counts whole, shares to three places, and a small p value as such."""
    if not pd.api.types.is_float_dtype(column) and not pd.api.types.is_integer_dtype(column):
        return ["" if pd.isna(value) else str(value) for value in column]
    whole = column.name != "p" and _holds_counts(column.dropna())
    return [_number(value, whole, column.name) for value in column]


def _holds_counts(column: pd.Series) -> bool:
    """A median of counts may end in a half."""
    return bool((column % 1 == 0).all() or ((column % 0.5 == 0).all() and column.max() > 1))


def _number(value: Any, whole: bool, name: object) -> str:
    if pd.isna(value):
        return ""
    if name == "p" and value < 0.001:
        return "<.001"
    if "." in str(name):  # a parameter, as it was set
        return f"{value:,.8g}"
    if whole or abs(value) >= 100:
        return f"{value:,.0f}" if abs(value) >= 100 or value % 1 == 0 else f"{value:.1f}"
    return f"{value:.2f}" if name in ("t", "d", "paper") else f"{value:.3f}"


def console() -> Console:
    usual = Console()
    return usual if usual.is_terminal else Console(width=max(PIPED_WIDTH, usual.width))
