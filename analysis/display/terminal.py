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

from .progress import reading_shown

if TYPE_CHECKING:
    from ...sim.storage.results import Results

MOST_ROWS, MOST_CONDITIONS, MOST_CONTRASTS = 120, 12, 40
CELL_COLUMNS = "month verdict expected untaught n mean low high p d rt_ms real"
WIDE, PIPED_WIDTH = 100, 160

USUALLY_SHOWN = ("summary", "power", "sensitivity", "failures")

Choice = tuple[str, str, str]  # a table, its title and, if not all, its columns
SHOWN: dict[str, list[Choice]] = {
    "words": [("words", "Every hypothesis", "word class meaning path sense probability hearings")],
    "hastings1991": [("summary", "Summary", ""), ("failures", "The paper's failures", "")],
    "run": [
        (
            "summary",
            "The median child",
            "month words_known nouns_known verbs_known noun_f1 verb_f1 agent_f1",
        )
    ],
    "session": [
        (
            "summary",
            "Share of looking or of points to the target, against chance, and real children's",
            "design condition month verdict n mean low high expected untaught t p d reaction_ms "
            "children_mean",
        ),
        (
            "contrasts",
            "Between conditions and ages",
            "design condition month versus versus_month difference t p d artefact",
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
    if results.kind == "session":
        _show_session(results, source)
    else:
        for _, title, table in main_tables(results):
            show_table(table, title + source)
    if "training" in results.tables and results.kind == "session":
        looks = results.training.query("outcome.str.startswith('looking')")
        looks = looks.loc[looks["difference"].abs().nlargest(MOST_CONTRASTS).index].sort_index()
        show_table(looks.drop(columns="speech"), f"Beside their untouched twins{source}")
    for note in results.notes:
        if note not in results.routine:
            say(f"- {note}")
    lead, *rest = results.finding.split("\n")
    say(f"\n{lead}", style="bold")
    for line in rest:
        say(line)


def _show_session(results: "Results", source: str) -> None:
    """The designs that the user chose, or else the headline's. The rest are only counted."""
    from .wording import (
        MEASURES,
        adult_choice,
        cells_of,
        chose_designs,
        conditions_of,
        listed,
        main_designs,
    )

    designs = main_designs(results)[: None if chose_designs(results) else 1]
    conditions, cells = conditions_of(results), cells_of(results)
    shown = conditions[conditions["design"].isin(designs)].head(MOST_CONDITIONS)
    for row in shown.itertuples():
        own = cells[(cells["design"] == row.design) & (cells["condition"] == row.condition)]
        say(f"{row.label}  [{row.design}, {row.condition}]", style="bold")
        measure = MEASURES[str(row.response)]
        say(f"Share of {measure} to “{row.target}”, against “{row.other}”{source}.")
        columns = CELL_COLUMNS.split()
        if console().width < WIDE:
            columns = [name for name in columns if name not in ("n", "d")]
        if choice := adult_choice(row):
            say(choice)
        table = own.rename(columns={"children_mean": "real", "reaction_ms": "rt_ms"})
        show_table(table.filter(columns).dropna(axis=1, how="all"))
        cells = cells.drop(own.index)
    if len(shown):
        say("A verdict is of `expected`. `mean` and its test add trial noise, as a lab would.")
    tests = results.contrasts[results.contrasts["design"].isin(designs)]
    if 0 < len(tests) <= MOST_CONTRASTS and chose_designs(results):
        _, title, chosen = SHOWN["session"][1]
        left_out = ["design"] * (len(designs) == 1) + ["t"]
        show_table(tests.filter(chosen.split()).drop(columns=left_out), title)
    if len(cells):
        last = cells[cells["month"] == cells["month"].max()]
        counts = last["verdict"].replace(["target", "other"], "a preference").value_counts()
        say(
            f"{len(last)} more conditions are in the report and summary.csv. At "
            f"{last['month'].max()} months: {listed(f'{v} in {n}' for v, n in counts.items())}."
        )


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
