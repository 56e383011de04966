"""`childsim sweep`: run a study, and say how its parameters moved the outcomes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ...errors import ChildsimError, within
from ...sim.cohort import Progress, available_cores
from ...sim.storage.results import Results
from ...sim.sweeps.plan import Batch, Plan, plan
from ...sim.sweeps.running import Shard, compute_missing, estimate_seconds, runs
from ...sim.sweeps.store import STUDY, SweepFolder
from ...sim.sweeps.study import read_study
from ...sim.sweeps.tables import TableWriter, chunks
from .families import speech_cues
from .finding import PROBE_SET, caveats, finding, size
from .sensitivity import sensitivity
from .summary import Summary


def sweep(
    study: str | Path,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    shard: str | None = None,
    out: str | Path | None = None,
    csv: bool = False,
    dry_run: bool = False,
    progress: Progress | None = None,
) -> Results:
    """Run or resume a study in `out`. The large tables, such as `.trials`, are read on request."""
    if scheduler and workers:
        raise ChildsimError("--workers is for this machine. A scheduler brings its own workers.")
    part, file = Shard.parse(shard) if shard else Shard(), Path(study)
    cells = read_study(file)
    with within(str(file)):
        planned = plan(cells)
    folder = SweepFolder(Path(out or Path("results", file.stem)), planned.identity)
    mine = part.share(planned.batches)
    if dry_run:
        folder.check()
        return _estimate(planned, mine, folder, None if scheduler else workers or available_cores())
    try:
        folder.claim(csv)
        compute_missing(
            planned, mine, folder, workers=workers, scheduler=scheduler, progress=progress
        )
        return _conclude(planned, mine, folder, csv)
    except OSError as error:
        raise ChildsimError(
            f"Cannot write to {folder.path}: {error.strerror or error}. "
            "The finished runs are kept, and the same command resumes."
        ) from error


def _estimate(
    planned: Plan, mine: Sequence[Batch], folder: SweepFolder, workers: int | None
) -> Results:
    study, left = planned.study, [batch for batch in mine if not folder.has(batch)]
    seconds = estimate_seconds(planned, left)
    said = f"{study.runs:,} runs: {size(len(study.cells), study.children)}."
    if runs(left) < study.runs:
        said += f" This command has {runs(left):,} of them to run."
    if left:
        said += f" Roughly {_duration(seconds)} on one core"
        if (shared := min(workers or 1, len(left))) > 1:
            said += f", or {_duration(seconds / shared)} on {shared} workers"
        said += "."
    estimate = {"cells": len(study.cells), "children": study.children, "runs": study.runs}
    tables = {
        "cells": _cells(planned),
        "estimate": pd.DataFrame([estimate | {"runs_left": runs(left), "core_seconds": seconds}]),
    }
    return Results("sweep", tables, said, ("Every cell is valid. Nothing was written.",))


def _conclude(planned: Plan, mine: Sequence[Batch], folder: SweepFolder, csv: bool) -> Results:
    """The last shard to finish writes the tables, leaving out any cell with a failed batch."""
    missing = [batch for batch in planned.batches if not folder.has(batch)]
    causes = {batch: cause for batch in missing if (cause := folder.failure(batch)) is not None}
    if untried := [batch for batch in missing if batch not in causes and not folder.has(batch)]:
        failures = _failures({batch: causes[batch] for batch in mine if batch in causes})
        return Results(
            "sweep",
            {"failures": _labelled(failures, planned)},
            f"This shard has finished. {runs(untried):,} of {planned.study.runs:,} runs are left "
            f"to others, and the last to finish writes the tables in {folder.path}.",
        )
    with folder.publishing() as draft:
        causes = {batch: cause for batch, cause in causes.items() if not folder.has(batch)}
        # CSV from an earlier attempt must not be left to go stale.
        csv = csv or folder.has_csv()
        results = _summarise(planned, _failures(causes), folder, draft, csv)
        results.write(draft)
        _illustrate(results, draft)
    return replace(
        results,
        parquet={name: folder.path.resolve() / file.name for name, file in results.parquet.items()},
        notes=(*results.notes, f"Saved in {folder.path}."),
    )


def _summarise(
    planned: Plan, failures: pd.DataFrame, folder: SweepFolder, draft: Path, csv: bool
) -> Results:
    study, failed = planned.study, set(failures["cell"] - 1)
    finished = [batch for batch in planned.batches if batch.cell not in failed]
    with TableWriter(draft, _cells(planned), csv=csv) as writer:
        summary = Summary(planned, writer)
        for chunk in chunks(folder, finished, study.children):
            summary.add(chunk)
    found = {**(summary.tables() if finished else {}), "failures": failures}
    if finished and planned.compares_corpora:
        found["speech_cues"] = speech_cues(planned)
    tables = {name: _labelled(table, planned) for name, table in found.items()}
    speech = " and ".join(sorted({cell.speech for cell in planned.cells}))
    results = Results(
        "sweep",
        {**tables, "cells": _cells(planned).join(study.scenario_settings())},
        notes=(*summary.notes(), *caveats(study, tables), *_probe_notes(planned)),
        config=study.config(0).model_dump(mode="json"),
        speech=speech,
        files={STUDY: study.text},
        parquet={name: draft / f"{name}.parquet" for name in writer.parquet},
    ).with_tables(varied=pd.DataFrame(_varied(planned), columns=["key", "how", "log"]))
    if finished and study.ranges and study.sample.method == "sobol":
        results = _with_sensitivity(results, planned)
    return replace(results, finding=finding(study, results, planned.probed_on))


def _probe_notes(planned: Plan) -> Iterator[str]:
    if planned.unscored:
        yield "So that cells share one test, a probe sentence that any hears is scored in none."
    if planned.probes_differ:
        yield (
            f"The cells are scored on different sentences, numbered in the column {PROBE_SET}. F1 "
            "is therefore left out of the finding and the figures, and has a difference only "
            "where the first cell's sentences were used. One `probe` for all would compare it."
        )


def _with_sensitivity(results: Results, planned: Plan) -> Results:
    results = results.with_tables(sensitivity=sensitivity(planned.study, results.effects))
    note = (
        "Sobol indices are shares of the variance of the cells' means: first for a parameter "
        "alone, total with its interactions. An outcome that never moves, or that any cell "
        "lacks, has none. Wide intervals call for more points."
    )
    return replace(results, notes=(*results.notes, note))


def _illustrate(results: Results, folder: Path) -> None:
    from ..report.command import illustrate

    illustrate(results, folder)


def _failures(causes: dict[Batch, str]) -> pd.DataFrame:
    rows = [(batch.cell + 1, cause) for batch, cause in causes.items()]
    failures = pd.DataFrame(rows, columns=["cell", "cause"]).astype({"cell": int, "cause": str})
    return failures.drop_duplicates("cell")


def _cells(planned: Plan) -> pd.DataFrame:
    cells = planned.study.cells.assign(speech=[cell.speech for cell in planned.cells])
    if planned.probes_differ:
        cells[PROBE_SET] = [cell.probe for cell in planned.cells]
    return cells.set_axis(cells.index + 1).rename_axis("cell").reset_index()


def _labelled(table: pd.DataFrame, planned: Plan) -> pd.DataFrame:
    labelled = _cells(planned).merge(table, on="cell")
    return labelled[[*labelled.columns.drop("speech"), "speech"]]


def _varied(planned: Plan) -> Iterator[tuple[str, str, bool]]:
    study = planned.study
    yield from ((name, "grid", False) for name in study.grid)
    yield from ((name, study.sample.method, limits.log) for name, limits in study.ranges.items())


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(seconds, 2):.0f} seconds"
