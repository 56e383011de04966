"""What a paper reports of a session: means, tests, effect sizes, and the children's figures."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ...environment.experiments import Design
from ...environment.experiments.designs import is_built_in
from ...environment.experiments.findings import load_findings
from ...sim.storage.results import Results
from .statistics import CHANCE, Test, one_sample, summarise, two_samples

CONDITION = ["design", "condition"]
CELL = [*CONDITION, "month"]
FEW_KNOW = 0.5
NEGLIGIBLE, NEAR_CHANCE = 0.01, 0.02  # shares of looking
FITS = ["role_fit", "unmentioned", "word_fit"]
BLOCK = 1_000_000  # looks
NO_PREDICTION = "no prediction"
INFERENCE = ["t", "df", "p", "d"]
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
        return str(_of_cells(_departures(cell).mean()))
    one, other = (c.groupby("child")[["expected", "untaught"]].mean() for c in (cell, versus))
    gaps = one - other if one.index.equals(other.index) else one.mean() - other.mean()
    expected, untaught = (np.atleast_1d(gaps[name]) for name in ("expected", "untaught"))
    return str(_of_differences(expected, untaught, bool(artefact(cell) and artefact(versus))))


def _departures(trials: pd.DataFrame) -> pd.DataFrame:
    learned = (trials["expected"] - trials["untaught"]).abs()
    return pd.DataFrame({"learned": learned, "evidence": trials[FITS].abs().mean(axis=1)})


def _of_cells(means: pd.DataFrame | pd.Series) -> NDArray[np.str_]:
    reasons = [means["learned"] >= NEGLIGIBLE, means["evidence"] >= NEGLIGIBLE]
    return np.select(reasons, ["", "untaught"], "tie")


def _of_differences(
    expected: NDArray[np.float64], untaught: NDArray[np.float64], both_artefacts: ArrayLike
) -> NDArray[np.str_]:
    """The children are along the last axis."""
    same, unlearned = (
        np.nanmean(np.abs(gap), axis=-1) < NEGLIGIBLE / 2 for gap in (expected, expected - untaught)
    )
    return np.select([same, unlearned | np.asarray(both_artefacts)], ["same", "untaught"], "")


def verdicts(
    trials: pd.DataFrame, conditions: pd.DataFrame, by: Sequence[str] = tuple(CELL)
) -> pd.DataFrame:
    """What the children of each cell do before trial noise, so that no sample size decides."""
    rows = trials[[*by, "expected", "untaught"]].join(_departures(trials))
    cells = rows.groupby(list(by), sort=False).mean().reset_index()
    cells = conditions[[*CONDITION, "adult"]].merge(cells)
    lean, why, adult = cells["expected"] - CHANCE, _of_cells(cells), cells["adult"]
    preferred = np.where(lean > 0, "target", "other")
    cases = {
        NO_PREDICTION: why != "",
        "at chance": lean.abs() < NEAR_CHANCE,
        "unlearned": np.sign(lean) * (cells["expected"] - cells["untaught"]) < NEGLIGIBLE,
        "right": adult == preferred,
        "wrong": adult.isin(["target", "other"]),
    }
    verdict = np.select(list(cases.values()), list(cases), preferred)
    return cells[[*by, "expected", "untaught"]].assign(artefact=why, verdict=verdict)


def published(trials: pd.DataFrame, designs: Sequence[Design]) -> pd.DataFrame:
    """Each published finding for these designs, with the model's mean where that age was tested."""
    findings = load_findings(list(filter(is_built_in, designs))).query("design != ''")
    model = trials.groupby(CELL, observed=True)["expected"].mean().rename("model").reset_index()
    columns = [*CELL, "study", "finding", "age_months", "mean", "sd", "n", "adult_answer", "source"]
    return findings[columns].merge(model, how="left", on=CELL)


def sat_built_in(results: Results, design: str) -> bool:
    """False for an edited copy under the same name, which is given no published findings."""
    return bool((results.published["design"] == design).any())


