"""A researcher's own table: an age and an utterance a row, and perhaps a child and a speaker."""

from pandas import DataFrame

from ...errors import ChildsimError, suggestion
from .. import ages
from ..corpus import UNKNOWN_AGE, WordClass
from ..languages import language_code
from ..recording import Recording, Token, check_characters, joined, untagged
from ..selection import Selection, folded
from ..speakers import ADULT, TARGET_CHILD, Speaker, check_told_apart, labelled, target_child
from ..tagger import pieces_of
from . import columns
from .plain_text import typed_words

NEEDS = "age_months and utterance"
_CELLS = ("utterance", "child", "speaker", "language", "lemmas", "classes")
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
_CLASSES = {word_class.name.lower(): word_class for word_class in WordClass}


def is_header(names: list[str]) -> bool:
    is_dialogue = len(names) == 2 and columns.for_speakers(names)
    return bool(columns.for_speech(names) and (is_dialogue or _age_headings(names)))


def read(table: DataFrame, file: str, selection: Selection) -> list[Recording]:
    """A transcript is the rows that share a child and a month of age."""
    chosen = columns.choose(table, file)
    values = [
        table[chosen[cell]].tolist() if chosen[cell] else [""] * len(table) for cell in _CELLS
    ]
    recordings: dict[tuple[str, int, str], Recording] = {}
    for line, age, *cells in zip(table.index.tolist(), _ages(table, file), *values, strict=True):
        utterance, child, who, language, lemmas, classes = cells
        key = (folded(child), age, language_code(language))
        if key not in recordings:
            part = f"{child} {age if age >= 0 else ''}".strip()
            recordings[key] = Recording(file, "spreadsheet", child, age, key[2], part)
        check_characters(utterance, file, line)
        speaker = _speaker(who, child)
        if recordings[key].listens(speaker, selection):
            tokens = _tokens(typed_words(utterance), lemmas, classes, f"{file}, line {line}")
            recordings[key].add(line, speaker, tokens)
    if not selection.speakers:
        _check_speakers(list(recordings.values()), f"{file}, column '{chosen['speaker']}'")
    return list(recordings.values())


def _check_speakers(recordings: list[Recording], place: str) -> None:
    """Where the child has no label of its own, any name may be the child's."""
    if all(target_child(recording.speakers) == Speaker() for recording in recordings):
        for recording in recordings:
            check_told_apart(recording.speakers, place)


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
    if unit is None:
        _check_plausible(table[headings[unit]].tolist(), file)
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
            months[cell] = ages.months(cell, unit)
        except ValueError as error:
            raise ChildsimError(f"{file}, line {line}: {error}.") from None
    return [months[cell] for cell in table[heading].tolist()]


def _check_plausible(cells: list[str], file: str) -> None:
    """A bare "age" is in months, unless its numbers look more like years or days."""
    numbers = [number for number in map(ages.number, set(cells)) if number is not None]
    if numbers and not _OLDEST_IN_YEARS < max(numbers) <= ages.OLDEST_CHILD:
        raise ChildsimError(
            f"{file}: an age of {max(numbers):g} may not be in months. "
            "Name the column age_months, age_years or age_days."
        )


def _speaker(who: str, child: str) -> Speaker:
    if not who:
        return ADULT
    if folded(who) == folded(child):
        return Speaker("CHI", TARGET_CHILD, who)
    return labelled(who)


def _tokens(words: list[str], lemmas: str, classes: str, place: str) -> list[Token]:
    """Tags as `corpus export` writes them, where a contraction may take one for each part."""
    names = classes.lower().split()
    if unknown := [name for name in names if name not in _CLASSES]:
        hint = suggestion(unknown[0], _CLASSES)
        raise ChildsimError(f"{place}: '{unknown[0]}' is not a word class.{hint}")
    stems = lemmas.split() or words
    sizes = [len(pieces_of(word)) if len(names) > len(words) else 1 for word in words]
    if not sum(sizes) == len(names) == len(stems):
        return list(map(untagged, words))
    pieces = (Token("", stem, _CLASSES[name]) for stem, name in zip(stems, names, strict=True))
    return [
        joined(word, [next(pieces) for _ in range(size)])
        for word, size in zip(words, sizes, strict=True)
    ]
