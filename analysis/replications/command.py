"""`childsim replicate`: a paper's results, recomputed."""

from collections.abc import Sequence
from pathlib import Path

from ...errors import ChildsimError
from ...sim.storage.results import Results


def replicate(
    paper: str, *, corpus: Sequence[str | Path] | str | Path = (), gold_spans: bool = False
) -> Results:
    """`paper` is connor2009, which needs the BabySRL corpus, or hastings1991."""
    if paper.lower() == "connor2009":
        from . import connor2009

        paths = [corpus] if isinstance(corpus, str | Path) else corpus
        return connor2009.replicate(paths or ["brown-srl"], gold_spans=gold_spans)
    if paper.lower() != "hastings1991":
        raise ChildsimError(f"There is no paper '{paper}': choose connor2009 or hastings1991.")
    if corpus or gold_spans:
        raise ChildsimError("hastings1991 runs on its own reconstruction, and takes no corpus.")
    from . import hastings1991

    return hastings1991.replicate()
