"""What a paper reports of a session: means, tests, effect sizes, and the children's figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from ..environment.experiments.designs import is_built_in
from ..environment.experiments.findings import load_findings
from ..environment.experiments.schema import Design
from ..sim.results import Results
from . import recovery
from .statistics import CHANCE, Test, one_sample, paired, summarise, welch

CELL = ["design", "condition", "month"]
FEW_KNOW = 0.5
NEGLIGIBLE = 0.01  # a share of looking
FITS = ("role_fit", "unmentioned", "word_fit")
ARTEFACTS = {
    "tie": "nothing that these children take from the words tells the two scenes apart",
    "untaught": "a child who has heard no speech does the same",
    "same": "the model expects the same in both",
}


def artefact(cell: pd.DataFrame, versus: pd.DataFrame | None = None) -> str:
    """Why these rows of `trials` predict nothing, as a key of ARTEFACTS, or "" if they do.

    With `versus`, the same of the difference between two cells. Children are compared one by one
    where they can be, so a cohort that is split around chance is still a prediction.
    """
    if versus is None:
        if (cell["expected"] - cell["untaught"]).abs().mean() >= NEGLIGIBLE:
            return ""
        return "untaught" if cell[list(FITS)].abs().to_numpy().mean() >= NEGLIGIBLE else "tie"
    one, other = (c.groupby("child")[["expected", "untaught"]].mean() for c in (cell, versus))
    if one.index.equals(other.index):
        expected, untaught = (one - other).to_numpy().T
    else:
        expected, untaught = (one.mean() - other.mean()).to_numpy()
    if np.abs(expected).mean() < NEGLIGIBLE / 2:
        return "same"
    unlearned = np.abs(expected - untaught).mean() < NEGLIGIBLE / 2
    return "untaught" if unlearned or (artefact(cell) and artefact(versus)) else ""


def published(trials: pd.DataFrame, designs: Sequence[Design]) -> pd.DataFrame:
    """Each published finding for these designs, with the model's mean where that age was tested."""
    findings = load_findings(list(filter(is_built_in, designs))).query("design != ''")
    model = trials.groupby(CELL, observed=True)["expected"].mean().rename("model").reset_index()
    columns = [*CELL, "study", "finding", "age_months", "mean", "sd", "n", "adult_answer", "source"]
    return findings[columns].merge(model, how="left", on=CELL)


def sat_built_in(results: Results, design: str) -> bool:
    """False for an edited copy under the same name, which is given no published findings."""
    return bool((results.published["design"] == design).any())


def session_results(results: Results, origin: str) -> Results:
    summary = cell_means(results.trials, results.published)
    results = results.with_tables(summary=summary, contrasts=contrasts(results.trials))
    notes = [
        "Each child gives one noisy look for each condition and age. Intervals and tests are over "
        "children, two-sided and uncorrected, and narrow as --children grows.",
        "The link from belief to looking is fitted to the published figures, so agreement with "
        "those is no prediction." + f" The age of recovery is {origin}." * bool(origin),
        *_ties(results.trials),
    ]
    return replace(results, finding=_finding(results), notes=(*results.notes, *notes))


def cell_means(trials: pd.DataFrame, findings: pd.DataFrame) -> pd.DataFrame:
    """Each cell tested against chance, beside the published mean at that month, weighted by n."""
    cells = summarise(trials, CELL, "look")
    test = one_sample(cells["mean"] - CHANCE, cells["sd"], cells["n"])
    expected = summarise(trials, CELL, "expected")["mean"]
    cells = cells.assign(t=test.t, df=test.df, p=test.p, d=test.d, expected=expected)
    reported = findings.dropna(subset="mean").eval("total = mean * n")
    sums = reported.groupby(CELL)[["total", "n"]].sum()
    children = pd.DataFrame({"children_mean": sums["total"] / sums["n"], "children_n": sums["n"]})
    places = [cells.groupby(by, sort=False).ngroup() for by in (CELL[:2], "design")]
    ordered = cells.iloc[np.lexsort((cells["month"], *places))]
    return ordered.join(children, on=CELL).reset_index(drop=True)


def contrasts(trials: pd.DataFrame) -> pd.DataFrame:
    """Within a design: each pair of conditions at an age, and each condition across ages."""
    rows = []
    for design, sat in trials.groupby("design", sort=False):
        looks = {
            cell: group.set_index("child")["look"]
            for cell, group in sat.groupby(["condition", "month"], sort=False)
        }
        for (first, one), (second, other) in combinations(looks.items(), 2):
            if first[0] == second[0] or first[1] == second[1]:
                within = one.index.equals(other.index)
                test = (paired if within else welch)(one.to_numpy(), other.to_numpy())
                rows.append(
                    (design, *first, *second, "paired" if within else "Welch", *map(float, test))
                )
    columns = ["design", "condition", "month", "versus", "versus_month", "test", *Test._fields]
    return pd.DataFrame(rows, columns=columns)


def design_notes(words: pd.DataFrame) -> Iterator[str]:
    """Point out the words that the children do not know: a typing slip would be one."""
    novel = words.loc[words["status"] == "novel", "word"].unique()
    if len(novel):
        yield f"Words of the designs that are novel to every child: {', '.join(novel)}."
    months = words["month"].unique()
    unknown = words[(words["status"] == "ordinary") & (words["known"] < FEW_KNOW)]
    for month in months if len(months) <= 4 else months[-1:]:
        if len(listed := unknown.loc[unknown["month"] == month, "word"].unique()):
            yield f"At {month} months most children do not yet know: {', '.join(listed)}."


def _ties(trials: pd.DataFrame) -> Iterator[str]:
    cells = trials.assign(tie=(trials["role_fit"] == 0) & (trials["unmentioned"] == 0))
    tied = cells.groupby(["design", "condition"], sort=False)["tie"].all()
    if names := [f"{design}/{condition}" for design, condition in tied[tied].index]:
        yield (
            f"No child can tell the scenes apart in: {', '.join(names)}. If that is no control, "
            "note that pronouns have no gender here, and scenes no particular action."
        )


def _finding(results: Results) -> str:
    summary = results.summary
    if summary.empty:
        return "No design fits this speech, so the children sat none. Give one with --design."
    cells = summary[
        (summary["design"] == recovery.DESIGN) & (summary["condition"] == recovery.CONDITION)
    ]
    what, scene = "Hearing 'The boy and the girl are gorping'", "the scene where he acts on her"
    if cells.empty or not sat_built_in(results, recovery.DESIGN):
        design, condition = summary.iloc[0][["design", "condition"]]
        cells = summary[(summary["design"] == design) & (summary["condition"] == condition)]
        what, scene = f"In condition '{condition}' of '{design}'", "the target scene"
    shares = " and ".join(
        f"{c.mean:.2f} of their looking at {c.month} months" for c in cells.itertuples()
    )
    return f"{what}, children raised on {results.speech} speech gave {scene} {shares} (chance .50)."
