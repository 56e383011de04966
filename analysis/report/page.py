"""report.html: one page that needs no other file, and says nothing of the machine that made it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd
from jinja2 import Environment, PackageLoader

from ...sim.configuration.config import Config, flatten
from ...sim.storage.results import Results
from ..display import catalogue, terminal
from .answers import answers
from .pictures import Picture

MOST_ROWS, OPEN_ROWS = 400, 30
SET_BY_USER = "set by you"
TITLES = {
    "run": "Children raised month by month",
    "session": "A session in the lab",
    "fit": "Parameters fitted to looking findings",
    "connor2009": "Connor, Gertner, Fisher & Roth (2009), replicated",
    "hastings1991": "Hastings, Lytinen & Lindsay (1991): a reconstruction",
    "words": "Word meanings learned from context",
    "sweep": "A parameter study",
    "power": "The power of a planned experiment",
}
# Beside what the terminal prints: the table, its title, and its columns.
OF_TWINS = [
    ("training", "Trained children beside their untouched twins", ""),
    ("precision", "How far the corpus pins down each figure", ""),
]
MASTERY = ("mastery_ages", "The age of mastering each condition, in months", "")
FURTHER = {
    "sweep": [
        *OF_TWINS,
        ("speech_cues", "The rate and reliability of cues in each corpus", ""),
        ("effects", "Each outcome, and its difference from the first cell", ""),
        MASTERY,
    ],
    "run": [
        *OF_TWINS,
        MASTERY,
        (
            "published",
            "Real children's published means, beside the model's",
            "study finding age_months n mean sd model source",
        ),
    ],
    "session": [
        *OF_TWINS,
        (
            "by_item",
            "Item by item",
            "design condition item month verdict n mean low high expected untaught reaction_ms",
        ),
        (
            "published",
            "The published findings, and their sources",
            "study finding age_months n mean sd source",
        ),
    ],
    "hastings1991": [("ablations", "Ablations", "")],
    "fit": [
        (
            "predictions",
            "Each finding, fitted and predicted",
            "study finding month n mean standard_error fitted predicted missed",
        )
    ],
}
INPUT_TITLE = "Month by month: the ages drawn on, their utterances, and how often each was heard"


class Table(NamedTuple):
    title: str
    columns: list[tuple[str, bool]]  # each heading, and whether it is of numbers
    rows: list[tuple[str, ...]]
    left_out: int
    folded: bool


def page(results: Results, figures: Sequence[Picture]) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    heard = results.tables.get("input")
    warnings = [note for note in results.notes if results.routine and note not in results.routine]
    return environment.get_template("report.html").render(
        results=results,
        title=TITLES.get(results.kind, results.kind),
        figures=figures,
        warnings=warnings,
        notes=[note for note in results.notes if note not in warnings],
        designs=answers(results),
        input=None if heard is None else _table(heard, INPUT_TITLE, folded=True),
        tables=list(_summaries(results)),
        parameters=list(_parameters(results)),
    )


def _summaries(results: Results) -> Iterator[Table]:
    for _, title, table in terminal.main_tables(results, FURTHER.get(results.kind, ())):
        yield _table(table, title, folded=len(table) > OPEN_ROWS)


def _table(table: pd.DataFrame, title: str, *, folded: bool) -> Table:
    shown = table.drop(columns="speech", errors="ignore").head(MOST_ROWS)
    columns = [
        (str(name).replace("_", " "), pd.api.types.is_numeric_dtype(shown[name])) for name in shown
    ]
    rows = list(zip(*(terminal.cells(shown[name]) for name in shown), strict=True))
    return Table(title, columns, rows, len(table) - len(shown), folded)


def _parameters(results: Results) -> Iterator[dict[str, Any]]:
    """Those that differ from their defaults come first."""
    declared = catalogue.parameters().set_index("key")[["unit", "origin", "meaning"]]
    defaults, values = Config().settings(), flatten(results.config)
    estimates = results.tables.get("estimates", {}) if results.kind == "fit" else {}
    origins = {key: SET_BY_USER for key in values if values[key] != defaults.get(key)}
    origins |= dict.fromkeys(estimates.get("parameter", ()), "fitted here")
    if results.kind == "sweep":
        varied = {column for table in results.tables.values() for column in table} & set(values)
        origins |= dict.fromkeys(varied, "varied")
        values |= dict.fromkeys(varied, "several")
    for key in sorted(values, key=lambda key: key not in origins):
        row = declared.loc[key].to_dict() if key in declared.index else {}
        origin = origins.get(key) or row["origin"]
        value = ", ".join(map(_written, _listed(values[key])))
        yield row | {"key": key, "value": value, "origin": origin, "changed": key in origins}


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _written(value: object) -> str:
    return f"{value:.10g}" if isinstance(value, float) else str(value)
