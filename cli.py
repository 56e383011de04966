"""The command line. Each command imports what it needs, so that --help is quick."""

import gc
import sys
from collections.abc import Callable
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from . import __version__
from .errors import ChildsimError

if TYPE_CHECKING:
    from .sim.storage.results import Results

PLAIN: dict[str, Any] = {"no_args_is_help": True, "add_completion": False, "rich_markup_mode": None}
app = Typer(pretty_exceptions_enable=False, **PLAIN)
corpus_app = Typer(help="Look at, export or download transcripts.", **PLAIN)
app.add_typer(corpus_app, name="corpus")

ConfigFile = Annotated[
    Path | None, Argument(metavar="[CONFIG.toml]", help="Parameters, such as a run's config.toml.")
]
Inputs = Annotated[list[str], Argument(metavar="PATH...", help="Files, folders or zips.")]
Corpus = Annotated[
    list[str] | None,
    Option(metavar="PATH", help="Speech: a file, folder or zip. Repeatable. Default: built-in."),
]
Probe = Annotated[
    list[str] | None, Option(metavar="PATH", help="Gold sentences on which to score agent_f1.")
]
Children = Annotated[int | None, Option(metavar="N", help="Size of the cohort. Default: 32.")]
Months = Annotated[str | None, Option(metavar="A:B", help="First and last month. Default: 8:36.")]
Designs = Annotated[
    list[str] | None,
    Option(
        "--design", metavar="NAME|FILE|all", help="Repeatable. Default: all, or for `run` a few."
    ),
]
Seed = Annotated[int | None, Option(metavar="S", help="Fixes every random draw. Default: 1.")]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Repeatable. `childsim parameters` lists the keys."),
]
Workers = Annotated[int | None, Option(min=1, max=1024, metavar="N", help="Default: every core.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="Default: a new folder under results/.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace earlier results in --out.")]
ShowWords = Annotated[
    bool, Option("--show-words", help="Let pages and figures show any word of a transcript.")
]
Between = Annotated[bool, Option("--between", help="Each child sits one condition of a design.")]
OtherParameters = Annotated[
    Path | None, Option("--config", metavar="FILE", help="Parameters, such as a run's config.toml.")
]
Speakers = Annotated[
    list[str] | None, Option("--speaker", help="A code or role to keep. Default: every adult.")
]
Targets = Annotated[list[str] | None, Option("--child", help="A child whose input to keep.")]
AgeRange = Annotated[str | None, Option("--ages", metavar="A:B", help="Months to keep.")]
Excluded = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="A file or folder to leave out. Repeatable, and may hold * or ?."),
]


@app.callback(invoke_without_command=True)
def childsim(
    version: Annotated[bool, Option("--version", help="Show the version.")] = False,
) -> None:
    """Simulate children learning who did what to whom, and what words mean."""
    if version:
        print(f"childsim {__version__}")
        raise Exit


@app.command()
def run(
    config: ConfigFile = None,
    corpus: Corpus = None,
    probe: Probe = None,
    children: Children = None,
    months: Months = None,
    designs: Designs = None,
    seed: Seed = None,
    settings: Settings = None,
    workers: Workers = None,
    out: Out = None,
    overwrite: Overwrite = False,
    show_words: ShowWords = False,
) -> None:
    """Raise children month by month, and draw their trajectories."""
    from .analysis.cohorts import command as trajectories

    given = _given(locals())
    _deliver("run", lambda bar: trajectories.run(progress=bar, **given), "Raising", locals())


@app.command()
def session(
    config: ConfigFile = None,
    ages: Annotated[str | None, Option(metavar="A,B", help="Test ages. Default: 21,25.")] = None,
    between: Between = False,
    gaze_samples: Annotated[
        bool, Option("--gaze-samples", help="Also write each trial's gaze, for eyetrackingR.")
    ] = False,
    training: Annotated[
        Path | None, Option(metavar="FILE", help="Train the children, and test their twins too.")
    ] = None,
    corpus: Corpus = None,
    probe: Probe = None,
    children: Children = None,
    months: Annotated[str | None, Option(metavar="A:B", help="Only its start counts.")] = None,
    designs: Designs = None,
    seed: Seed = None,
    settings: Settings = None,
    workers: Workers = None,
    out: Out = None,
    overwrite: Overwrite = False,
    show_words: ShowWords = False,
) -> None:
    """Test a cohort in preferential-looking designs, and report as a paper would."""
    from .analysis.cohorts import command as trajectories

    given = _given(locals(), "ages", "between", "gaze_samples", "training")
    _deliver(
        "session", lambda bar: trajectories.session(progress=bar, **given), "Raising", locals()
    )


