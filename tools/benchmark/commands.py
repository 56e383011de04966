"""The everyday commands and the first compilation, each in a fresh process."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from ..common import Figure, corpora, dense_pool, sarah
from ..processes import command, python

SENTENCE = "The boy and the girl are gorping"
ONE_CHILD = "import childsim; childsim.run(children=1)"
UNCOMPILED = "import os; os.environ['NUMBA_CACHE_DIR'] = 'kernels'; "


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        # These fill the caches of kernels and corpora.
        command(folder, "run", "--children", "1", "--out", "compiled")
        command(folder, "explain", SENTENCE)
        command(folder, "words", str(sarah()))
        for path in (dense_pool(), corpora() / "brown-srl"):
            python(folder, f"from childsim.corpora.loading import load; load([{str(path)!r}])")

        seconds = min(command(folder, "--help").seconds for _ in range(5))
        yield Figure("--help: seconds", seconds, at_most=0.3)
        warm, cold = (python(folder, start + ONE_CHILD).seconds for start in ("", UNCOMPILED))
        yield Figure("one child from Python, imports included: seconds", warm)
        yield Figure("the first compilation: seconds more", cold - warm, at_most=30)
        for name, arguments, limit in _jobs():
            used = command(folder, *arguments)
            yield Figure(f"{name}: seconds", used.seconds, at_most=limit, basis=f"{used.mb:.0f} MB")


def _jobs() -> Iterator[tuple[str, list[str], float | None]]:
    small, brown = str(sarah()), str(corpora() / "brown-srl")
    yield "run", ["run"], 20
    yield "explain", ["explain", SENTENCE], 4
    yield "explain, dense pool", ["explain", "dog", "--corpus", str(dense_pool())], None
    yield "words, Sarah", ["words", small], None
    yield "replicate connor2009", ["replicate", "connor2009", "--corpus", brown], None
    yield "replicate hastings1991", ["replicate", "hastings1991"], None
    yield "corpus info, Sarah", ["corpus", "info", small], None
    yield "corpus export, Sarah", ["corpus", "export", small], None
