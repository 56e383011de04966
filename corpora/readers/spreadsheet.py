"""A researcher's own table: an age and an utterance a row, and perhaps a child and a speaker."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from pandas import DataFrame, Series

from ...errors import ChildsimError, suggestion
from ..annotation.tagger import pieces_of
from ..corpus import UNKNOWN_AGE, WordClass
from ..metadata import ages
from ..metadata.languages import language_code
from ..metadata.selection import Selection, folded
from ..metadata.speakers import ADULT, TARGET_CHILD, UNIDENTIFIED, Speaker, labelled
from ..recording import Recording, Token, joined, untagged
from ..text.dialogue import Line
from . import columns, plain_text, times

NEEDS = "age_months and utterance"
_MONTHS_IN_UNIT = {
    unit: months
    for units, months in [
        ("months month mos mo mths m", 1.0),
        ("days day d", 1 / ages.DAYS_IN_MONTH),
        ("weeks week wks", 7 / ages.DAYS_IN_MONTH),
        ("years year yrs yr y", 12.0),
    ]
    for unit in units.split()
}
_BARE_UNITS = ("months", "month", "years")
_OLDEST_IN_YEARS = 6
_THOUSANDS = re.compile(r"[1-9][.,]\d{3}")
_FEW_THOUSANDS = re.compile(r"[12],\d{3}")
_PAIR = re.compile(r"(\d{1,3}) ?[;:] ?\d{1,2}")
_YEARS_DOT_MONTHS = re.compile(r"\d+[.,](0[1-9]|1[01])")
_MONTHS_AS_DECIMALS = {"", *map(str, range(12)), *(f"{month:02}" for month in range(12))}
_DITTO = ("", '"', "''", "〃")
_CLASSES = {word_class.name.lower(): word_class for word_class in WordClass}


class _Row(NamedTuple):
    utterance: str
    child: str
    speaker: str
    language: str
    lemmas: str
    classes: str
    addressee: str
    onset: str
    offset: str
    recording: str


def is_header(names: list[str]) -> bool:
    return bool(columns.for_speech(names) and (columns.for_speakers(names) or _age_headings(names)))


def read(table: DataFrame, file: str, selection: Selection) -> list[Recording]:
    """A transcript is the rows that share a child and a month of age."""
    chosen = columns.choose(table, file)
    values = [
        table[chosen[cell]].tolist() if chosen[cell] else [""] * len(table) for cell in _Row._fields
    ]
    rows = _filled_down(map(_Row, *values), has_speakers=bool(chosen["speaker"]))
    recordings: dict[tuple[str, int, str], Recording] = {}
    timed: dict[tuple, list[tuple[str, str]]] = defaultdict(list)
    months = _ages(table if chosen["classes"] else _ages_filled_down(table, chosen["child"]), file)
    for line, age, (row, speaker) in zip(table.index.tolist(), months, rows, strict=True):
        key = (folded(row.child), age, language_code(row.language))
        if key not in recordings:
            part = f"{row.child} {age if age >= 0 else ''}".strip()
            recordings[key] = Recording(file, "spreadsheet", row.child, age, key[2], part)
        recording = recordings[key]
        if row.onset:
            timed[key, row.recording].append((row.onset, row.offset))
        tagged = partial(_tokens, row.lemmas, row.classes, f"{file}, line {line}")
        plain_text.hear(
            recording, Line(line, speaker, row.utterance), selection, row.addressee, tagged
        )
    for (key, _), spans in timed.items():
        recordings[key].seconds += times.seconds(spans)
    return list(recordings.values())


def _filled_down(rows: Iterable[_Row], has_speakers: bool) -> Iterator[tuple[_Row, Speaker]]:
    """People type the child and the speaker only when they change, or merge their cells."""
    child = who = ""
    for row in rows:
        if row.child and folded(row.child) != folded(child):
            child, who = row.child, ""
        who = who if row.speaker in _DITTO else row.speaker
        speaker = _speaker(who, child) if has_speakers else ADULT
        yield row if row.child else row._replace(child=child), speaker


def _ages_filled_down(table: DataFrame, child: str) -> DataFrame:
    """Within one child's rows, and unless the table repeats ages: then a blank one is unknown."""
    headings = list(_age_headings(list(table)).values())
    is_blank = table[headings].isin(_DITTO).all(axis=1)
    if not headings or not is_blank.any():
        return table
    names = table[child].map(folded) if child else Series("", table.index)
    names = names.where(names != "").ffill().fillna("")
    runs = (names != names.shift()).cumsum()
    repeats = (table[headings] == table[headings].groupby(runs).shift()).all(axis=1)
    if 2 * (repeats & ~is_blank).sum() >= (~is_blank).sum():
        return table
    return table.assign(**table[headings].mask(is_blank).groupby(runs).ffill().fillna(""))


