"""Gaze over time in a session: each child's expected time course, and samples of its trials."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...agents.trial import gaze
from ...errors import ChildsimError
from .lab import Lab, Sitting

STEPS_MS = (50, 100, 250, 500)  # of a time course: the finest that keeps within MOST_ROWS
SAMPLE_MS = 50
MOST_ROWS, MOST_SAMPLES = 500_000, 5_000_000


class Track(NamedTuple):
    """A condition in which gaze is followed, from its first word to the end of its window."""

    design: str
    condition: str
    trials: list[int]  # one for each item
    start: float
    end: float

    def times(self, step: int) -> NDArray[np.float64]:
        return step * np.arange(np.floor(self.start / step), np.ceil(self.end / step) + 1)


class Tracker:
    """Made before the children are raised, so that too large a request is refused at once."""

    def __init__(self, lab: Lab, *, samples: bool = False) -> None:
        self.lab, self.samples, self.tracks = lab, samples, list(_tracks(lab))
        config = lab.config
        for self.step in STEPS_MS:
            rows = self._rows([len(track.times(self.step)) for track in self.tracks])
            if rows[-1] <= MOST_ROWS:
                break
        self.children = int(np.searchsorted(rows, MOST_ROWS, "right"))
        if samples:
            self._check_samples()
        lab.followed = config.children if samples else self.children

    def tables(self, sittings: Sequence[Sitting]) -> dict[str, pd.DataFrame]:
        tables = {}
        if self.tracks and self.children:
            tables["timecourse"] = self._time_courses(
                [s for s in sittings if s.child < self.children]
            )
        if self.samples:
            tables["gaze_samples"] = self._samples(sittings)
        return tables

    def notes(self) -> Iterator[str]:
        if self.children < self.lab.config.children:
            held = f"holds only the first {self.children:,} children" * bool(self.children)
            yield (
                f"timecourse.csv {held or 'is not written'}, since its limit is {MOST_ROWS:,} "
                "rows. Fewer designs or ages leave room for more."
            )

    def _rows(self, sizes: Sequence[int]) -> NDArray[np.int64]:
        """How many rows the first child has, the first two, and so on."""
        config, firsts = self.lab.config, [track.trials[0] for track in self.tracks]
        rows = [
            np.dot(self.lab.assignment(child)[0][firsts], sizes) for child in range(config.children)
        ]
        return np.cumsum(rows, dtype=np.int64) * len(config.ages)

    def _check_samples(self) -> None:
        if not self.tracks:
            raise ChildsimError("Gaze samples need a design whose response is looking.")
        repeats = self.lab.stimuli.table["repeats"]
        sizes = [len(t.times(SAMPLE_MS)) * int(repeats[t.trials].sum()) for t in self.tracks]
        if (rows := self._rows(sizes)[-1]) > MOST_SAMPLES:
            raise ChildsimError(
                f"That is {rows:,} gaze samples, and the limit is {MOST_SAMPLES:,}. "
                "Choose a --design, or fewer children or ages."
            )

    def _followed(
        self, sittings: Sequence[Sitting], *, biased: bool
    ) -> Iterator[tuple[Sitting, gaze.Gaze, Track]]:
        for sitting in sittings:
            assert sitting.evidence is not None
            looking = self.lab.gaze(sitting.child, sitting.month, sitting.evidence, biased=biased)
            sits = self.lab.assignment(sitting.child)[0]
            yield from ((sitting, looking, track) for track in self.tracks if sits[track.trials[0]])

    def _time_courses(self, sittings: Sequence[Sitting]) -> pd.DataFrame:
        keys, times, shares = [], [], []
        for sitting, looking, track in self._followed(sittings, biased=False):
            keys.append((sitting.child, sitting.month, track.design, track.condition))
            times.append(track.times(self.step))
            items = [gaze.time_course(looking, trial, times[-1]) for trial in track.trials]
            shares.append(sum(items) / len(items))
        table = _spread(keys, ["child", "month", "design", "condition"], times)
        return table.assign(expected=np.concatenate(shares).round(4))

    def _samples(self, sittings: Sequence[Sitting]) -> pd.DataFrame:
        """The very trials that `look` is the mean of. eyetrackingR reads 0 and 1 as logical."""
        keys, times, seen, inside, counts = [], [], [], [], dict[int, int]()
        for sitting, looking, track in self._followed(sittings, biased=True):
            child, month, sampled = sitting.child, sitting.month, track.times(SAMPLE_MS)
            for trial in track.trials:
                spoken = self.lab.stimuli.trials[trial]
                start, end = spoken.script.window
                for repeat in gaze.samples(
                    looking, self.lab.noise_key(child, month), trial, sampled
                ):
                    counts[child] = counts.get(child, 0) + 1
                    keys.append(
                        (child, month, track.design, track.condition, spoken.item, counts[child])
                    )
                    times.append(sampled)
                    seen.append(repeat)
                    inside.append((start <= sampled) & (sampled < end))
        table = _spread(keys, ["child", "month", "design", "condition", "item", "trial"], times)
        target = np.concatenate(seen).astype(np.int8)
        return table.drop(columns=[] if any(key[4] for key in keys) else "item").assign(
            in_window=np.concatenate(inside).astype(np.int8),
            target=target,
            other=1 - target,
            trackloss=np.int8(0),
        )


def _tracks(lab: Lab) -> Iterator[Track]:
    trials = lab.stimuli.trials
    watched = (n for n, trial in enumerate(trials) if trial.design.response == "looking")
    for key, items in groupby(watched, lambda n: (trials[n].design.name, trials[n].condition.name)):
        scripts = {number: trials[number].script for number in items}
        start = min(min(s.test[0][0].onset, s.window[0]) for s in scripts.values())
        yield Track(*key, list(scripts), start, max(s.window[1] for s in scripts.values()))


def _spread(
    keys: Sequence[tuple[object, ...]], columns: list[str], times: Sequence[NDArray[np.float64]]
) -> pd.DataFrame:
    """Each key, on a row for each of its times."""
    rows = np.repeat(np.arange(len(keys)), [len(own) for own in times])
    table = pd.DataFrame(keys, columns=columns).take(rows).reset_index(drop=True)
    return table.assign(time_ms=np.concatenate(times).astype(int))
