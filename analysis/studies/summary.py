"""Each cell's means and paired differences, computed chunk by chunk."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from ...sim.measures.lab import taken_for
from ...sim.sweeps.plan import Plan
from ...sim.sweeps.tables import PER_CELL, Chunk, TableWriter
from ...sim.twins import HALVES, UNTOUCHED
from ..cohorts.training import training_effects
from ..outcomes.looking import design_notes
from ..outcomes.mastery import mastery_notes, mastery_summary
from ..outcomes.recovery import last_onset, quantile
from ..outcomes.scoring import LOOKING, MEDIAN, Outcomes, Scoring
from .effects import Effects
from .finding import cell_means, given, looks_moved_most

MOST_CELLS_WITH_CURVES, MOST_NOTES_SHOWN = 100, 6
HEADLINES = (
    *("words_known", "meanings_right", "agent_f1"),
    *("reads_transitive", "recovered", "relapsed"),
)
COHORTS = ("", HALVES, UNTOUCHED)

Frames = dict[str, pd.DataFrame]


class Summary:
    """Keeps a few rows for each child until its cell is whole, and then a few for the cell."""

    def __init__(self, plan: Plan, writer: TableWriter) -> None:
        self.plan, self.writer, self.effects = plan, writer, Effects(plan)
        self.has_curves = len(plan.cells) <= MOST_CELLS_WITH_CURVES and not plan.study.ranges
        self.scorings: dict[tuple[int, bool], Scoring] = {}
        self.unfinished: dict[int, dict[str, list[pd.DataFrame]]] = {}
        self.finished: dict[str, list[pd.DataFrame]] = defaultdict(list)
        self.sums = pd.DataFrame()
        self.medians: dict[int, float] = {}
        self.cells_by_note: dict[str, list[int]] = {}

    def add(self, chunk: Chunk) -> None:
        cells: dict[int, Frames] = defaultdict(dict)
        for name, table in chunk.tables.items():
            if name not in PER_CELL and not name.startswith(HALVES):
                self.writer.write(name, table)
            if name in PER_CELL or name.endswith(("trajectory", "trials")):
                for cell, rows in table.to_pandas().groupby("cell"):
                    cells[cell][name] = rows
        self._add_notes(chunk.notes)
        for cell, frames in cells.items():
            held = self.unfinished.setdefault(cell, defaultdict(list))
            for name, rows in self._kept(cell, frames):
                held[name].append(rows.assign(cell=cell))
        for cell in sorted(cell for cell in self.unfinished if cell <= chunk.whole_up_to):
            held = self.unfinished.pop(cell)
            self._finish(cell, {name: pd.concat(parts) for name, parts in held.items()})

    def tables(self) -> Frames:
        found = {name: pd.concat(parts) for name, parts in self.finished.items()}
        by_cell = cell_means(found["effects"])
        tables = {"summary": self._summary(found["effects"]), **found}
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
        if "mastery_ages" in self.finished:
            designs = {cell.inputs: cell.designs for cell in self.plan.cells}.values()
            yield from mastery_notes(design for own in designs for design in own)
        if len(some) > MOST_NOTES_SHOWN:
            yield "The cells have further notes of their own, in cell_notes.parquet."
            return
        for note, held in some.items():
            named = ", ".join(map(str, held)) if len(held) <= 8 else f"{held[0]} and others"
            yield f"Cell{'s' * (len(held) > 1)} {named}: {note}"

    def _kept(self, cell: int, frames: Frames) -> Iterator[tuple[str, pd.DataFrame]]:
        yield from ((name, frames[name]) for name in PER_CELL if name in frames)
        own, halves, twins = (self._scored(cell, frames, cohort) for cohort in COHORTS)
        assert own
        yield from (("outcomes", own.final), *own.ages.items())
        if self.has_curves:
            self._add_curves(own.series.assign(cell=cell))
        if halves:
            yield "halves", halves.final
        if twins:
            yield from (("trained", own.series), ("untouched", twins.series))

    def _scored(self, cell: int, frames: Frames, cohort: str) -> Outcomes | None:
        plan = self.plan.cells[cell - 1]
        if (kind := (plan.inputs, plan.monthly)) not in self.scorings:
            self.scorings[kind] = Scoring(plan.designs, monthly=plan.monthly)
        trajectory, trials = (frames.get(cohort + name) for name in ("trajectory", "trials"))
        return None if trajectory is None else self.scorings[kind](trajectory, trials)

    def _finish(self, cell: int, whole: Frames) -> None:
        outcomes = whole["outcomes"].astype({"month": int, "value": float})
        self.writer.write("outcomes", outcomes.sort_values("child", kind="stable"))
        self.finished["effects"].append(self.effects.of(cell, outcomes, whole.get("halves")))
        speech = whole["input"].drop_duplicates("month").drop(columns="children")
        self.writer.write("input", speech.astype({"youngest": float, "oldest": float}))
        if (words := whole.get("design_words")) is not None:
            self._add_design_words(cell, words)
        if (ages := whole.get("recovery")) is not None:
            self.writer.write("recovery", ages)
            self.medians[cell] = quantile(ages, 0.5)
            if self.has_curves:
                self._add_curves(_recovered_by_month(ages, speech["month"]))
        if len(ages := whole.get("mastery", pd.DataFrame())):
            self.writer.write("mastery", ages)
            self.finished["mastery_ages"].append(mastery_summary(ages, ["cell"]))
        if training := self.plan.cells[cell - 1].training:
            changes = training_effects(whole["trained"], whole["untouched"], training.first_month)
            self.finished["training"].append(changes.assign(cell=cell))

    def _add_curves(self, series: pd.DataFrame) -> None:
        sums = series.groupby(["cell", "outcome", "month"])["value"].agg(["sum", "count"])
        self.sums = self.sums.add(sums, fill_value=0) if len(self.sums) else sums

    def _add_design_words(self, cell: int, words: pd.DataFrame) -> None:
        """Each batch's shares are means over its children."""
        means = ["known", "as_noun", "as_verb"]
        words = words.assign(**words[means].mul(words["children"], axis=0))
        by = ["cell", "month", "design", "word", "status"]
        sums = words.groupby(by, sort=False)[[*means, "children"]].sum()
        shares = sums[means].div(sums["children"], axis=0).round(4).reset_index()
        shares["taken_for"] = taken_for(shares[means[1:]].to_numpy())
        self.writer.write("design_words", shares)
        for note in design_notes(shares[shares["status"] == "novel"]):
            self.cells_by_note.setdefault(note, []).append(cell)

    def _add_notes(self, notes: dict[int, list[str]]) -> None:
        rows = [(cell, note) for cell, said in notes.items() for note in said]
        self.writer.write("cell_notes", pd.DataFrame(rows, columns=["cell", "note"]))
        for cell, note in rows:
            self.cells_by_note.setdefault(note, []).append(cell)

    def _summary(self, effects: pd.DataFrame) -> pd.DataFrame:
        means = cell_means(given(effects))
        summary = means[[name for name in HEADLINES if name in means]]
        if self.medians:
            summary = summary.assign(**{MEDIAN: pd.Series(self.medians)})
        return summary.join(means[looks_moved_most(means)]).reset_index()


def _recovered_by_month(ages: pd.DataFrame, months: pd.Series) -> pd.DataFrame:
    confirmed = months[months <= last_onset(int(months.max()))]
    rows = ages.rename(columns={"month": "age"}).merge(confirmed, how="cross")
    recovered = ~rows["censored"] & (rows["age"] <= rows["month"])
    return rows.assign(outcome="recovered", value=recovered.astype(float))
