"""An explanation's tables for the terminal, a column for each age. Users' words stay text."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import pandas as pd
from rich import box
from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

MOST_HYPOTHESES, MOST_FILLERS = 8, 4
NAME_WIDTH, AGE_WIDTH = 34, 50
SLIGHT = 0.005  # a cue that adds less than this is not printed

Cell = Callable[[pd.DataFrame], RenderableType]


def sentence(
    words: pd.DataFrame, cues: pd.DataFrame, roles: pd.DataFrame, looking: pd.DataFrame
) -> Group:
    months = words["month"].unique().tolist()
    tables = [
        _by_age(title, rows, "place", name, months, cell)
        for title, rows, name, cell in (
            ("Taken for", words, "word", _taken_for),
            ("Cue weights", cues, "noun", _weights),
            ("Role", roles, "noun", _role),
        )
        if len(rows)
    ]
    if len(looking):
        tables.append(table := _table("Looking", months))
        trial, share = looking.iloc[0], looking["expected"]
        for side, shares in (("target", share), ("other", 1 - share)):
            scene = Text(trial[side] + " (an adult's choice)" * (trial["adult"] == side))
            table.add_row(scene, *(f"{share:.2f}" for share in shares))
    return _narrow(tables, months)


def word(words: pd.DataFrame, hypotheses: pd.DataFrame, fillers: pd.DataFrame) -> Group:
    months = words["month"].unique().tolist()
    tables = [
        _by_age(title, rows, name, name, months, cell)
        for title, rows, name, cell in (
            ("Entry", words, "word", _entry),
            ("Nouns heard as its", fillers, "role", _fillers),
            ("Hypotheses", hypotheses, "word", _tree),
        )
        if len(rows)
    ]
    return _narrow(tables, months)


def _narrow(tables: Iterable[Table], months: Sequence[int]) -> Group:
    return Group(*(Constrain(table, NAME_WIDTH + AGE_WIDTH * len(months)) for table in tables))


def _by_age(
    title: str, rows: pd.DataFrame, by: str, name: str, months: Sequence[int], cell: Cell
) -> Table:
    table = _table(title, months)
    for _, own in rows.groupby(by):
        ages = dict(list(own.groupby("month")))
        cells = (cell(ages[month]) if month in ages else "" for month in months)
        table.add_row(Text(own[name].iloc[0]), *cells)
    return table


def _table(title: str, months: Sequence[int]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, expand=True, title=" ")
    table.add_column(Text(title), ratio=2, overflow="fold")
    for month in months:
        table.add_column(f"{month} months", ratio=5, overflow="fold")
    return table


def _taken_for(rows: pd.DataFrame) -> Text:
    row = rows.iloc[0]
    chances = [
        f"{kind} {row[kind]:.2f}" for kind in ("noun", "verb") if SLIGHT <= row[kind] < 1 - SLIGHT
    ]
    graded = f" ({', '.join(chances)})" if chances else ""
    return Text.assemble((row["taken_for"], "bold"), f"{graded}: {row['why']}")


def _weights(rows: pd.DataFrame) -> Text:
    lines = [
        Text(
            f"{weight:+.2f} {cue}" + f" (× {counts:.2f})" * (counts < 1 - SLIGHT),
            "dim" * (counts < 0.5),
        )
        for cue, weight, counts in rows[["cue", "weight", "counts"]].to_numpy()
        if abs(weight * counts) >= SLIGHT
    ]
    return Text("\n").join(lines)


def _role(rows: pd.DataFrame) -> Text:
    row = rows.iloc[0]
    chances = f"agent {row['belief']:.2f}, patient {row['patient']:.2f}"
    chances += f", neither {row['neither']:.2f}" * int(row["neither"] >= SLIGHT)
    return Text.assemble((row["role"], "bold"), f" ({chances})")


def _entry(rows: pd.DataFrame) -> Text:
    lines = []
    for row in rows.to_dict("records"):
        lines.append(f"{row['class']}, known with probability {row['known']:.2f}")
        if row.get("hearings"):
            lines.append(
                f"taken for a noun in {row['noun']:.0%} of hearings, a verb in {row['verb']:.0%}"
            )
        if pd.notna(row.get("transitive")):
            lines.append(f"has a patient in {row['transitive']:.0%} of uses")
    return Text("\n".join(lines))


def _fillers(rows: pd.DataFrame) -> Text:
    commonest = rows[["category", "share"]].to_numpy()[:MOST_FILLERS]
    return Text(", ".join(f"{name} {share:.0%}" for name, share in commonest if share >= 0.01))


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
