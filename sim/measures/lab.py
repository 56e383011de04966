"""The lab's side of a trial: who sits which condition, on which side, and what is recorded."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...agents.learner import Learner
from ...agents.memory import KINDS
from ...agents.trial import ROLE_FIT, UNMENTIONED, WORD_FIT, gaze
from ...environment.experiments import Stimuli
from ...randomness import key, trait
from ..configuration.config import Config
from ..storage.tables import text

Floats = NDArray[np.float64]
FITS = {"role_fit": ROLE_FIT, "unmentioned": UNMENTIONED, "word_fit": WORD_FIT}
LOOKS = ("look", "expected", "untaught", "noise", "reaction_ms")


class Sitting(NamedTuple):
    """One child at one age, in every trial."""

    child: int
    month: int
    measures: Floats  # LOOKS and then FITS, for each trial
    evidence: Floats | None  # after each word; kept in a session
    taken_for: NDArray[np.float32]  # for each word of `Lab.listed`


class Lab:
    def __init__(self, config: Config, stimuli: Stimuli, untaught: Learner) -> None:
        self.config, self.stimuli = config, stimuli
        self.prepared = untaught.prepare(stimuli)
        self.untaught = untaught.sit(self.prepared)
        trials = self.stimuli.trials
        self._place = np.array(
            [[c.name for c in t.design.conditions].index(t.condition.name) for t in trials], int
        )
        self._size = np.array([len(trial.design.conditions) for trial in trials], int)
        self.followed = np.inf if config.ages else 0  # the children whose evidence is kept
        self.listed = _first_tokens(self.stimuli)

    def assignment(self, child: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """For each trial: whether this child sits it, and whether its target is on the left."""
        if self.config.lab.assignment == "between":
            return child % self._size == self._place, child // self._size % 2 == 0
        return self._size > 0, np.full(len(self._size), child % 2 == 0)

    def gaze(self, child: int, month: int, evidence: Floats, *, biased: bool = False) -> gaze.Gaze:
        config, bias = self.config, np.zeros(1)
        if biased:
            leftward = config.looking.side_bias * trait(config.seed, child, "side bias")
            bias = np.where(self.assignment(child)[1], leftward, -leftward)
        efficiency, attention = (
            config.maturation.efficiency(month),
            trait(config.seed, child, "attention"),
        )
        return gaze.gaze(self.stimuli, evidence, efficiency, attention, config.looking, bias)

    def noise_key(self, child: int, month: int) -> int:
        return key(self.config.seed, child, "trial noise", month)

    def sitting(self, child: int, month: int, evidence: Floats, taken_for: Floats) -> Sitting:
        looking = self.gaze(child, month, evidence)
        expected, last = gaze.expected(looking), self.stimuli.table["end_step"] - 1
        measures = [
            gaze.observed(
                self.gaze(child, month, evidence, biased=True), self.noise_key(child, month)
            ),
            expected,
            gaze.expected(self.gaze(child, month, self.untaught)),
            gaze.noise(looking, expected),
            gaze.reaction_times(looking),
            *(evidence[last, column].round(12) for column in FITS.values()),
        ]
        kept = evidence if child < self.followed else None
        words = taken_for[list(self.listed.values())].astype(np.float32)
        return Sitting(child, month, np.array(measures), kept, words)

    def trials(self, sittings: Sequence[Sitting], *, everyone: bool = False) -> pd.DataFrame:
        """A row for each child, month, condition and item. No row depends on another design.

        With `everyone`, also what children would have done in conditions that others sat.
        """
        trials, table = self.stimuli.trials, self.stimuli.table
        shape = (len(sittings), 2, len(trials))
        assigned = np.array([self.assignment(s.child) for s in sittings], bool).reshape(shape)
        rows, sat = np.nonzero(assigned[:, 0] | everyone)
        names = (*LOOKS, *FITS)
        measures = np.reshape(
            [s.measures for s in sittings], (len(sittings), len(names), len(trials))
        )
        values = {name: measures[rows, column, sat] for column, name in enumerate(names)}
        timed = np.array([bool(trial.condition.critical) for trial in trials], bool)
        values["reaction_ms"] = np.where(timed[sat], values["reaction_ms"], np.nan)
        items = {"item": text([trial.item for trial in trials], sat)}
        return pd.DataFrame(
            {
                "child": np.array([sitting.child for sitting in sittings], int)[rows],
                "month": np.array([sitting.month for sitting in sittings], int)[rows],
                "design": text([trial.design.name for trial in trials], sat),
                "condition": text([trial.condition.name for trial in trials], sat),
                **(items if any(trial.item for trial in trials) else {}),
                "look": values.pop("look"),
                "expected": values.pop("expected"),
                "target_side": text(["right", "left"], assigned[rows, 1, sat].astype(int)),
                **values,
                "more_actors": table["more_actors"][sat],
            },
            copy=False,
        )

    def design_words(self, sittings: Sequence[Sitting]) -> pd.DataFrame:
        """Each design's words where they first stand: how well known, and what taken for."""
        forms = [self.stimuli.forms[self.stimuli.tokens["form"][n]] for n in self.listed.values()]
        status = ["taught" if f.taught else "novel" if f.novel else "ordinary" for f in forms]
        months = sorted({sitting.month for sitting in sittings})
        means = np.reshape(
            [np.mean([s.taken_for for s in sittings if s.month == m], axis=0) for m in months],
            (-1, 3),
        ).astype(float)
        each = np.tile(np.arange(len(forms)), len(months))
        return pd.DataFrame(
            {
                "month": np.repeat(months, len(forms)).astype(int),
                "design": text([design for design, _ in self.listed], each),
                "word": text([word for _, word in self.listed], each),
                "status": text(status, each),
                **dict(zip(("known", "as_noun", "as_verb"), means.T.round(4), strict=True)),
                "taken_for": taken_for(means[:, 1:]),
            }
        )


def taken_for(shares: Floats) -> pd.Series:
    """The likeliest kind, from each word's shares as a noun and as a verb."""
    return text(KINDS, np.column_stack([1 - shares.sum(axis=1), shares]).argmax(axis=1))


def _first_tokens(stimuli: Stimuli) -> dict[tuple[str, str], int]:
    """For each design and word, its first token in a test sentence, or else in a dialogue.

    A novel word is taken where it is first heard, since the dialogue then changes its entry.
    """
    first: dict[tuple[str, str], int] = {}
    for dialogues_too in (False, True):
        for trial, row in zip(stimuli.trials, stimuli.table, strict=True):
            start, test, end = stimuli.starts[
                [row["first_line"], row["first_test"], row["end_line"]]
            ]
            for token in range(start, end):
                if dialogues_too or token >= test or stimuli.words[token].novel:
                    first.setdefault((trial.design.name, stimuli.spelled(token)), token)
    return first
