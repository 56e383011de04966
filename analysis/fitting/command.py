"""`childsim fit`: the estimates, how far they can be trusted, and what the fit predicts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import tomli_w
from numpy.typing import NDArray

from ...environment.experiments.designs import builtin_designs, load_designs
from ...environment.experiments.findings import PUBLISHED, load_findings
from ...errors import ChildsimError
from ...randomness import stream
from ...sim.cohort import Progress
from ...sim.config import Config, configure
from ...sim.inputs import read_inputs
from ...sim.results import Results
from ...sim.setting import Setting
from ..statistics import CHANCE
from .search import Fitter, free_parameters, rmse
from .vocabulary import fit_vocabulary

LINK = ("attention", "unmentioned_cost", "crowd_liking")
TIMING = {
    "verb_finding": "recovery.verb_frame_types",
    "conjunction": "recovery.joined_pairs",
    "maturation": "recovery.maturation_age",
}
POINTS, RESAMPLES, RIVAL_CHILDREN = 17, 60, 24
USUAL_SD = 0.14  # the median SD of a published cell
TOO_WIDE, TOO_ALIKE, MISS = 0.6, 0.8, 2.0
OWN_ERROR = "model, each study predicted from the others"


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
    rows = _usable(load_findings(inputs.designs, findings or PUBLISHED), findings or PUBLISHED)
    fitter = Fitter(config, inputs, rows, free, points=points, workers=workers, progress=progress)
    means, weights = rows["mean"].to_numpy(), rows["n"].to_numpy()
    best, fitted = fitter.fit(means, weights)
    predictions = _predictions(fitter, rows, fitted)
    errors = _errors(predictions)
    estimates = _estimates(fitter, best, predictions, resamples, config.seed)
    values = {p.key: _rounded(p.value(along)) for p, along in zip(free, best, strict=True)}
    setting = Setting(config.changed(values), inputs)
    return Results(
        "fit",
        {},
        _finding(errors, len(rows)),
        (*_cautions(estimates, predictions), *_assumed_sd(rows), *setting.notes()),
        setting.config.model_dump(mode="json"),
        setting.speech,
    ).with_tables(estimates=estimates, errors=errors, predictions=predictions)


def fit_defaults(config: Config | str | Path | None = None, **options: Any) -> Results:
    """Every fitted default: the lexicon to the CDI norms, then each account to the findings."""
    shared = {key: options.pop(key, None) for key in ("workers", "progress")}
    config = configure(config, options.pop("settings", None), **options)
    setting = Setting(config)
    values = fit_vocabulary(setting)
    results = fit(config=config.changed(values), **shared)
    values |= _chosen(results)
    fewer = min(config.children, RIVAL_CHILDREN)
    for account, key in TIMING.items():
        if key not in values:
            rival = config.changed(values | {"recovery.account": account, "children": fewer})
            values |= _chosen(fit(config=rival, parameters=[key], resamples=0, **shared))
    heading = "# Written by `childsim fit --defaults`.\n"
    return replace(
        results,
        config=config.changed(values).model_dump(mode="json"),
        files={"fitted.toml": heading + tomli_w.dumps({"set": values})},
    )


def usual_parameters(config: Config) -> list[str]:
    timing = TIMING.get(config.recovery.account) if config.learner == "child" else None
    return [*filter(None, [timing]), *(f"looking.{name}" for name in LINK)]


def _also_named(findings: str | Path, config: Config) -> list[str]:
    """The built-in designs that the findings need beside those given."""
    given = {design.name for design in load_designs(config.designs)}
    named = load_findings(load_designs(builtin_designs()), findings)["design"]
    return sorted(set(named) - given - {""})


def _usable(findings: pd.DataFrame, path: str | Path) -> pd.DataFrame:
    rows = findings[findings["mean"].notna()]
    unmatched = rows[rows["design"] == ""]
    if len(unmatched) and path != PUBLISHED:
        line, row = next(unmatched.iterrows())
        raise ChildsimError(
            f"{path}, line {line}: no design '{row['named']}' has a condition '{row['finding']}'. "
            "Give its file with --design."
        )
    if len(unmatched) == len(rows):
        raise ChildsimError(f"{Path(path).name} has no mean for any condition of these designs.")
    return rows[rows["design"] != ""]


def _predictions(fitter: Fitter, rows: pd.DataFrame, fitted: NDArray[np.float64]) -> pd.DataFrame:
    means, weights = rows["mean"].to_numpy(), rows["n"].to_numpy()
    sign = rows["adult_answer"].map({"target": 1, "other": -1, "none": 0}).to_numpy(float)
    predicted, adult = np.full((2, len(rows)), np.nan)
    for study in rows["study"].unique() if rows["study"].nunique() > 1 else ():
        own = (rows["study"] == study).to_numpy()
        others = weights * ~own
        predicted[own] = fitter.fit(means, others)[1][own]
        amount = (others * sign * (means - CHANCE)).sum() / max((others * sign**2).sum(), 1)
        adult[own] = CHANCE + amount * sign[own]
    error = (rows["sd"].fillna(USUAL_SD) / np.sqrt(rows["n"])).to_numpy()
    shown = rows[["study", "finding", "design", "condition", "month", "n", "mean"]]
    return shown.reset_index(drop=True).assign(
        standard_error=error,
        fitted=fitted,
        predicted=predicted,
        adult=adult,
        missed=np.abs(np.where(np.isnan(predicted), fitted, predicted) - means) > MISS * error,
    )


def _errors(predictions: pd.DataFrame) -> pd.DataFrame:
    means, weights = predictions["mean"].to_numpy(), predictions["n"].to_numpy()
    guesses = {
        "model, fitted to all": predictions["fitted"],
        OWN_ERROR: predictions["predicted"],
        "always the adult's answer, predicted likewise": predictions["adult"],
        "always one half": CHANCE,
        "sampling error alone": means + predictions["standard_error"],
    }
    rows = [(name, rmse(np.asarray(guess), means, weights)) for name, guess in guesses.items()]
    return pd.DataFrame(rows, columns=["account", "error"]).dropna(ignore_index=True)


def _estimates(
    fitter: Fitter, best: NDArray[np.float64], predictions: pd.DataFrame, resamples: int, seed: int
) -> pd.DataFrame:
    """Intervals come from refitting to findings redrawn within their sampling error."""
    free, rng = fitter.free, stream(seed, 0, "refits")
    table = pd.DataFrame(
        [(p.key, _rounded(p.value(along))) for p, along in zip(free, best, strict=True)],
        columns=["parameter", "value"],
    )
    if not resamples:
        return table
    means, errors, weights = predictions[["mean", "standard_error", "n"]].to_numpy().T
    refits = np.array(
        [fitter.fit(rng.normal(means, errors), weights, rng)[0] for _ in range(resamples)]
    )
    low, high = np.quantile(refits, [0.025, 0.975], axis=0)
    low, high = np.minimum(low, best), np.maximum(high, best)
    alike = pd.DataFrame(refits).corr(method="spearman").abs().to_numpy() > TOO_ALIKE
    return table.assign(
        low=[p.value(along) for p, along in zip(free, low, strict=True)],
        high=[p.value(along) for p, along in zip(free, high, strict=True)],
        determined=high - low < TOO_WIDE,
        at_edge=(best < 0.01) | (best > 0.99),
        confounded_with=[
            " ".join(
                other.key for other, same in zip(free, row, strict=True) if same and other != p
            )
            for p, row in zip(free, alike, strict=True)
        ],
    )


def _finding(errors: pd.DataFrame, findings: int) -> str:
    said = "; ".join(f"{row.account}, {row.error:.3f}" for row in errors.itertuples())
    return f"Over {findings} findings, the weighted error is: {said}."


def _cautions(estimates: pd.DataFrame, predictions: pd.DataFrame) -> Iterator[str]:
    for row in estimates.itertuples() if "determined" in estimates else ():
        if row.confounded_with:
            yield f"These findings cannot tell {row.parameter} apart from {row.confounded_with}."
        elif not row.determined:
            yield f"These findings do not determine {row.parameter} within its range."
        if row.at_edge and row.determined:
            yield f"{row.parameter} ended at the edge of its range. Widen it with KEY=LOW:HIGH."
    missed = predictions["missed"].sum()
    yield f"The model misses {missed} of {len(predictions)} findings by over two standard errors."


def _assumed_sd(rows: pd.DataFrame) -> Iterator[str]:
    if lacking := rows["sd"].isna().sum():
        yield f"{lacking} of {len(rows)} findings give no sd, and are taken to have {USUAL_SD}."


def _chosen(results: Results) -> dict[str, float]:
    return dict(
        zip(results.estimates["parameter"], results.estimates["value"].tolist(), strict=True)
    )


def _rounded(value: float) -> float:
    return value if isinstance(value, int) else float(f"{value:.3g}")
