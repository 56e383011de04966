"""Each cell's means and paired differences, computed chunk by chunk."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...sim.sweeps.plan import Plan
from ...sim.sweeps.probes import NO_PROBE
from ...sim.sweeps.tables import PER_CELL, Chunk, TableWriter
from ..looking import design_notes
from ..recovery import CONTROL, DESIGN, last_onset, measures_recovery, quantile, recovery_ages
from ..statistics import summarise
from .finding import CAPPED, LOOKING, cell_means, is_probed, looks_moved_most
from .shares import with_share_intervals

MOST_CELLS_WITH_CURVES, MOST_NOTES_SHOWN = 100, 6
HEADLINES = ("words_known", "meanings_right", "agent_f1", "reads_transitive", "recovered")
ROW = ["cell", "child", "outcome", "month", "value"]


class Summary:
    """Summarises each cell once all its children are in, and then drops their rows."""

    def __init__(self, plan: Plan, writer: TableWriter) -> None:
        self.writer = writer
        self.monthly = np.array([False, *(cell.monthly for cell in plan.cells)])
        measuring = {cell.inputs: cell.designs for cell in plan.cells}
        measures = {number: measures_recovery(designs) for number, designs in measuring.items()}
        self.recovers = self.monthly & [False, *(measures[cell.inputs] for cell in plan.cells)]
        self.probes = np.array([NO_PROBE, *(cell.probe for cell in plan.cells)])
        self.has_curves = len(plan.cells) <= MOST_CELLS_WITH_CURVES and not plan.study.ranges
        self.unfinished: dict[str, pd.DataFrame] = {}
        self.first_outcomes = pd.DataFrame()  # those of the first cell
        self.first_cell = 0
        self.sums = pd.DataFrame()
        self.effects: list[pd.DataFrame] = []
        self.medians: dict[int, float] = {}
        self.cells_by_note: dict[str, list[int]] = {}

    def add(self, chunk: Chunk) -> None:
        for name, table in chunk.tables.items():
            if name not in PER_CELL:
                self.writer.write(name, table)
        frames = {name: chunk.tables[name].to_pandas() for name in PER_CELL if name in chunk.tables}
        trials = chunk.tables["trials"].to_pandas() if "trials" in chunk.tables else None
        measures = chunk.tables["trajectory"].to_pandas().rename(columns={"measure": "outcome"})
        series, outcomes = [measures[ROW]], list[pd.DataFrame]()
        if trials is not None:
            series.append(self._looks(trials))
            monthly = trials[self.recovers[trials["cell"]]]
            frames["recovery"] = recovery_ages(monthly, ["cell", "child"])
            outcomes += _recovery_outcomes(monthly, frames["recovery"])
        frames["outcomes"] = pd.concat([*self._outcomes(series), *outcomes])
        if self.has_curves:
            self._add_curves(pd.concat(series))
        self._add_notes(chunk.notes)
        self._finish(self._whole_cells(frames, chunk.whole_up_to))

    def tables(self) -> dict[str, pd.DataFrame]:
        effects = pd.concat(self.effects).sort_values("cell", kind="stable")
        by_cell = cell_means(effects)
        tables = {"summary": self._summary(by_cell), "effects": effects}
        if looks := [name for name in by_cell if name.startswith(LOOKING)]:
            tables["looking"] = by_cell[looks].reset_index()
        if self.has_curves:
            means = self.sums["sum"] / self.sums["count"]
            tables["curves"] = means.rename("mean").reset_index()
        return tables

    def notes(self) -> Iterator[str]:
        cells = {cell for held in self.cells_by_note.values() for cell in held}
        some = {n: held for n, held in self.cells_by_note.items() if len(held) < len(cells)}
        yield from (note for note in self.cells_by_note if note not in some)
        if len(some) > MOST_NOTES_SHOWN:
            yield "The cells have further notes of their own, in cell_notes.parquet."
            return
        for note, held in some.items():
            named = ", ".join(map(str, held)) if len(held) <= 8 else f"{held[0]} and others"
            yield f"Cell{'s' * (len(held) > 1)} {named}: {note}"

    def _looks(self, trials: pd.DataFrame) -> pd.DataFrame:
        names = LOOKING + trials["design"] + "/" + trials["condition"]
        return trials.assign(outcome=names, value=trials["expected"])[ROW]

    def _outcomes(self, series: list[pd.DataFrame]) -> Iterator[pd.DataFrame]:
        """Each measure in the last month. Looking is taken at each of `ages`, if there are any."""
        measures, *looking = series
        yield _last_month(measures)
        for looks in looking:
            monthly = self.monthly[looks["cell"]]
            yield _last_month(looks[monthly])
            at_ages = looks[~monthly]
            yield at_ages.assign(outcome=at_ages["outcome"] + " at " + at_ages["month"].astype(str))

    def _whole_cells(self, frames: dict[str, pd.DataFrame], last: int) -> dict[str, pd.DataFrame]:
        whole = {}
        for name in dict.fromkeys([*frames, *self.unfinished]):
            rows = pd.concat([self.unfinished.get(name), frames.get(name)], ignore_index=True)
            self.unfinished[name] = rows[rows["cell"] > last]
            if (done := rows["cell"] <= last).any():
                whole[name] = rows[done]
        return whole

    def _finish(self, whole: dict[str, pd.DataFrame]) -> None:
        if (outcomes := whole.get("outcomes")) is None:
            return
        outcomes = outcomes.astype({"month": int, "value": float})
        self.writer.write("outcomes", outcomes.sort_values(["cell", "child"], kind="stable"))
        self.effects.append(self._effects(outcomes))
        speech = whole["input"].drop_duplicates(["cell", "month"]).drop(columns="children")
        self.writer.write("input", speech.astype({"youngest": float, "oldest": float}))
        if (words := whole.get("design_words")) is not None:
            self._add_design_words(words)
        if (ages := whole.get("recovery")) is not None:
            self.writer.write("recovery", ages)
            self.medians |= {cell: quantile(rows, 0.5) for cell, rows in ages.groupby("cell")}
            if self.has_curves:
                self._add_curves(_recovered_by_month(ages, speech))

    def _effects(self, outcomes: pd.DataFrame) -> pd.DataFrame:
        """Each cell's means, and its differences from the first cell, child by child."""
        if self.first_outcomes.empty:
            self.first_cell = outcomes["cell"].min()
            first = outcomes[outcomes["cell"] == self.first_cell]
            self.first_outcomes = first[["child", "outcome", "value"]].rename(
                columns={"value": "first"}
            )
        paired = outcomes.merge(self.first_outcomes, how="left", on=["child", "outcome"])
        paired["difference"] = paired["value"] - paired["first"]
        other_test = self.probes[paired["cell"]] != self.probes[self.first_cell]
        paired.loc[other_test & paired["outcome"].map(is_probed), "difference"] = np.nan
        by = ["cell", "outcome", "month"]
        change = summarise(paired, by, "difference")
        effects = summarise(paired, by, "value").assign(
            difference=change["mean"], difference_low=change["low"], difference_high=change["high"]
        )
        return with_share_intervals(effects, change["sd"], self.first_cell)

    def _add_curves(self, series: pd.DataFrame) -> None:
        sums = series.groupby(["cell", "outcome", "month"])["value"].agg(["sum", "count"])
        self.sums = self.sums.add(sums, fill_value=0) if len(self.sums) else sums

    def _add_design_words(self, words: pd.DataFrame) -> None:
        words = words.assign(known=(words["known"] * words["children"]).round())
        by = ["cell", "month", "design", "word", "status"]
        sums = words.groupby(by, sort=False)[["known", "children"]].sum()
        shares = (sums["known"] / sums["children"]).rename("known").reset_index()
        self.writer.write("design_words", shares)
        for cell, rows in shares[shares["status"] == "novel"].groupby("cell"):
            for note in design_notes(rows):
                self.cells_by_note.setdefault(note, []).append(cell)

    def _add_notes(self, notes: dict[int, list[str]]) -> None:
        rows = [(cell, note) for cell, said in notes.items() for note in said]
        self.writer.write("cell_notes", pd.DataFrame(rows, columns=["cell", "note"]))
        for cell, note in rows:
            self.cells_by_note.setdefault(note, []).append(cell)

    def _summary(self, means: pd.DataFrame) -> pd.DataFrame:
        summary = means[[name for name in HEADLINES if name in means]]
        if self.medians:
            summary = summary.assign(median_recovery_month=pd.Series(self.medians))
        return summary.join(means[looks_moved_most(means)]).reset_index()


def _last_month(series: pd.DataFrame) -> pd.DataFrame:
    return series[series["month"] == series.groupby("cell")["month"].transform("max")]


def _recovery_outcomes(trials: pd.DataFrame, ages: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Reading the transitive is the control: it fails if every noun is taken for an agent."""
    last = _last_month(trials[trials["design"] == DESIGN])
    control = last[last["condition"] == CONTROL]
    yield control.assign(outcome="reads_transitive", value=1.0 * (control["role_fit"] > 0))[ROW]
    end = ages["cell"].map(last.groupby("cell")["month"].max())
    yield ages.assign(outcome="recovered", value=1.0 * ~ages["censored"], month=end)[ROW]
    yield ages.assign(outcome=CAPPED, value=ages["month"], month=end)[ROW]


def _recovered_by_month(ages: pd.DataFrame, months: pd.DataFrame) -> pd.DataFrame:
    rows = ages.rename(columns={"month": "age"}).merge(months[["cell", "month"]], on="cell")
    rows = rows[rows["month"] <= last_onset(rows.groupby("cell")["month"].transform("max"))]
    recovered = ~rows["censored"] & (rows["age"] <= rows["month"])
    return rows.assign(outcome="recovered", value=recovered.astype(float))[ROW]
