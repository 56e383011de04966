"""Every command, through the command line and through Python, each in a fresh process."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from ..common import Figure, corpora, english_pool, sarah
from ..processes import command, python

SENTENCE = "The boy and the girl are gorping"
STUDY = 'children = 4\n[vary]\n"roles.feedback" = [1, 2, 3]\n'


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        Path(folder, "study.toml").write_text(STUDY)
        command(folder, "run", "--children", "1", "--out", "compiled")
        command(folder, "explain", SENTENCE)
        for path in (sarah(), corpora() / "brown-srl", corpora() / "chat" / "Naima"):
            command(folder, "corpus", "info", str(path))
        seconds = min(command(folder, "--help").seconds for _ in range(5))
        yield Figure("--help: seconds", seconds, at_most=0.3)
        for name, arguments, call, limit in _jobs():
            used = command(folder, *arguments)
            yield Figure(f"{name}: seconds", used.seconds, at_most=limit, basis=f"{used.mb:.0f} MB")
            used = python(folder, f"import childsim; childsim.{call}")
            yield Figure("  in Python, imports included", used.seconds, basis=f"{used.mb:.0f} MB")


def _jobs() -> Iterator[tuple[str, list[str], str, float | None]]:
    small, brown = str(sarah()), str(corpora() / "brown-srl")
    pool, naima = [str(path) for path in english_pool()], str(corpora() / "chat" / "Naima")
    on_pool = [word for path in pool for word in ("--corpus", path)]
    yield "run", ["run"], "run()", 20
    yield "run, one child", ["run", "--children", "1"], "run(children=1)", None
    yield "run, Sarah", ["run", "--corpus", small], f"run(corpus={small!r})", None
    yield "run, English pool", ["run", *on_pool], f"run(corpus={pool})", None
    yield "session", ["session"], "session()", None
    yield "session, 200", ["session", "--children", "200"], "session(children=200)", None
    yield "explain", ["explain", SENTENCE], f"explain({SENTENCE!r})", 4
    yield "explain, pool", ["explain", "dog", *on_pool], f"explain('dog', corpus={pool})", None
    yield "words, Sarah", ["words", small], f"learn_words([{small!r}])", None
    yield "words, English pool", ["words", *pool], f"learn_words({pool})", None
    yield (
        "replicate connor2009",
        ["replicate", "connor2009", "--corpus", brown],
        f"replicate('connor2009', corpus=[{brown!r}])",
        None,
    )
    yield "replicate hastings1991", ["replicate", "hastings1991"], "replicate('hastings1991')", None
    yield "fit, 4 children", ["fit", "--children", "4"], "fit(children=4)", None
    yield (
        "power",
        ["power", "--design", "naigles-1990", "--age", "25"],
        "power('naigles-1990', 25, [16, 32, 64])",
        None,
    )
    yield "sweep, 12 children", ["sweep", "study.toml"], "sweep('study.toml', out='again')", None
    yield "report", ["report", "compiled"], "report('compiled')", None
    for name, path in (("Sarah", small), ("Naima", naima)):
        yield f"corpus info, {name}", ["corpus", "info", path], f"corpus_info([{path!r}])", None
        yield f"corpus export, {name}", ["corpus", "export", path], f"export([{path!r}])", None