@app.command()
def fit(
    findings: Annotated[
        Path | None,
        Argument(
            metavar="[FINDINGS.csv]", help="A table of findings. Default: the published ones."
        ),
    ] = None,
    parameters: Annotated[
        list[str] | None,
        Option(
            "--parameter", metavar="KEY[=LOW:HIGH]", help="Repeatable. Default: the usual nine."
        ),
    ] = None,
    defaults: Annotated[
        bool, Option("--defaults", help="Refit every fitted default, and write fitted.toml.")
    ] = False,
    config: OtherParameters = None,
    corpus: Corpus = None,
    children: Children = None,
    designs: Designs = None,
    seed: Seed = None,
    settings: Settings = None,
    workers: Workers = None,
    out: Out = None,
    overwrite: Overwrite = False,
) -> None:
    """Fit parameters to a table of looking findings."""
    from .analysis.fitting import command as fitting
    from .analysis.fitting.defaults import fit_defaults

    if defaults and (findings or parameters):
        raise ChildsimError("--defaults chooses its own findings and parameters.")
    given = _given(locals(), "findings", "parameters")
    command = fit_defaults if defaults else fitting.fit
    _deliver("fit", lambda bar: command(progress=bar, **given), "Fitting", locals())


@app.command()
def replicate(
    paper: Annotated[str, Argument(metavar="connor2009|hastings1991")],
    corpus: Annotated[
        list[str] | None, Option(metavar="PATH", help="For connor2009. Default: brown-srl.")
    ] = None,
    gold_spans: Annotated[
        bool, Option("--gold-spans", help="For connor2009: only nouns in labelled arguments.")
    ] = False,
    out: Out = None,
    overwrite: Overwrite = False,
) -> None:
    """Recompute a paper's results, beside its own figures."""
    from .analysis.replications.command import replicate

    _deliver(
        paper.lower(),
        lambda _: replicate(paper, corpus=corpus or (), gold_spans=gold_spans),
        "",
        locals(),
    )


@app.command()
def words(
    inputs: Inputs,
    world: Annotated[str, Option(metavar="child|assembly-line|FILE")] = "child",
    settings: Settings = None,
    out: Out = None,
    overwrite: Overwrite = False,
    show_words: ShowWords = False,
) -> None:
    """Run the word learner alone, on every word that the world's lexicon lacks."""
    from .analysis.words.command import learn_words

    given = _given(locals(), "inputs", "world")
    _deliver("words", lambda _: learn_words(**given), "", locals())


@app.command()
def sweep(
    study: Annotated[Path, Argument(metavar="STUDY.toml")],
    workers: Workers = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler.")
    ] = None,
    shard: Annotated[str | None, Option(metavar="I/N", help="Run only part I of N.")] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Default: results/STUDY.")] = None,
    csv: Annotated[bool, Option("--csv", help="Write CSV beside the Parquet.")] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Check the study, count its runs and estimate the time.")
    ] = False,
) -> None:
    """Run a parameter study. The same command resumes it."""
    from .analysis.display import terminal
    from .analysis.studies import command as studies

    with terminal.working("Sweeping") as progress:
        results = studies.sweep(
            study,
            workers=workers,
            scheduler=scheduler,
            shard=shard,
            out=out,
            csv=csv,
            dry_run=dry_run,
            progress=progress,
        )
    terminal.show(results)
    if len(results.tables.get("failures", ())):
        raise Exit(1)


@app.command()
def power(
    design: Annotated[str, Option(metavar="NAME|FILE", help="The planned experiment.")],
    age: Annotated[
        list[str],
        Option("--age", "--ages", metavar="MONTHS", help="One age, or for an interaction 21,25."),
    ],
    n: Annotated[str, Option(metavar="N,N", help="Children in each condition.")] = "16,32,64",
    trials: Annotated[
        str | None, Option(metavar="N,N", help="Of each condition and item. Default: the design's.")
    ] = None,
    items: Annotated[
        str | None, Option(metavar="N,N", help="That each child sits. Default: all the design's.")
    ] = None,
    attrition: Annotated[str, Option(metavar="SHARE", help="Children who give no data.")] = "0",
    between: Between = False,
    longitudinal: Annotated[
        bool, Option("--longitudinal", help="The same children return at each age.")
    ] = False,
    config: OtherParameters = None,
    corpus: Corpus = None,
    children: Annotated[
        int | None, Option(metavar="N", help="Simulated children that samples are drawn from.")
    ] = None,
    seed: Seed = None,
    settings: Settings = None,
    workers: Workers = None,
    out: Out = None,
    overwrite: Overwrite = False,
    show_words: ShowWords = False,
) -> None:
    """Estimate the power of a planned experiment."""
    from .analysis.power import command as planning

    given = _given(locals(), "design", "n", "trials", "items", "attrition", "between")
    given |= {"age": ",".join(age), "longitudinal": longitudinal}
    _deliver("power", lambda bar: planning.power(progress=bar, **given), "Raising", locals())


@app.command()
def explain(
    text: Annotated[str, Argument(metavar="SENTENCE", help="A sentence, or one word.")],
    ages: Annotated[
        list[str] | None,
        Option("--age", "--ages", metavar="MONTHS", help="One or more, as 21,25. Default: 21."),
    ] = None,
    child: Annotated[
        int | None, Option(min=0, metavar="N", help="Which child. Default: a typical one.")
    ] = None,
    config: OtherParameters = None,
    corpus: Corpus = None,
    seed: Seed = None,
    settings: Settings = None,
) -> None:
    """Show how a child reads a sentence, or what it takes a word to mean."""
    from .analysis.display import terminal
    from .analysis.explain import command as explanations

    given = _given(locals(), "text", "child")
    with terminal.working(""):
        explanation = explanations.explain(ages=",".join(ages or ["21"]), **given)
    explanation.render(terminal.console())


