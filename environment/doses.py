"""How much each family talks: from a user's table, or from the timing of its recordings."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..corpora.access.files import parse_table, read_text
from ..corpora.metadata.selection import folded
from ..corpora.speech import Speech
from ..errors import ChildsimError, suggestion
from .stream import MOST_DOSE, InputParameters

RECORDINGS, DAYS = "recordings", 30
FAMILY_COLUMNS = ("family", "child", "corpus")
UNITS = ("utterances_per_month", "utterances_per_hour", "words_per_hour")
# Utterances an hour. Some corpora's time marks only count the lines, and give far more.
PLAUSIBLE_RATES = (1, 3_600)

DoseTable = Mapping[str, tuple[float, str]]  # by family: an amount, and its unit


def read_doses(path: str) -> DoseTable:
    if path.lower() in ("", RECORDINGS):
        return {}
    table = parse_table(
        read_text(path),
        path,
        lambda header: len({*header} & {*UNITS}) == 1 and bool({*header} & {*FAMILY_COLUMNS}),
        f"family, and just one of {', '.join(UNITS)}",
    )
    family, unit = (next(c for c in names if c in table) for names in (FAMILY_COLUMNS, UNITS))
    doses: dict[str, tuple[float, str]] = {}
    for line, name, written in table[[family, unit]].itertuples():
        # 1,251 and 1.251 are each a thousand somewhere, and about one elsewhere.
        doubtful = pd.Series([written]).str.contains(r"[.,]\d{3}(?![\deE])").item()
        amount = pd.to_numeric(written.replace(",", "."), errors="coerce")
        if doubtful or not 0 < amount <= MOST_DOSE:
            raise ChildsimError(
                f"{path}, line {line}: {unit} is '{written}', and should be a plain number above "
                "0, with no mark between its thousands and two decimals at most."
            )
        if not name or folded(name) in doses:
            raise ChildsimError(f"{path}, line {line}: each row needs a {family} of its own.")
        doses[folded(name)] = float(amount), unit
    return doses


class FamilyDoses:
    """A dose for each transcript. Pooled families count by how much of the speech is theirs."""

    def __init__(
        self, speech: Speech, corpora: Sequence[str], table: DoseTable, parameters: InputParameters
    ) -> None:
        self.hours = parameters.hours_a_day * DAYS
        self.utterances = np.bincount(speech.transcript_of, minlength=len(speech.transcripts))
        self.timed = parameters.family_doses.lower() == RECORDINGS
        if self.timed:
            self.doses = self._timed(speech)
        else:
            self.doses = self._listed(speech, corpora, table, Path(parameters.family_doses).name)

    def dose(self, transcripts: NDArray[np.integer]) -> int:
        """Utterances a month, judged by these transcripts, or by all if none of them tells."""
        weights = self.utterances * np.isfinite(self.doses)
        if (chosen := weights * np.isin(np.arange(len(weights)), transcripts)).any():
            weights = chosen
        doses, weights = self.doses[weights > 0], weights[weights > 0]
        if self.timed:  # all the utterances over all the time
            return round(weights.sum() / (weights / doses).sum())
        return max(round(np.average(doses, weights=weights)), 1)

    def notes(self, dose: int) -> Iterator[str]:
        if not self.timed:
            pooled = len(set(self.doses[self.utterances > 0])) > 1
            mean = ": the mean of the pooled families, by their shares of the speech" * pooled
            yield f"The median dose, {dose:,} utterances a month, is from your table{mean}."
            return
        yield (
            f"The median dose, {dose:,} utterances a month, is the recordings' own rate "
            f"({dose / self.hours:,.0f} an hour, in the {np.isfinite(self.doses).sum():,} of "
            f"{np.count_nonzero(self.utterances):,} transcripts that are plausibly timed) kept up "
            f"for {self.hours / DAYS:g} of a day's hours. Families talk more in a play session "
            "than over a day, so compare such doses only with each other."
        )

    def _timed(self, speech: Speech) -> NDArray[np.float64]:
        seconds = np.array([transcript.seconds or np.nan for transcript in speech.transcripts])
        rates, (least, most) = 3_600 * self.utterances / seconds, PLAUSIBLE_RATES
        rates = np.where((rates >= least) & (rates <= most), rates, np.nan)
        if np.isnan(rates).all():
            raise ChildsimError(
                f"No transcript has times that give {least} to {most:,} utterances an hour, so "
                "the recordings give no dose. Set input.family_doses to a table instead."
            )
        return rates * self.hours

    def _listed(
        self, speech: Speech, corpora: Sequence[str], table: DoseTable, file: str
    ) -> NDArray[np.float64]:
        """A family goes by its child's name, or else by the name of a corpus that stands alone."""
        length = len(speech.corpus.words) / len(speech.corpus)
        factors = dict(zip(UNITS, (1, self.hours, self.hours / length), strict=True))
        whole = [Path(corpora[0]).name, Path(corpora[0]).stem] if len(corpora) == 1 else []
        doses = np.full(len(speech.transcripts), np.nan)
        for number in np.flatnonzero(self.utterances):
            names = [name for name in (speech.transcripts[number].child, *whole) if name]
            if not (rows := [table[folded(name)] for name in names if folded(name) in table]):
                raise ChildsimError(
                    f"{file} has no row for the family '{names[0]}'.{suggestion(names[0], table)}"
                    if names
                    else "Some transcripts name no child, so they belong to no family of "
                    f"{file}. Give their corpus alone, with a row under its name."
                )
            amount, unit = rows[0]
            doses[number] = min(amount * factors[unit], MOST_DOSE)
        return doses
