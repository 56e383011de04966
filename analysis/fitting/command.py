"""`childsim fit`: the estimates, how far they can be trusted, and what the fit predicts."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...environment.experiments.designs import builtin_designs, load_designs
from ...environment.experiments.findings import PUBLISHED, load_findings
from ...errors import ChildsimError
from ...randomness import stream
from ...sim.cohort import Progress
from ...sim.configuration.config import Config, configure
from ...sim.preparation.inputs import Inputs, read_inputs
from ...sim.preparation.setup import Setup
from ...sim.storage.results import Results
from . import scoring
from .cells import Cells, Floats
from .free import free_parameters, usual_parameters
from .search import Fitter, Misfit, to_findings

POINTS, RESAMPLES = 7, 60
USUAL_SD = {"looking": 0.14, "pointing": 0.25}  # the median SD of a published cell
TOO_WIDE, TOO_ALIKE = 0.6, 0.8


def fit(
    findings: str | Path | None = None,
    config: Config | str | Path | None = None,
    *,
    parameters: Sequence[str] = (),
    points: int = POINTS,
    resamples: int = RESAMPLES,
    settings: Mapping[str, Any] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Results:
    """Fit `parameters` (KEY or KEY=LOW:HIGH) to `findings`, by default the published ones."""
    config = configure(config, settings, **options)
    free = free_parameters(parameters or usual_parameters(config), config)
    if config.designs and findings:
        config = config.changed({"designs": [*config.designs, *_also_named(findings, config)]})
    inputs = read_inputs(config)
    rows = keyed_findings(inputs, findings or PUBLISHED)
    cells = Cells(config, inputs, rows)
    fitter = Fitter(cells, free, points=points, workers=workers, progress=progress)
    best = fitter.fit(to_findings(rows["mean"].to_numpy(), rows["n"].to_numpy()))
    return fit_results(config, inputs, fitter, rows, best, resamples)


def keyed_findings(inputs: Inputs, path: str | Path = PUBLISHED) -> pd.DataFrame:
    """The rows with a mean. What a row leaves unsaid is taken from its design."""
    rows = load_findings(inputs.designs, path).dropna(subset="mean")
    unmatched = rows[rows["design"] == ""]
    if len(unmatched) and path != PUBLISHED:
        line, row = next(unmatched.iterrows())
        raise ChildsimError(
            f"{path}, line {line}: no design '{row['named']}' has a condition '{row['finding']}'. "
            "Give its file with --design."
        )
    if len(unmatched) == len(rows):
        raise ChildsimError(f"{Path(path).name} has no mean for any condition of these designs.")
    designed = pd.DataFrame(
        [
            (design.name, c.name, design.topic or design.name, design.response, c.adult)
            for design in inputs.designs
            for c in design.conditions
        ],
        columns=["design", "condition", "topic", "response", "adult"],
    )
    rows = rows.merge(designed)
    said = rows["adult_answer"]
    return rows.assign(adult_answer=said.where(said != "", rows["adult"]))


def fit_results(
    config: Config,
    inputs: Inputs,
    fitter: Fitter,
    rows: pd.DataFrame,
    best: Floats,
    resamples: int,
    penalty: Misfit | None = None,
) -> Results:
    """A `penalty` binds the estimates, and never the predictions of one study from the others."""
    predictions = _predictions(fitter, rows, best)
    errors = scoring.errors(predictions)
    estimates = _estimates(fitter, best, predictions, resamples, config.seed, penalty)
    setup = Setup(config.changed(fitter.values(best)), inputs, scored=False)
    said = "; ".join(f"{row.account}, {row.error:.3f}" for row in errors.itertuples())
    return Results(
        "fit",
        {},
        f"Over {len(rows)} findings, the weighted error is: {said}.",
        (*_cautions(estimates), *_remarks(predictions, rows), *setup.notes()),
        setup.config.model_dump(mode="json"),
        setup.speech,
    ).with_tables(
        estimates=estimates,
        errors=errors,
        topics=scoring.topics(predictions),
        predictions=predictions,
    )


def _also_named(findings: str | Path, config: Config) -> list[str]:
    """The built-in designs that the findings need beside those given."""
    given = {design.name for design in load_designs(config.designs)}
    named = load_findings(load_designs(builtin_designs()), findings)["design"]
    return sorted(set(named) - given - {""})


def _predictions(fitter: Fitter, rows: pd.DataFrame, best: Floats) -> pd.DataFrame:
    means, weights, count = rows["mean"].to_numpy(), rows["n"].to_numpy(), len(rows)
    outcome, predicted, cells = fitter.outcome(best), np.full(count, np.nan), fitter.cells
    for study in rows["study"].unique() if rows["study"].nunique() > 1 else ():
        own = (rows["study"] == study).to_numpy()
        fold = fitter.fit(to_findings(means, weights * ~own))
        predicted[own] = fitter.outcome(fold).means[:count][own]
    sd = rows["sd"].fillna(rows["response"].map(USUAL_SD))
    fitted, error = outcome.means[:count], sd / np.sqrt(weights)
    judged = np.where(np.isnan(predicted), fitted, predicted)
    shown = ["study", "finding", "design", "condition", "month", "n", "mean"]
    return rows[shown].assign(
        standard_error=error,
        fitted=fitted,
        predicted=predicted,
        adult=scoring.adult_answers(rows),
        missed=np.abs(judged - means) > scoring.MISS * error,
        topic=rows["topic"],
        expressed=cells.expressible[:count],
    )


def _estimates(
    fitter: Fitter,
    best: Floats,
    predictions: pd.DataFrame,
    resamples: int,
    seed: int,
    penalty: Misfit | None,
) -> pd.DataFrame:
    """Intervals come from refitting to findings redrawn within their sampling error."""
    free, rng = fitter.free, stream(seed, 0, "refits")
    table = pd.DataFrame(fitter.values(best).items(), columns=["parameter", "value"])
    if not resamples:
        return table
    means, errors, weights = predictions[["mean", "standard_error", "n"]].to_numpy().T
    refits = np.array(
        [
            fitter.fit(to_findings(rng.normal(means, errors), weights, penalty), rng)
            for _ in range(resamples)
        ]
    )
    low, high = np.quantile(refits, [0.025, 0.975], axis=0)
    low, high = np.minimum(low, best), np.maximum(high, best)
    alike = pd.DataFrame(refits).corr(method="spearman").abs().to_numpy() > TOO_ALIKE
    return table.assign(
        low=[*fitter.values(low).values()],
        high=[*fitter.values(high).values()],
        determined=high - low < TOO_WIDE,
        at_edge=(best < 0.01) | (best > 0.99),
        confounded_with=[
            " ".join(
                other.key for other, same in zip(free, row, strict=True) if same and other != p
            )
            for p, row in zip(free, alike, strict=True)
        ],
    )


def _cautions(estimates: pd.DataFrame) -> Iterator[str]:
    for row in estimates.itertuples() if "determined" in estimates else ():
        if row.confounded_with:
            yield f"These findings cannot tell {row.parameter} apart from {row.confounded_with}."
        elif not row.determined:
            yield f"These findings do not determine {row.parameter} within its range."
        if row.at_edge and row.determined:
            yield f"{row.parameter} ended at the edge of its range. Widen it with KEY=LOW:HIGH."


def _remarks(predictions: pd.DataFrame, rows: pd.DataFrame) -> Iterator[str]:
    of_all = f"of {len(rows)} findings"
    if rows["study"].nunique() >= scoring.FEWEST_STUDIES and predictions["adult"].notna().all():
        own, adult = (
            scoring.resampled(predictions[c], predictions) for c in ("predicted", "adult")
        )
        low, high = scoring.interval(own - adult)
        yield (
            "The model's error less that of the adult's answer has a 95% interval over "
            f"studies of {low:+.3f} to {high:+.3f}."
        )
    yield f"The model misses {predictions['missed'].sum()} {of_all} by over two standard errors."
    if beyond := (~predictions["expressed"]).sum():
        yield (
            f"This learner cannot express {beyond} {of_all}, which need a word learned in the lab "
            "or a third role. They are scored as a child who has heard nothing."
        )
    if lacking := rows["sd"].isna().sum():
        usual = " or ".join(f"{sd} for {response}" for response, sd in USUAL_SD.items())
        yield f"{lacking} {of_all} give no sd, and are taken to have {usual}."
