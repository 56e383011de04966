"""Every condition of a run or a session in words: what an adult would do, and what children do."""

from typing import Any, NamedTuple

import pandas as pd

from ...sim.storage.results import Results
from ..display.wording import (
    adult_choice,
    cells_of,
    chose_designs,
    main_designs,
    spells,
    verdict_in_words,
    when,
)
from ..outcomes.looking import CONDITION


class Answer(NamedTuple):
    label: str
    task: str
    spells: list[tuple[str, str, str]]  # the months, their verdict, and that in words


class DesignAnswers(NamedTuple):
    name: str
    is_main: bool
    answers: list[Answer]


def answers(results: Results) -> list[DesignAnswers]:
    if results.kind not in ("run", "session") or "conditions" not in results.tables:
        return []
    main = main_designs(results)
    opened = main if chose_designs(results) else main[:1]
    cells = dict(list(cells_of(results).groupby(CONDITION)))
    designs = dict(list(results.conditions.groupby("design", sort=False)))
    return [
        DesignAnswers(
            str(name),
            name in opened,
            [_answer(row, cells[name, row.condition]) for row in designs[name].itertuples()],
        )
        for name in dict.fromkeys([*main, *designs])
    ]


def _answer(condition: Any, cells: pd.DataFrame) -> Answer:
    act = "point to" if condition.response == "pointing" else "look at"
    task = f"The children {act} “{condition.target}” or “{condition.other}”."
    told = [
        (
            when(rows["month"]).capitalize(),
            verdict,
            verdict_in_words(verdict, rows["artefact"].iloc[-1], condition),
        )
        for verdict, rows in spells(cells)
    ]
    return Answer(condition.label, f"{task} {adult_choice(condition)}", told)