def cell_means(
    trials: pd.DataFrame, conditions: pd.DataFrame, by: Sequence[str] = tuple(CELL)
) -> pd.DataFrame:
    """Each cell tested against chance over children, a child's items being averaged first."""
    children = _by_child(trials, by)
    cells = summarise(children, by, "look")
    test = one_sample(cells["mean"] - CHANCE, cells["sd"], cells["n"])
    cells = cells.assign(t=test.t, df=test.df, p=test.p, d=test.d)
    cells = verdicts(trials, conditions, by).merge(cells)[
        [*cells, "expected", "untaught", "artefact", "verdict"]
    ]
    cells.loc[cells["artefact"] != "", INFERENCE] = np.nan
    if children["reaction_ms"].notna().any():
        cells = cells.join(children.groupby(list(by))["reaction_ms"].mean(), on=list(by))
        cells.loc[cells["artefact"] != "", "reaction_ms"] = np.nan
    return cells


def beside_children(cells: pd.DataFrame, findings: pd.DataFrame) -> pd.DataFrame:
    """With the published mean at that month, weighted by n."""
    reported = findings.dropna(subset="mean").eval("total = mean * n")
    sums = reported.groupby(CELL)[["total", "n"]].sum()
    children = pd.DataFrame({"children_mean": sums["total"] / sums["n"], "children_n": sums["n"]})
    return cells.join(children, on=CELL)


def contrasts(trials: pd.DataFrame, everyone: pd.DataFrame | None = None) -> pd.DataFrame:
    """Within a design: each pair of conditions at an age, and each condition across ages.

    Between children, `everyone` holds all children in all conditions. It shows two conditions to
    be the same to the model, though the groups that sat them differ.
    """
    columns = [*CELL, "versus", "versus_month", "test", *Test._fields, "artefact"]
    modelled = dict(list((trials if everyone is None else everyone).groupby("design")))
    found = [
        table.assign(design=design)
        for design, sat in trials.groupby("design", sort=False)
        for table in _contrasts(sat, modelled[design])
    ]
    table = pd.concat(found, ignore_index=True) if found else pd.DataFrame(columns=columns)
    table.loc[table["artefact"] != "", INFERENCE] = np.nan
    return table[columns]


def _contrasts(sat: pd.DataFrame, modelled: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Of one design, in blocks that bound the memory."""
    cell = ["condition", "month"]
    departures = _departures(sat).groupby([sat[name] for name in cell], sort=False).mean()
    cells, is_artefact = departures.index.to_frame(index=False), _of_cells(departures) != ""
    looks, expected, untaught = (
        rows.groupby([*cell, "child"])[name].mean().unstack().loc[departures.index]
        for rows, name in ((sat, "look"), (modelled, "expected"), (modelled, "untaught"))
    )
    pairs = (
        pd.concat(
            cells.reset_index().merge(cells.reset_index(), on=name)[["index_x", "index_y"]]
            for name in cell
        )
        .query("index_x < index_y")
        .sort_values(["index_x", "index_y"])
        .to_numpy()
    )
    mean, sd, n = (looks.agg(how, axis=1).to_numpy() for how in ("mean", "std", "count"))
    for first in range(0, len(pairs), block := max(BLOCK // looks.shape[1], 1)):
        a, b = pairs[first : first + block].T
        gaps = pd.DataFrame(looks.to_numpy()[a] - looks.to_numpy()[b])
        shared = gaps.count(axis=1).to_numpy()
        within = (shared == n[a]) & (shared == n[b])
        paired = one_sample(mean[a] - mean[b], gaps.std(axis=1), n[a])
        welch = two_samples(mean[a] - mean[b], sd[a], n[a], sd[b], n[b])
        both = is_artefact[a] & is_artefact[b]
        yield (
            cells.iloc[a]
            .reset_index(drop=True)
            .assign(
                versus=cells["condition"].to_numpy()[b],
                versus_month=cells["month"].to_numpy()[b],
                test=np.where(within, "paired", "Welch"),
                **dict(zip(Test._fields, np.where(within, paired, welch), strict=True)),
                artefact=_of_differences(_gaps(expected, a, b), _gaps(untaught, a, b), both),
            )
        )


def _gaps(shares: pd.DataFrame, a: NDArray[np.int64], b: NDArray[np.int64]) -> NDArray[np.float64]:
    """Child by child, or between the means where no child is in both cells."""
    gaps, means = shares.to_numpy()[a] - shares.to_numpy()[b], shares.mean(axis=1).to_numpy()
    return np.where(np.isnan(gaps).all(axis=1)[:, None], (means[a] - means[b])[:, None], gaps)


def _by_child(trials: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    groups = trials.groupby([*by, "child"], sort=False)
    return groups[["look", "reaction_ms"]].mean().reset_index()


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
