"""What a corpus holds: the tables behind `corpus info` and `corpus export`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..corpora.corpus import UNKNOWN_AGE, Corpus, WordClass
from ..corpora.gold import NOT_IN_SPEECH
from ..corpora.loading import EVERY_ADULT, read
from ..corpora.selection import Selection
from ..corpora.speech import Details, Speech
from ..environment.annotation.animacy import animacy_table

UNNAMED = "(unnamed)"
CLASS_NAMES = [word_class.name.lower() for word_class in WordClass]
BAR_WIDTH = 50


@dataclass(frozen=True)
class CorpusInfo:
    children: pd.DataFrame  # child, transcripts, youngest, oldest, utterances, words, formats
    speakers: pd.DataFrame  # role, utterances
    utterances: pd.DataFrame  # fate ("kept", or why not), utterances
    classes: pd.DataFrame  # class, words, share
    coverage: pd.DataFrame  # measure, count, of, share
    months: pd.DataFrame  # month (empty if unknown), utterances
    notes: tuple[str, ...]

    def render(self, console: Console) -> None:
        for title, frame in [
            ("Children (ages in months)", self.children),
            ("Speakers", self.speakers),
            ("Kept and left out", self.utterances),
            ("Word classes", self.classes),
            ("Coverage", self.coverage),
        ]:
            console.print(Text(title, "bold"), _table(frame), "")
        console.print(Text("Utterances by month of age", "bold"), _chart(self.months, console))
        for note in self.notes:
            console.print(Text(f"Note: {_printable(note)}"))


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


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def _cell(value: object) -> Text:
    if isinstance(value, str):
        return Text(_printable(value))
    if pd.isna(value):
        return Text("")
    return Text(f"{value:.1%}" if isinstance(value, float) else f"{value:,}")


def _table(frame: pd.DataFrame) -> Table:
    table = Table(box=None, header_style="dim")
    for name, column in frame.items():
        numeric = pd.api.types.is_numeric_dtype(column)
        table.add_column(str(name), justify="right" if numeric else "left", overflow="fold")
    for row in frame.itertuples(index=False):
        table.add_row(*map(_cell, row))
    return table


def _chart(months: pd.DataFrame, console: Console) -> Table:
    """A bar for each month that has speech, and one line for each run of months without."""
    chart = Table(box=None, show_header=False)
    for justify in ("right", "right", "left"):
        chart.add_column(justify=justify, no_wrap=True)
    block = "#" if console.options.ascii_only else "█"
    scale = max(min(BAR_WIDTH, console.width - 24), 1) / months["utterances"].max()
    previous = None
    for month, count in months.itertuples(index=False):
        known = not pd.isna(month)
        if known and previous is not None and month > previous + 1:
            gap = f"{previous + 1}-{month - 1}" if month > previous + 2 else str(month - 1)
            chart.add_row(gap, "0", style="dim")
        bar = Text(block * max(round(count * scale), 1), "cyan")
        chart.add_row(str(month) if known else "unknown", _cell(count), bar)
        previous = month
    return chart