@app.command()
def report(folder: Annotated[Path, Argument(metavar="DIR")], show_words: ShowWords = False) -> None:
    """Redraw the figures and report.html of a folder of results."""
    from .analysis.display import terminal
    from .analysis.report import command as reports

    terminal.say(f"Redrew {reports.report(folder, show_words=show_words)}.")


@app.command()
def dashboard(
    port: Annotated[int, Option(min=1, max=65535, help="A port on this machine alone.")] = 8765,
    browser: Annotated[bool, Option(help="Open it in a browser.")] = True,
    config: OtherParameters = None,
    corpus: Corpus = None,
    designs: Designs = None,
    settings: Settings = None,
    show_words: ShowWords = False,
) -> None:
    """Watch children learn, in a browser."""
    from .analysis.dashboard import server as dashboard_server
    from .analysis.display.progress import reading_shown

    with reading_shown():
        dashboard_server.dashboard(port=port, **_given(locals(), "browser", "show_words"))


@app.command()
def designs() -> None:
    """List the built-in designs."""
    from .analysis.display import catalogue, terminal

    terminal.show_table(catalogue.designs())


@app.command()
def parameters() -> None:
    """List every parameter, with its default, range and origin."""
    from .analysis.display import catalogue, terminal

    table = catalogue.parameters()
    for title, rows in (("The main parameters", table["main"]), ("The others", ~table["main"])):
        terminal.show_table(table.loc[rows, ["key", "default", "origin", "meaning"]], title)


@corpus_app.command()
def info(
    paths: Inputs,
    speakers: Speakers = None,
    children: Targets = None,
    ages: AgeRange = None,
    exclude: Excluded = None,
    everything: Annotated[
        bool, Option("--all", help="List every child, month and skipped file.")
    ] = False,
) -> None:
    """Say what a corpus holds, and what was dropped from it and why."""
    from rich.console import Console

    from .analysis.display.progress import reading_shown
    from .analysis.speech.summary import corpus_info
    from .environment.selection import select

    with reading_shown(notes=False):
        summary = corpus_info(paths, select(speakers, children, ages, exclude))
    summary.render(Console(), everything=everything)


@corpus_app.command()
def export(
    paths: Inputs,
    speakers: Speakers = None,
    children: Targets = None,
    ages: AgeRange = None,
    exclude: Excluded = None,
) -> None:
    """Write the adults' utterances to standard output, as CSV."""
    from .analysis.display.progress import reading_shown
    from .analysis.speech import summary as corpus_summary
    from .environment.selection import select
    from .sim.storage.tables import write_csv

    with reading_shown():
        table = corpus_summary.export(paths, select(speakers, children, ages, exclude))
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as output:
        write_csv(table, output)
    for note in table.attrs["notes"]:
        print(note, file=sys.stderr)


@corpus_app.command()
def fetch(name: Annotated[str, Argument(metavar="brown-srl|childes-db|ud-childes")]) -> None:
    """Download a public corpus into the cache, so that --corpus NAME finds it."""
    from .analysis.display import terminal
    from .corpora.access import fetching

    with terminal.working("Fetching") as progress:
        download = fetching.fetch(name, progress=progress)
    terminal.say(f"{download.terms}\nFetched. Use it with --corpus {name}.")


def main() -> None:
    gc.set_threshold(200_000)  # collecting while the libraries load costs a tenth of `explain`
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack a letter of a user's word
    try:
        app(prog_name="childsim")
    except ChildsimError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'the output'}: {error.strerror or error}.")
    except MemoryError:
        sys.exit("Error: out of memory. Try fewer children, months or designs.")
    finally:
        gc.freeze()  # and so does collecting them on the way out


def _given(options: dict[str, Any], *others: str) -> dict[str, Any]:
    """The options that the user gave, as the Python functions take them."""
    from .sim.configuration.config import parse_settings

    names = ("config", "corpus", "probe", "children", "months", "designs", "seed", "workers")
    given: dict[str, Any] = {name: options.get(name) for name in (*names, *others)}
    given["settings"] = parse_settings(options["settings"] or [])
    return {name: value for name, value in given.items() if value not in (None, [])}


def _deliver(
    kind: str, command: Callable[[Any], "Results"], doing: str, options: dict[str, Any]
) -> None:
    from .analysis.display import terminal
    from .analysis.report import command as reports
    from .sim.storage.folders import REPORT, RESULTS, check_free, check_writable
    from .sim.storage.saving import save_somewhere

    out, overwrite = options["out"], options["overwrite"]
    if out:
        check_free(out, overwrite, kind)
    else:
        check_writable(RESULTS)
    with terminal.working(doing) as progress:
        results = command(progress)
    illustrate = partial(reports.illustrate, show_words=options.get("show_words", False))
    folder = save_somewhere(results, out, overwrite, illustrate)
    terminal.show(results)
    terminal.say(f"Saved. Open {folder / REPORT}")
