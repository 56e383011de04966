"""The dashboard's page: the trial first, and then the curves, a child to ask, and the settings."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import solara

from ...errors import ChildsimError
from ...sim.configuration.config import Config
from ...sim.storage.results import Results
from ..display.wording import main_designs
from ..explain.command import USUAL_AGE
from ..outcomes.recovery import CONDITION, DESIGN
from . import figures, trial
from .cohort import Cohort
from .controls import differences
from .settings import LastMonth, Settings
from .visit import Run, Visit

TEMPLATES = Path(__file__).parent / "templates"
TEXT_COLUMNS = 110


@solara.component_vue(str(TEMPLATES / "age.vue"), vuetify=False)
def Age(month: int, on_month: Callable[[int], None], first: int, last: int) -> None:
    pass


@solara.component
def Page() -> None:
    visit = solara.use_memo(Visit, [])
    solara.Title("childsim")
    solara.Style((TEMPLATES / "page.css").read_text("utf-8"))
    with solara.Div(classes=["page"]):
        Childhood(visit)
        Settings(visit)


@solara.component
def Childhood(visit: Visit) -> None:
    run, months = visit.run.value, visit.run.value.cohort.setup.months
    cohort, previous = run.cohort, run.previous
    wanted, set_month = solara.use_state(USUAL_AGE)
    month = min(max(wanted, months[0]), months[-1])
    conditions = solara.use_memo(lambda: _conditions(cohort.results), [run])
    picked, pick = solara.use_state("")
    chosen = picked if picked in conditions else _opening(conditions)
    knowledge = solara.use_memo(lambda: figures.knowledge(cohort.results, previous), [run])

    with solara.Div(classes=["line"]):
        with solara.Div(classes=["wide"]):
            Age(month=month, on_month=set_month, first=months[0], last=months[-1])
        LastMonth(visit)
        if chosen:
            solara.Select("Sentence", list(conditions), chosen, on_value=pick, dense=True)
    if chosen:
        Trial(run, conditions[chosen], month)
    else:
        _paragraph("No design fits this speech, so there is no trial. Give a --design.", "caution")
    _paragraph(cohort.privacy.text(_settings_used(run)), "small")
    _heading("What this run found")
    _paragraph(cohort.results.finding)
    _notes(cohort.results)
    solara.HTML("div", _picture(knowledge, "Knowledge by age"), classes=["chart"])
    Conversation(cohort, month)


@solara.component
def Trial(run: Run, condition: Any, month: int) -> None:
    cohort = run.cohort
    chart = solara.use_memo(
        lambda: figures.looking(cohort.results, run.previous, condition), [run, condition]
    )
    kind, told = trial.verdict(cohort, condition, month)
    solara.HTML("div", escape(told), classes=["verdict", kind.replace(" ", "-")])
    with solara.Div(classes=["line"]):
        solara.HTML("div", trial.drawing(cohort, condition, month), classes=["wide"])
        with solara.Div():
            with solara.Div(classes=["chart"]):
                solara.HTML("div", _picture(chart, "Looking by age"))
                solara.HTML("div", classes=["now"], style=chart.marker(month))
            real = " Dots are real children's published means."
            _paragraph("The band holds eight children in ten." + real * chart.has_children, "small")


@solara.component
def Conversation(cohort: Cohort, month: int) -> None:
    text, set_text = solara.use_state(solara.use_memo(cohort.first_sentence, []))
    children = sorted({*range(cohort.config.children), cohort.typical})
    wanted, set_wanted = solara.use_state(-1)
    child = wanted if wanted in children else cohort.typical
    _heading("Say something to a child")
    with solara.Div(classes=["line"]):
        solara.InputText("A sentence or a word, then Enter", text, on_value=set_text)
        solara.Select("Child", children, child, on_value=set_wanted, classes=["slim"])
    try:
        solara.HTML("div", cohort.explain(text, child, month).html(TEXT_COLUMNS))
    except ChildsimError as error:
        _paragraph(cohort.privacy.text(str(error), text), "caution")


def _conditions(results: Results) -> dict[str, Any]:
    """By what the menu calls each, with the main designs first."""
    rows, main = results.conditions.itertuples(), main_designs(results)
    ordered = sorted(rows, key=lambda row: [*main, row.design].index(row.design))
    return {f"{row.label}, in {row.design}": row for row in ordered}


def _opening(conditions: dict[str, Any]) -> str:
    error = (
        k for k, row in conditions.items() if (row.design, row.condition) == (DESIGN, CONDITION)
    )
    return next(error, next(iter(conditions), ""))


def _settings_used(run: Run) -> str:
    config, source = run.cohort.config, run.cohort.setup.inputs.source
    said = f"Raised on {source}, with {_or_same(differences(config, Config()), 'the defaults')}"
    said += ", and the defaults otherwise." if config != Config() else "."
    if run.previous_config:
        before = _or_same(differences(run.previous_config, config), "the same settings")
        said += f" The previous run, in dashes, had {before}."
    return said


def _or_same(settings: list[str], same: str) -> str:
    return ", ".join(settings) or same


def _notes(results: Results) -> None:
    for note in results.notes:
        if note not in results.routine:
            _paragraph(note, "caution")
    listed = "".join(f"<li>{escape(note)}</li>" for note in results.routine)
    solara.HTML("details", f"<summary>Notes on the input and the scores</summary><ul>{listed}</ul>")


def _picture(chart: figures.Chart, name: str) -> str:
    return f'<img alt="{name}" src="{chart.source}">'


def _heading(text: str) -> None:
    solara.HTML("h2", text)


def _paragraph(text: str, *classes: str) -> None:
    solara.HTML("p", escape(text), classes=list(classes))
