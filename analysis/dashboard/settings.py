"""The page's controls, and the bar that marks a change until it is applied."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape

import solara
import solara.lab

from .controls import LAST_MONTH, Control
from .visit import Visit


@solara.component
def Settings(visit: Visit) -> None:
    offered = [c for c in visit.run.value.controls.values() if c.key != LAST_MONTH]
    others = [control for control in offered if not control.main]
    unfolded, unfold = solara.use_state(False)
    solara.HTML("h2", "Change the children")
    _grid(visit, (control for control in offered if control.main))
    label = f"{'Hide' if unfolded else 'Show'} the other {len(others)} parameters"
    solara.Button(label, on_click=lambda: unfold(not unfolded), text=True, style="margin: 12px 0")
    _grid(visit, others if unfolded else ())
    Pending(visit)


@solara.component
def LastMonth(visit: Visit) -> None:
    _field(visit, visit.run.value.controls[LAST_MONTH], "slim")


@solara.component
def Pending(visit: Visit) -> None:
    applying = solara.lab.use_task(visit.apply, dependencies=None)
    pending, doing = visit.pending(), visit.doing.value
    if pending or doing:
        listed = ", ".join(f"{key} = {value}" for key, value in pending.items())
        told = doing or f"Not applied yet: {listed}. {visit.problem.value}"
        with solara.Div(classes=["caution", "pending"]):
            solara.Button("Apply", on_click=applying, color="primary", disabled=bool(doing))
            solara.Button("Discard", on_click=visit.discard, text=True, disabled=bool(doing))
            solara.HTML("span", escape(told))


@solara.component
def Field(control: Control, value: str, on_value: Callable[[str], None]) -> None:
    if control.options:
        solara.Select(control.key, list(control.options), value, on_value=on_value, dense=True)
    else:
        solara.InputText(control.key, value, on_value=on_value, continuous_update=True, dense=True)


def _grid(visit: Visit, controls: Iterable[Control]) -> None:
    with solara.Div(classes=["controls"]):
        for control in controls:
            _field(visit, control)


def _field(visit: Visit, control: Control, *classes: str) -> None:
    value, marked = (
        visit.typed.value.get(control.key, control.value),
        control.key in visit.pending(),
    )
    with solara.Div(classes=["control", *classes, *["unapplied"] * marked]):
        Field(control, value, partial(visit.type, control.key))
        if control.meaning:
            solara.HTML("p", escape(control.meaning), classes=["small"])
