"""What a corpus holds: the tables behind `corpus info` and `corpus export`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ...corpora.annotation.gold import NOT_IN_SPEECH
from ...corpora.corpus import UNKNOWN_AGE, Corpus, WordClass
from ...corpora.loading import EVERY_ADULT, read
from ...corpora.metadata.selection import Selection
from ...corpora.speech import Details, Speech
from ...environment.annotation import animacy_table
from ..display.progress import printable

UNNAMED = "(unnamed)"
CLASS_NAMES = [word_class.name.lower() for word_class in WordClass]
BAR_WIDTH = 50
MOST_ROWS, MOST_BARS = 12, 20


@dataclass(frozen=True)
class CorpusInfo:
    children: pd.DataFrame  # child, transcripts, youngest, oldest, utterances, words, formats
    speakers: pd.DataFrame  # role, utterances
    utterances: pd.DataFrame  # fate ("kept", or why not), utterances
    classes: pd.DataFrame  # class, words, share
    coverage: pd.DataFrame  # measure, count, of, share
    months: pd.DataFrame  # month (empty if unknown), utterances
    notes: tuple[str, ...]
    private_notes: tuple[str, ...]  # these name files and speakers
    skipped: tuple[tuple[str, str], ...]  # each file that was not heard, and why

    def render(self, console: Console, *, everything: bool = False) -> None:
        """On a screen or two, however large the corpus, unless `everything` is asked for."""
        most = None if everything else MOST_ROWS
        for title, frame in [
            ("Children (ages in months)", _largest(self.children, most)),
            ("Speakers", _largest(self.speakers, most)),
            ("Kept and left out", _largest(self.utterances, most)),
            ("Word classes", self.classes[self.classes["words"] > 0]),
            ("Coverage", self.coverage),
        ]:
            console.print(Text(title, "bold"), _table(frame), "")
        chart = _chart(self.months, console, None if everything else MOST_BARS)
        console.print(Text("Utterances by month of age", "bold"), chart)
        for note in (*self.notes, *self.private_notes):
            console.print(Text(f"Note: {printable(note)}"))
        for place, cause in self.skipped if everything else ():
            console.print(Text(printable(f"{place} {cause}.")))


def corpus_info(paths: Sequence[str | Path], selection: Selection = EVERY_ADULT) -> CorpusInfo:
    speech = read(paths, selection, details=True)
    rows = _utterances(speech)
    fates = [("kept", len(rows)), *speech.dropped]
    words = np.bincount(speech.corpus.classes, minlength=len(WordClass))
    return CorpusInfo(
        children=_children(rows),
        speakers=rows["role"].value_counts().rename("utterances").reset_index(),
        utterances=pd.DataFrame(fates, columns=["fate", "utterances"]),
        classes=pd.DataFrame({"class": CLASS_NAMES, "words": words, "share": words / words.sum()}),
        coverage=_coverage(speech),
        months=_months(rows["age"]),
        notes=speech.notes,
        private_notes=speech.private_notes,
        skipped=speech.skipped,
    )


def export(paths: Sequence[str | Path], selection: Selection = EVERY_ADULT) -> pd.DataFrame:
    """A row for each utterance, in the files' order. `attrs["notes"]` is for the user to see."""
    speech = read(paths, selection, details=True)
    rows, corpus, details = _utterances(speech), speech.corpus, _details(speech)
    analysed = details.with_clitics(corpus)
    table = pd.DataFrame(
        {
            "child": rows["child"],
            "age_months": rows["age"],
            "words": _spelled(corpus.vocabulary, corpus.words, corpus),
            "lemmas": _spelled(analysed.vocabulary, analysed.lemmas, analysed),
            "classes": _spelled(CLASS_NAMES, analysed.classes, analysed),
        }
    )
    table = table.iloc[np.argsort(details.file_order, kind="stable")].reset_index(drop=True)
    table.attrs["notes"] = speech.notes
    return table


def _details(speech: Speech) -> Details:
    assert speech.details is not None, "they were asked for"
    return speech.details


def _spelled(names: Sequence[str], ids: np.ndarray, corpus: Corpus) -> list[str]:
    words = np.array(names, object)[ids].tolist()
    return [" ".join(words[start:end]) for start, end in pairwise(corpus.offsets.tolist())]


def _utterances(speech: Speech) -> pd.DataFrame:
    ages, details = pd.Series(speech.corpus.ages, dtype="Int64"), _details(speech)
    about = np.array([(one.child, one.format) for one in speech.transcripts], object)
    return pd.DataFrame(
        {
            "child": about[speech.transcript_of, 0],
            "format": about[speech.transcript_of, 1],
            "transcript": speech.transcript_of,
            "age": ages.mask(ages == UNKNOWN_AGE),
            "role": np.array(details.roles, object)[details.speakers],
            "words": np.diff(speech.corpus.offsets),
        }
    )


