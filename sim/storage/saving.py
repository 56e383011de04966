"""Finished work is saved somewhere, even if the place that was meant for it fails."""

import tempfile
from collections.abc import Callable
from itertools import product
from pathlib import Path

from ...errors import ChildsimError
from .folders import RESULTS, NameTaken, claimed_folder
from .results import Results

Illustrate = Callable[[Results, Path], object]


def save_somewhere(
    results: Results, out: Path | None, overwrite: bool, illustrate: Illustrate
) -> Path:
    """In `out`, or a new folder under results/. If that fails, the error says where they are."""
    try:
        if out:
            return results.save(out, overwrite=overwrite, illustrate=illustrate)
        return _in_a_new_folder(results, RESULTS, illustrate)
    except Exception as error:  # a figure that cannot be drawn must not cost the tables
        failure = error
    cause = str(failure) if isinstance(failure, ChildsimError) else f"Saving failed: {failure}."
    beside = [out if isinstance(failure, NameTaken) else out.parent] if out else []
    for parent, drawing in product((*beside, RESULTS, None), (illustrate, None)):
        try:
            place = parent or Path(tempfile.mkdtemp(prefix="childsim-"))
            spare = _in_a_new_folder(results, place, drawing)
        except Exception:
            continue
        undrawn = "" if drawing else ", without figures: `childsim report` draws them"
        raise ChildsimError(
            f"{cause} The new results are in {spare} instead{undrawn}."
        ) from failure
    raise ChildsimError(f"{cause} No other folder could hold the results either.") from failure


def _in_a_new_folder(results: Results, parent: Path, illustrate: Illustrate | None) -> Path:
    with claimed_folder(results.kind, parent) as folder:
        return results.save(folder, illustrate=illustrate)