def _age_headings(names: list[str]) -> dict[float | None, str]:
    """The columns of the child's age, by the months in their unit: None if they name no unit."""
    found: dict[float | None, str] = {}
    for column in sorted(names, key=lambda column: "age" in column):
        words = column.replace("agemonths", "age_months").split("_")
        rest = [word for word in words if word not in ("age", "child", "s", "target", "in", "of")]
        if "age" in words and rest in ([], ["years", "months"], ["years", "months", "days"]):
            found[None] = column
        elif (unit := "_".join(rest)) in (_MONTHS_IN_UNIT if "age" in words else _BARE_UNITS):
            found[_MONTHS_IN_UNIT[unit]] = column
    if 1.0 in found and "age" not in found[1.0] and any("age" in name for name in found.values()):
        del found[1.0]  # beside an age, a bare "month" is that of the calendar
    return found


def _ages(table: DataFrame, file: str) -> list[int]:
    headings = _age_headings(list(table))
    if not headings:
        return [UNKNOWN_AGE] * len(table)
    unit = 1.0 if 1.0 in headings else min(headings, key=lambda unit: unit or 2)
    _check_unambiguous(table[headings[unit]].drop_duplicates(), unit, file)
    months = _column_of_ages(table, headings[unit], unit or 1.0, file)
    if unit == 1.0 and 12.0 in headings and max(months, default=0) < 12:
        years = _column_of_ages(table, headings[12.0], 12.0, file)
        if all(year % 12 == 0 for year in years if year > 0):
            return [
                max(year, month, year + month) for year, month in zip(years, months, strict=True)
            ]
    return months


def _column_of_ages(table: DataFrame, heading: str, unit: float, file: str) -> list[int]:
    months = {}
    for line, cell in table[heading].drop_duplicates().items():
        try:
            months[cell] = ages.childs_months(cell, unit)
        except ValueError as error:
            raise ChildsimError(f"{file}, line {line}: {error}.") from None
    return [months[cell] for cell in table[heading].tolist()]


def _check_unambiguous(cells: Series, unit: float | None, file: str) -> None:
    decimals = [cell.replace(",", ".").partition(".")[2] for cell in cells if ages.number(cell)]
    counts_months = all(part in _MONTHS_AS_DECIMALS for part in decimals)
    for line, cell in cells.items():
        number = ages.number(cell)
        if (
            unit is None
            and number is not None
            and not _OLDEST_IN_YEARS < number < ages.OLDEST_CHILD
        ):
            doubt = "may not be in months. Name the column age_months, age_years or age_days"
        elif unit != 12.0 and (_THOUSANDS if unit and unit < 1 else _FEW_THOUSANDS).fullmatch(cell):
            doubt = "may hold a mark for thousands or for decimals. Write it without one"
        elif unit != 12.0 and (pair := _PAIR.fullmatch(cell)) and int(pair[1]) > _OLDEST_IN_YEARS:
            doubt = "may be months;days or years;months. Give a number, or years;months.days"
        elif unit == 12.0 and counts_months and _YEARS_DOT_MONTHS.fullmatch(cell):
            doubt = "may be years.months or a decimal. Write years;months, or give age_months"
        else:
            continue
        raise ChildsimError(f"{file}, line {line}: the age '{cell}' {doubt}.")


def _speaker(who: str, child: str) -> Speaker:
    if who and folded(who) == folded(child):
        return Speaker("CHI", TARGET_CHILD, who)
    return UNIDENTIFIED if who.lower() in ages.MISSING else labelled(who)


def _tokens(lemmas: str, classes: str, place: str, words: list[str]) -> Iterator[Token]:
    """Tags as `corpus export` writes them, where a contraction may take one for each part."""
    names = classes.lower().split()
    if unknown := [name for name in names if name not in _CLASSES]:
        hint = suggestion(unknown[0], _CLASSES)
        raise ChildsimError(f"{place}: '{unknown[0]}' is not a word class.{hint}")
    stems = lemmas.split() or words
    sizes = [len(pieces_of(word)) if len(names) > len(words) else 1 for word in words]
    if not sum(sizes) == len(names) == len(stems):
        return map(untagged, words)
    pieces = (Token("", stem, _CLASSES[name]) for stem, name in zip(stems, names, strict=True))
    return (
        joined(word, [next(pieces) for _ in range(size)])
        for word, size in zip(words, sizes, strict=True)
    )
