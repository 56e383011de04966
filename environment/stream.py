"""The monthly stream: which utterances a child hears, month by month."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field

from ..corpora.corpus import UNKNOWN_AGE
from ..parameter import ParameterGroup, parameter
from ..randomness import stream, trait

BLOCK = 1 << 17  # utterances drawn at once, so that memory does not grow with the dose
ENOUGH, ENOUGH_SHARE = 2_000, 0.05  # for a month to draw on: whichever is less
MOST_DOSE = 100_000_000


class InputParameters(ParameterGroup):
    utterances_per_month: int = parameter(
        100_000, "The median child's dose", unit="utterances", low=0, high=MOST_DOSE
    )
    dose_spread: float = parameter(
        0.5, "How much the dose differs between children", unit="SD of log", low=0, high=2
    )
    family_doses: str = parameter(
        "",
        "In place of utterances_per_month, each family's own dose: a CSV file, or recordings for "
        "the rate of speech in timed transcripts",
    )
    hours_a_day: float = parameter(
        10.0, "For how long a family keeps up its hourly rate", unit="hours", low=0.1, high=24
    )
    mode: Literal["sample", "replay"] = parameter(
        "sample",
        "sample: draw each month's dose from speech of about that age; "
        "replay: go through the corpus once, in order",
    )
    age_window: int = parameter(
        6, "How far from the child's age its speech may come", unit="months", low=0, high=240
    )
    shuffle_ages: bool = parameter(False, "A control: deal the utterances out to ages at random")
    splits: Annotated[int, Field(ge=0, le=200)] | Literal["auto"] = parameter(
        "auto",
        "Random splits of the transcripts in two, which show how far a corpus pins down a figure. "
        "Each costs two children. auto is up to 4 in a run, and 8 where corpora are compared",
    )

    def splits_or(self, usual: int) -> int:
        return usual if self.splits == "auto" else self.splits


class Stream:
    """Of the whole corpus, or of a `part` of its utterances as if that were all."""

    def __init__(
        self,
        ages: NDArray[np.int16],
        months: range,
        parameters: InputParameters,
        seed: int,
        part: NDArray[np.int64] | None = None,
    ) -> None:
        if part is not None and parameters.mode == "replay":  # as much is heard as of the whole
            part = part[np.arange(len(ages)) * len(part) // len(ages)]
        ages = ages if part is None else ages[part]
        self.months, self.parameters, self.seed = months, parameters, seed
        self.undated = int((ages == UNKNOWN_AGE).sum())
        self.replays = parameters.mode == "replay"
        dated = self._dated(ages.astype(np.int64))
        if parameters.shuffle_ages:
            dated = stream(seed, 0, "shuffled ages").permutation(dated)
        order = np.argsort(dated, kind="stable")
        self.order = (order if part is None else part[order]).astype(np.int32)  # more fits a cache
        self.ages = dated[order]
        self._distinct, self._counts = np.unique(self.ages, return_counts=True)
        self.windows = {month: self._window(month) for month in months}

    def dose(self, child: int) -> int:
        spread = self.parameters.dose_spread * trait(self.seed, child, "dose")
        return round(self.parameters.utterances_per_month * np.exp(spread))

    def month(self, child: int, month: int) -> Iterator[NDArray[np.int64]]:
        """The month's utterances, in blocks."""
        speech = self.order[self.windows[month]]
        if self.replays:
            yield speech.astype(np.int64)
            return
        rng, dose = stream(self.seed, child, "speech", month), self.dose(child)
        for drawn in range(0, dose, BLOCK):
            places = rng.integers(len(speech), size=min(BLOCK, dose - drawn))
            yield speech.take(places, mode="clip").astype(np.int64)

    def table(self) -> pd.DataFrame:
        """By month: the ages drawn on, and how often the median child hears each utterance."""
        rows = []
        for month, window in self.windows.items():
            ages = self.ages[window]
            dated = len(ages) and self.undated < len(self.ages)
            heard = len(ages) if self.replays else self.parameters.utterances_per_month
            youngest, oldest = (ages[0], ages[-1]) if dated else (np.nan, np.nan)
            rows.append((month, youngest, oldest, len(ages), heard / max(len(ages), 1)))
        return pd.DataFrame(
            rows, columns=["month", "youngest", "oldest", "utterances", "times_each"]
        )

    def notes(self) -> Iterator[str]:
        table = self.table()
        if self.undated == len(self.ages):
            how = "spread over the months in order" if self.replays else "the same at every age"
            yield f"The speech has no ages, so it is {how}."
        elif self.undated:
            yield "Utterances with no age are spread over the ages of the others."
        if self.replays:
            yield from self._replay_notes(int(table["utterances"].sum()))
            return
        reach = np.maximum(table["month"] - table["youngest"], table["oldest"] - table["month"])
        lacking = (table["month"] < self.ages[0]) | (table["month"] > self.ages[-1])
        far = table[(lacking & reach.notna()) | (reach > self.parameters.age_window)]
        if len(far):
            yield (
                f"The corpus has little or no speech at {_ranges(far['month'].tolist())} months: "
                f"the children then heard the nearest ages, up to {reach.max():.0f} months away."
            )
        used = np.zeros(len(self.ages), np.bool_)
        for window in self.windows.values():
            used[window] = True
        drawn_on = int(used.sum())
        total = self.parameters.utterances_per_month * len(self.months)
        yield (
            f"The median dose is {total:,} utterances in all, recycled from {drawn_on:,}: each "
            f"{total / drawn_on:,.1f} times on average, and up to "
            f"{table['times_each'].max():,.1f} times in a month."
        )

    def _replay_notes(self, heard: int) -> Iterator[str]:
        days = math.ceil(30 * heard / InputParameters().utterances_per_month)
        yield (
            f"Replay: every child heard the same {heard:,} utterances once, in order, with no "
            f"recycling. A real child hears that many in about {days:,} days, "
            "so ages here are not children's ages."
        )
        if heard < len(self.ages):
            yield f"{len(self.ages) - heard:,} utterances of other ages went unheard."

    def _dated(self, ages: NDArray[np.int64]) -> NDArray[np.int64]:
        undated = ages == UNKNOWN_AGE
        if undated.all():
            return self.months[0] + np.arange(len(ages)) * len(self.months) // len(ages)
        dated = np.sort(ages[~undated])
        spread = dated[np.arange(self.undated) * len(dated) // max(self.undated, 1)]
        ages[undated] = spread if self.replays else stream(0, 0, "undated").permutation(spread)
        return ages

    def _window(self, month: int) -> slice:
        if self.replays:
            return slice(*np.searchsorted(self.ages, [month, month + 1]))
        if self.undated == len(self.ages):
            return slice(0, len(self.ages))
        # A few stray utterances of this age must not become all that the child hears.
        enough = min(ENOUGH, int(ENOUGH_SHARE * len(self.ages)))
        reach, gaps = self.parameters.age_window, np.abs(self._distinct - month)
        nearest = np.argsort(gaps, kind="stable")
        plenty = self._distinct[nearest[(self._counts[nearest].cumsum() > enough).argmax()]]
        youngest, oldest = sorted((month, month if abs(plenty - month) <= reach else plenty))
        return slice(*np.searchsorted(self.ages, [youngest - reach, oldest + reach + 1]))


def _ranges(months: list[int]) -> str:
    runs = np.split(months, np.flatnonzero(np.diff(months) > 1) + 1)
    return ", ".join(f"{run[0]}" if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
