"""The figures of any results, and the one page that tells of them."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from matplotlib.figure import Figure

from ...errors import ChildsimError, suggestion
from ...sim.storage.folders import (
    DRAWN,
    FIGURES,
    REPORT,
    own_drawings,
    publish,
    scratch_in,
    writing_to,
)
from ...sim.storage.results import Results, load
from ..display.privacy import for_others
from ..figures.style import Plot, style
from ..figures.training import training_figure
from .page import page
from .pictures import Picture

DRAWN_BY = {
    "run": "figures.run",
    "session": "figures.session",
    "fit": "fitting.figures",
    "connor2009": "replications.figures",
    "hastings1991": "words.figures",
    "words": "words.figures",
    "sweep": "studies.figures",
    "power": "studies.figures",
}


def illustrate(results: Results, folder: Path, show_words: bool = False) -> None:
    """Write figures/*.png, figures/*.svg and report.html into `folder`."""
    results, pictures = for_others(results, show_words), Path(folder, FIGURES)
    pictures.mkdir(parents=True, exist_ok=True)
    shown, files = [], []
    with style():
        for drawn in _plots(results):
            tiles = getattr(drawn.figure, "tiles", ())
            shown.append(Picture(drawn.caption, save(drawn, pictures), tiles))
            files += [f"{drawn.name}.png", f"{drawn.name}.svg"]
    (pictures / DRAWN).write_text("\n".join(files), "utf-8")
    Path(folder, REPORT).write_text(page(results, shown), "utf-8")


def report(folder: str | Path, *, show_words: bool = False) -> Path:
    """Redraw a folder of results. Nothing there changes until all is drawn."""
    folder, results = Path(folder), load(folder)
    with writing_to(folder), scratch_in(folder) as draft:
        try:
            illustrate(results, draft, show_words)
        except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise ChildsimError(f"{folder}: these tables cannot be drawn ({cause}).") from error
        publish(draft, folder, own_drawings(folder))
    return folder / REPORT


def plot(
    results: Results | str | Path, name: str | None = None, *, show_words: bool = False
) -> Figure:
    """One figure of these results or of their folder: the report's first, unless one is named.

    Of a run or a session, a name such as "looking:naigles-1990" draws that design alone.
    """
    results, names = results if isinstance(results, Results) else load(results), []
    name, design = name.partition(":")[::2] if name else (None, "")
    with style():
        for drawn in _plots(for_others(results, show_words), design):
            if name is None or name.lower() == drawn.name:
                return drawn.figure
            names.append(drawn.name)
    if not names:
        raise ChildsimError("These results hold nothing to draw.")
    raise ChildsimError(
        f"No figure '{name}'. There are: {', '.join(names)}.{suggestion(str(name), names)}"
    )


def save(drawn: Plot, folder: Path) -> bytes:
    """Write the PNG and the SVG, laid out once for both, and return the SVG."""
    figure, vector = drawn.figure, folder / f"{drawn.name}.svg"
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)
    figure.savefig(folder / f"{drawn.name}.png", pil_kwargs={"compress_level": 3})
    figure.savefig(vector, metadata={"Date": None})
    return vector.read_bytes()


def _plots(results: Results, design: str = "") -> Iterator[Plot]:
    if design:
        sat = results.trials["design"].unique() if results.kind in ("run", "session") else ()
        if design not in sat:
            raise ChildsimError(
                f"These results hold no design '{design}'.{suggestion(design, sat)}"
            )
    if len(results.tables.get("training", ())) and not design:
        yield training_figure(results)
    if results.kind in DRAWN_BY:
        figures = import_module(f"..{DRAWN_BY[results.kind]}", __package__).figures
        yield from figures(results, design) if design else figures(results)