def _children(rows: pd.DataFrame) -> pd.DataFrame:
    names = rows["child"].replace("", UNNAMED)
    by_child = rows.groupby(names.groupby(names.str.casefold()).transform("first"))
    return by_child.agg(
        transcripts=("transcript", "nunique"),
        youngest=("age", "min"),
        oldest=("age", "max"),
        utterances=("words", "size"),
        words=("words", "sum"),
        formats=("format", lambda formats: ", ".join(sorted(formats.unique()))),
    ).reset_index()


def _months(ages: pd.Series) -> pd.DataFrame:
    counts = ages.value_counts(dropna=False).sort_index()
    return counts.rename("utterances").rename_axis("month").reset_index()


def _coverage(speech: Speech) -> pd.DataFrame:
    corpus, gold, animacy = speech.corpus, speech.gold, animacy_table()
    listed = np.array([lemma.lower() in animacy for lemma in corpus.vocabulary])
    nouns = np.isin(corpus.classes, [WordClass.NOUN, WordClass.PRONOUN])
    links = gold.utterances[gold.utterances != NOT_IN_SPEECH] if gold else np.array([])
    roles = "approximate roles" if gold and gold.approximate else "gold roles"
    rows = [
        ("words with a class", np.count_nonzero(corpus.classes), len(corpus.classes)),
        ("nouns and pronouns of known animacy", listed[corpus.lemmas[nouns]].sum(), nouns.sum()),
        ("utterances with an age", (corpus.ages != UNKNOWN_AGE).sum(), len(corpus)),
        (f"utterances with {roles}", len(np.unique(links)), len(corpus)),
    ]
    if gold:
        rows.append(("propositions found in the speech", len(links), len(gold)))
    coverage = pd.DataFrame(rows, columns=["measure", "count", "of"])
    return coverage.assign(share=coverage["count"] / coverage["of"])


def _largest(frame: pd.DataFrame, most: int | None) -> pd.DataFrame:
    """The rows with the most utterances, and one row that sums up the others."""
    if most is None or len(frame) <= most:
        return frame
    kept = frame.index.isin(frame["utterances"].nlargest(most - 1).index)
    rest = frame[~kept]
    how = {"youngest": "min", "oldest": "max"}
    others = {
        name: column.agg(how.get(str(name), "sum")) if is_numeric_dtype(column) else ""
        for name, column in rest.items()
    }
    others[frame.columns[0]] = f"{len(rest):,} more (--all)"
    return pd.concat([frame[kept], pd.DataFrame([others]).astype(frame.dtypes)])


def _cell(value: object) -> Text:
    if isinstance(value, str):
        return Text(printable(value))
    if pd.isna(value):
        return Text("")
    return Text(f"{value:.1%}" if isinstance(value, float) else f"{value:,}")


def _table(frame: pd.DataFrame) -> Table:
    table = Table(box=None, header_style="dim")
    for name, column in frame.items():
        numeric = is_numeric_dtype(column)
        table.add_column(str(name), justify="right" if numeric else "left", overflow="fold")
    for row in frame.itertuples(index=False):
        table.add_row(*map(_cell, row))
    return table


def _chart(months: pd.DataFrame, console: Console, most: int | None) -> Table:
    """A bar for each month or span that has speech, and one line for each run without."""
    known = months.dropna()
    step = 1
    while most and (known["month"] // step).nunique() > most:
        step += 1 if step < 4 else step // 2
    counts = known.groupby(known["month"] // step * step)["utterances"].sum()
    bars: list[tuple[str, int]] = []
    for previous, month in pairwise([*counts.index[:1], *counts.index]):
        if month > previous + step:
            bars.append((_span(previous + step, month - 1), 0))
        bars.append((_span(month, month + step - 1), counts[month]))
    bars += [("unknown", count) for count in months.loc[months["month"].isna(), "utterances"]]

    chart = Table(box=None, show_header=False)
    for justify in ("right", "right", "left"):
        chart.add_column(justify=justify, no_wrap=True)
    block = "#" if console.options.ascii_only else "█"
    scale = max(min(BAR_WIDTH, console.width - 24), 1) / max(count for _, count in bars)
    for label, count in bars:
        bar = Text(block * max(round(count * scale), min(count, 1)), "cyan")
        chart.add_row(label, _cell(count), bar, style=None if count else "dim")
    return chart


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"
