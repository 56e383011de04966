"""The dashboard's page: Mesa's SolaraViz controls, beside the views of a cohort."""

from collections.abc import Callable
from io import BytesIO, StringIO

import solara
from matplotlib.figure import Figure
from mesa.visualization import SolaraViz
from mesa.visualization.utils import update_counter
from rich.console import Console

from ...environment.experiments.schema import Condition, Design
from ...errors import ChildsimError
from ...sim.results import Results
from .. import recovery
from ..explain.command import explain_now, most_typical_first, subject_of
from ..figures.style import style
from ..looking import published
from . import figures as dashboard_figures
from .model import WatchedModel, controls, turn

FIRST_SENTENCE = "The boy and the girl are gorping"
NARROW, WIDE = "flex: 1 1 400px; min-width: 0", "flex: 1 1 600px; min-width: 0"
TEXT_COLUMNS, SCREEN_DPI = 76, 130


@solara.component
def Page() -> None:
    model: solara.Reactive[WatchedModel] = solara.use_reactive(solara.use_memo(WatchedModel, []))
    offered = solara.use_memo(lambda: controls(WatchedModel.base.config), [])
    solara.Title("childsim")
    SolaraViz(model, components=[], model_params=offered, name="childsim")
    Cohort(model.value)


@solara.component
def Cohort(model: WatchedModel) -> None:
    update_counter.get()
    wanted = solara.use_reactive(f"{recovery.DESIGN}: {recovery.CONDITION}")
    with solara.Column(style="padding: 12px", gap="4px"):
        if model.problem:
            solara.Error(f"{model.problem} Put that right, and press Reset.")
        else:
            _views(model, wanted)


def _views(model: WatchedModel, wanted: solara.Reactive[str]) -> None:
    setting = model.setting
    trials = {f"{d.name}: {c.name}": (d, c) for d, c in setting.stimuli.conditions}
    chosen = wanted.value if wanted.value in trials else next(iter(trials), "")
    with turn:
        month, results = model.month, model.results()
    results = results.with_tables(published=published(results.trials, setting.inputs.designs))
    solara.Text(f"{month} months old", style="font-size: 1.6rem; font-weight: 500")
    solara.Text(
        f"A cohort of {model.config.children}, raised on {setting.inputs.source}. "
        "▶ plays the months; changed parameters take effect at Reset."
    )
    design = trials[chosen][0].name if chosen else ""
    _picture(lambda: dashboard_figures.curves(results, design, setting.months))
    solara.Text(
        "Bands hold eight children in ten. Symbols are real children's published means, "
        "to which the defaults were fitted.",
        style="font-size: 0.85rem",
    )
    with solara.Row(style="flex-wrap: wrap; align-items: flex-start", gap="0"):
        if chosen:
            with solara.Card("The two screens of a trial", style=NARROW):
                solara.Select("Trial", list(trials), chosen, on_value=wanted.set)
                _trial(results, month, *trials[chosen])
        with solara.Card("Say something to a child", style=WIDE):
            Conversation(model, month)


def _trial(results: Results, month: int, design: Design, condition: Condition) -> None:
    trials = results.trials
    here = (trials["design"] == design.name) & (trials["condition"] == condition.name)
    shares = trials.loc[here & (trials["month"] == month), "expected"]
    if condition.dialogue:
        solara.Text(f"After a dialogue: {' '.join(condition.dialogue)} ")
    solara.Text(f"“{condition.sentence}”", style="font-size: 1.15rem; display: block")
    if len(shares):
        _picture(lambda: dashboard_figures.screens(design, condition, shares.mean()))
    else:
        solara.Text("No child of this cohort sits this condition.")


@solara.component
def Conversation(model: WatchedModel, month: int) -> None:
    """`month` is passed so that the answer is renewed as the child grows."""
    text = solara.use_reactive(FIRST_SENTENCE)
    wanted, set_wanted = solara.use_state(-1)
    children = {child.number: child for child in model.agents}
    number = wanted if wanted in children else most_typical_first(model.config)[0]
    with solara.Row():
        solara.InputText("A sentence or a word, then Enter", text, style="flex: 5")
        solara.Select("Child", list(children), number, on_value=set_wanted, style="width: 5rem")
    try:
        with turn:
            subject = subject_of(text.value, model.setting.inputs)
            explanation = explain_now(text.value, subject, model, children[number])
    except ChildsimError as error:
        solara.Warning(str(error))
    else:
        console = Console(file=StringIO(), record=True, width=TEXT_COLUMNS, force_jupyter=False)
        explanation.render(console)
        escaped = console.export_html(inline_styles=True, code_format="{code}")
        solara.HTML("pre", escaped, style="font-size: 12px; line-height: 1.3; overflow-x: auto")


def _picture(draw: Callable[[], Figure]) -> None:
    picture = BytesIO()
    with turn, style():
        draw().savefig(picture, format="png", dpi=SCREEN_DPI)
    solara.Image(picture.getvalue(), width="100%")
