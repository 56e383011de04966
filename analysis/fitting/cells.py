"""A cohort's evidence in some cells of the lab, as one batch that the model of gaze can restate."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...agents.child import Child
from ...agents.mind.child_learner import ChildLearner
from ...agents.trial import gaze
from ...agents.trial.parameters import LookingParameters
from ...environment.experiments.stimuli import RECEIVES
from ...randomness import trait
from ...sim.cohort import Progress, records
from ...sim.configuration.config import Config
from ...sim.measures.lab import Sitting
from ...sim.measures.record import Record
from ...sim.model import ChildhoodModel
from ...sim.preparation.inputs import Inputs, inputs_key, read_inputs
from ...sim.preparation.setup import Setup

Floats = NDArray[np.float64]
CELL = ["design", "condition", "month"]


class Batch(NamedTuple):
    table: NDArray[np.void]
    onsets: Floats


class Cells:
    """`cells` has a row for each design, condition and month. Trials run by child, then by cell."""

    def __init__(self, config: Config, inputs: Inputs, cells: pd.DataFrame) -> None:
        config = config.changed({"ages": cells["month"].tolist(), "lab.assignment": "within"})
        self._designs = [design for design in inputs.designs if design.name in {*cells["design"]}]
        self._read = inputs_key(config), inputs.changed(given_designs=self._designs)
        setup = self._setting(config)
        self.config, stimuli, children = config, setup.stimuli, config.children

        names = [(trial.design.name, trial.condition.name) for trial in stimuli.trials]
        sat = (cells[CELL].reset_index(drop=True).reset_index(names="cell")).merge(
            pd.DataFrame(names, columns=CELL[:2]).reset_index(names="trial")
        )
        self._cell, rows = sat["cell"].to_numpy(), stimuli.table[sat["trial"].to_numpy()]
        lengths = rows["end_step"] - rows["first_step"]
        self._steps = np.concatenate([np.arange(r["first_step"], r["end_step"]) for r in rows])
        self._months = np.repeat(sat["month"].to_numpy(), lengths)

        # A learner that gives only roles keeps no entries for new words, and has no third role.
        needs_more = [
            any(word.novel for line in stimuli.trials[trial].script.first for word in line)
            or RECEIVES in stimuli.table["parts"][trial]
            for trial in sat["trial"]
        ]
        beyond = np.array(needs_more) & (config.learner != "child")
        self.expressible = np.bincount(self._cell, beyond) == 0
        self._beyond = np.repeat(beyond, lengths)
        self._untaught = setup.lab.untaught[self._steps]

        table = np.tile(rows, children)
        table["end_step"] = np.cumsum(np.tile(lengths, children))
        table["first_step"] = table["end_step"] - np.tile(lengths, children)
        self.batch = Batch(table, np.tile(stimuli.onsets[self._steps], children))
        traits = [trait(config.seed, child, "attention") for child in range(children)]
        self._attentiveness = np.repeat(traits, len(self._steps))

    def evidence(
        self,
        settings: dict[str, float],
        in_lab: Sequence[dict[str, float]] = ({},),
        *,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> Floats:
        """Raise the cohort with `settings`. It sits the trials once for each of `in_lab`."""
        config = self.config.changed(settings)
        model = partial(_Sitters, variants=[config.changed(changes) for changes in in_lab])
        raised = records(self._setting(config), workers=workers, progress=progress, model=model)
        found = np.empty((len(in_lab), len(raised), *self._untaught.shape))
        for child, record in enumerate(raised):
            for sitting in record.sittings:
                now = self._months == sitting.month
                found[:, child, now] = np.asarray(sitting.evidence)[:, self._steps[now]]
        found[:, :, self._beyond] = self._untaught[self._beyond]
        return found.reshape(len(in_lab), -1, found.shape[-1])

    def untaught(self) -> Floats:
        """The evidence of a cohort that has heard nothing."""
        return np.tile(self._untaught, (self.config.children, 1))

    def efficiencies(self, settings: dict[str, float]) -> Floats:
        months, each = np.unique(self._months, return_inverse=True)
        efficiency = self.config.changed(settings).maturation.efficiency
        return np.tile(
            np.array([efficiency(month) for month in months])[each], self.config.children
        )

    def gaze(self, evidence: Floats, efficiencies: Floats, looking: LookingParameters) -> gaze.Gaze:
        unbiased = np.zeros(1)
        return gaze.gaze(self.batch, evidence, efficiencies, self._attentiveness, looking, unbiased)

    def by_child(self, values: Floats) -> Floats:
        """From a value for each trial, to each child's mean in each cell."""
        firsts = np.flatnonzero(np.diff(self._cell, prepend=-1))
        sums = np.add.reduceat(values.reshape(self.config.children, -1), firsts, axis=1)
        return sums / np.bincount(self._cell)

    def means(self, values: Floats) -> Floats:
        return self.by_child(values).mean(axis=0)

    def at_last(self, evidence: Floats) -> Floats:
        """Each trial's evidence after its last word."""
        return evidence[self.batch.table["end_step"] - 1]

    def _setting(self, config: Config) -> Setup:
        key, inputs = self._read
        if inputs_key(config) != key:
            inputs = read_inputs(config).changed(given_designs=self._designs)
        return Setup(config, inputs, scored=False)


class _Sitters(ChildhoodModel):
    """Measures nothing but the evidence, under each variant of what acts only in the lab."""

    def __init__(self, setup: Setup, *, variants: Sequence[Config], **options: Any) -> None:
        super().__init__(setup, **options)
        self.variants = variants

    def measure(self, child: Child) -> None:
        if self.month not in self.setup.test_months:
            return
        evidence = []
        for variant in self.variants:
            if isinstance(sitter := child.learner, ChildLearner):
                sitter = copy(sitter)
                sitter.parameters = variant
            evidence.append(sitter.sit(self.setup.lab.prepared))
        self.records[child.number].sittings.append(
            Sitting(child.number, self.month, np.zeros(0), np.array(evidence), np.zeros(0, "f4"))
        )

    def concluded(self) -> list[Record]:
        return list(self.records.values())
