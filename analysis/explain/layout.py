"""An explanation for the terminal, a column for each age. Users' words stay text, never markup."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import pandas as pd
from rich import box
from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

if TYPE_CHECKING:
    from .command import Explanation

MOST_HYPOTHESES = 8
NAME_WIDTH, AGE_WIDTH = 28, 46


def layout(explanation: "Explanation") -> Group:
    months = list(explanation.accounts)
    heading = f"“{' '.join(explanation.text.split())}” ({explanation.speech} speech)"
    tables = (_sentence if "place" in explanation.words else _word)(explanation, months)
    return Group(
        Text(heading),
        *(Text(f"\n{account}", style="bold") for account in explanation.accounts.values()),
        *(Constrain(table, NAME_WIDTH + AGE_WIDTH * len(months)) for table in tables),
        Text(),
        *(Text(f"- {note}") for note in explanation.notes),
    )


def _sentence(explanation: "Explanation", months: list[int]) -> Iterator[Table]:
    yield _by_age(explanation.words, "word", "Taken for", months, _taken_for)
    if len(explanation.cues):
        cues, title = explanation.cues, "Cue weights"
        yield _by_age(cues, "noun", title, months, _weights)
    if len(explanation.roles):
        yield _by_age(explanation.roles, "noun", "Role (belief)", months, _role)
    if len(explanation.looking):
        trial = explanation.looking.iloc[0]
        table = _table("Looking", months)
        for scene, shares in (
            (trial["target"], explanation.looking["expected"]),
            (trial["other"], 1 - explanation.looking["expected"]),
        ):
            table.add_row(Text(scene), *(f"{share:.2f}" for share in shares))
        yield table


def _taken_for(rows: pd.DataFrame) -> Text:
    return Text.assemble((rows["taken_for"].iloc[0], "bold"), f": {rows['why'].iloc[0]}")


def _weights(rows: pd.DataFrame) -> Text:
    lines = [
        Text(f"{weight:+.2f} {cue}" + " (not used)" * (not counts), "" if counts else "dim")
        for cue, weight, counts in rows[["cue", "weight", "counts"]].to_numpy()
    ]
    return Text("\n").join(lines)


def _role(rows: pd.DataFrame) -> Text:
    return Text.assemble((rows["role"].iloc[0], "bold"), f" ({rows['belief'].iloc[0]:.2f})")


def _by_age(
    rows: pd.DataFrame,
    name: str,
    title: str,
    months: list[int],
    cell: Callable[[pd.DataFrame], Text],
) -> Table:
    table = _table(title, months)
    for _, word in rows.groupby("place"):
        ages = dict(list(word.groupby("month")))
        cells = (cell(ages[month]) if month in ages else "" for month in months)
        table.add_row(Text(word[name].iloc[0]), *cells)
    return table


def _table(title: str, months: list[int]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, expand=True, title=" ")
    table.add_column(Text(title), ratio=2, overflow="fold")
    for month in months:
        table.add_column(f"{month} months", ratio=5, overflow="fold")
    return table


def _word(explanation: "Explanation", months: list[int]) -> Iterator[Table]:
    table = _table("Hypotheses", months)
    keys = ["month", "word", "class"]
    hypotheses = dict(list(explanation.hypotheses.groupby(keys)))
    for (word, kind), ages in explanation.words.groupby(keys[1:], sort=False):
        cells: list[RenderableType] = [
            _tree(hypotheses[month, word, kind])
            if (month, word, kind) in hypotheses
            else ("no meaning" if known else "not known")
            for month, known in ages[["month", "known"]].to_numpy()
        ]
        table.add_row(Text(f"{word} ({kind})"), *cells)
    yield table


def _tree(hypotheses: pd.DataFrame) -> Group:
    """The branches of the hierarchy that lead to the best hypotheses."""
    top = Tree("", hide_root=True)
    nodes: dict[str, Any] = {"": top}
    best = hypotheses.sort_values("probability", ascending=False, kind="stable")
    for path, sense, share in best[["path", "sense", "probability"]].to_numpy()[:MOST_HYPOTHESES]:
        reached = ""
        for concept in path.split("/"):
            parent, reached = reached, f"{reached}/{concept}"
            if reached not in nodes:
                nodes[reached] = nodes[parent].add(Text(concept))
        nodes[reached].label.append(f" {share:.2f}" + f" (sense {sense})" * (sense > 1), "bold")
    more = len(hypotheses) - MOST_HYPOTHESES
    return Group(top, *([f"and {more} more"] if more > 0 else []))
