"""Utterance tables exported from childes-db (Sanchez et al. 2019)."""

import re
from collections import defaultdict
from functools import lru_cache

from pandas import DataFrame

from ...errors import ChildsimError
from ..annotation.word_classes import ENGLISH, classed
from ..corpus import WordClass
from ..metadata import ages
from ..metadata.languages import language_code
from ..metadata.selection import Selection
from ..metadata.speakers import Speaker, are_all_grown
from ..recording import WORD_CACHE, Recording, Token, untagged
from ..text.chat_words import bare_word
from . import mor, times

_COLUMNS = ["gloss", "stem", "part_of_speech", "speaker_code", "speaker_role", "speaker_name"]
_ABOUT = ["transcript_id", "target_child_name", "target_child_age", "language"]
_ABOUT += ["corpus_name", "target_child_id"]
_YOUNGEST_IN_DAYS = 45
_UNIVERSAL_TAGS = r"(?:^| )(?:noun|verb|pron|propn)(?: |$)"


def is_header(columns: list[str]) -> bool:
    return {"gloss", "speaker_role", "target_child_age"} <= set(columns)


def read(table: DataFrame, file: str, selection: Selection) -> list[Recording]:
    if "token_order" in table:
        table = _utterances_of_tokens(table, file)
    childless, lengths = _childless(table), _lengths(table)
    table = table.reindex(columns=[*_COLUMNS, *_ABOUT, "utterance_order"], fill_value="")
    universal = bool(table["part_of_speech"].str.contains(_UNIVERSAL_TAGS).any())
    unit = _months_in_unit(list(table["target_child_age"].unique()), file)
    recordings: dict[tuple[str, ...], Recording] = {}
    columns = [table[column].tolist() for column in _COLUMNS + _ABOUT]
    rows = list(zip(table.index.tolist(), *columns, strict=True))
    for position, row in enumerate(_in_order(rows, table["utterance_order"].tolist())):
        line, gloss, stems, tags, code, role, name, *about = row
        if (recording := recordings.get(tuple(about))) is None:
            recording = recordings[tuple(about)] = _recording(about, unit, file, line)
            recording.has_no_child = about[0] in childless
            recording.seconds = lengths.get(about[0], 0.0)
        speaker = _speaker(code, role, name)
        if recording.listens(speaker, selection):
            tokens = _tokens(gloss, stems, tags, recording.language, universal)
            recording.add(rows[position][0], speaker, tokens)
    return list(recordings.values())


def _utterances_of_tokens(table: DataFrame, file: str) -> DataFrame:
    """`get_tokens` gives a word a row."""
    if "utterance_id" not in table:
        raise ChildsimError(f"{file} has a word a row, and needs the column utterance_id.")
    needed = [
        "transcript_id",
        "utterance_id",
        "token_order",
        "gloss",
        "replacement",
        "stem",
        "part_of_speech",
    ]
    rows = table.reindex(columns=needed, fill_value="").itertuples(name=None)
    utterances = defaultdict(list)
    for line, transcript, utterance, order, gloss, replacement, stem, tag in rows:
        if (place := ages.number(order)) is None:
            raise ChildsimError(f"{file}, line {line}: the token_order '{order}' is not a number.")
        words = list(filter(None, map(bare_word, (_known(replacement) or gloss).split())))
        is_tagged = len(words) == len(stem.split()) == len(_known(tag).split()) == 1
        analysed = [(word, stem, tag) if is_tagged else (word, word, "?") for word in words]
        utterances[transcript, utterance].append((place, line, analysed))
    if 2 * sum(max(row[0] for row in own) > len(own) for own in utterances.values()) > len(
        utterances
    ):
        raise ChildsimError(f"{file} holds only some words of its utterances. Export token = '*'.")
    whole = table.loc[[own[0][1] for own in utterances.values()]].copy()
    spoken = [[word for *_, words in sorted(own) for word in words] for own in utterances.values()]
    for place, column in enumerate(("gloss", "stem", "part_of_speech")):
        whole[column] = [" ".join([word[place] for word in words]) for words in spoken]
    return (
        whole if "utterance_order" in whole else whole.assign(utterance_order=whole["utterance_id"])
    )


def _childless(table: DataFrame) -> set[str]:
    """The transcripts that have no target child, and in which only adults speak."""
    if not {"target_child_id", "transcript_id"} <= set(table):
        return set()
    about = table.filter(["target_child_id", "target_child_name", "target_child_age"])
    has_child = table.loc[~about.isin(["", "NA"]).all(axis=1), "transcript_id"]
    others = table[~table["transcript_id"].isin(has_child)]
    return {
        str(transcript)
        for transcript, roles in others.groupby("transcript_id")["speaker_role"]
        if are_all_grown(_speaker("", role, "") for role in roles.unique())
    }


def _lengths(table: DataFrame) -> dict[str, float]:
    if not {"transcript_id", "media_start", "media_end"} <= set(table):
        return {}
    timed = table.loc[~table["media_end"].isin(["", "NA"])].groupby("transcript_id")
    return {
        str(transcript): times.seconds(
            zip(rows["media_start"].tolist(), rows["media_end"].tolist(), strict=True)
        )
        for transcript, rows in timed
    }


def _in_order(rows: list[tuple], orders: list[str]) -> list[tuple]:
    """A database returns rows in any order; `utterance_order` restores the conversation."""
    transcript = len(_COLUMNS) + 1
    ids = {row[transcript]: ages.number(row[transcript]) or 0 for row in rows}
    keys = [
        (ids[row[transcript]], row[transcript], int(order) if order[:9].isdecimal() else 0)
        for row, order in zip(rows, (order[:9] for order in orders), strict=True)
    ]
    return [rows[place] for place in sorted(range(len(rows)), key=keys.__getitem__)]


def _months_in_unit(stated: list[str], file: str) -> float:
    """Early exports give days and later ones months, under the same heading."""
    numbers = [number for number in map(ages.number, stated) if number is not None]
    if not numbers:
        return 1.0
    if max(numbers) > ages.OLDEST_CHILD and min(numbers) < _YOUNGEST_IN_DAYS:
        raise ChildsimError(
            f"{file} has ages of {min(numbers):g} and {max(numbers):g}: it seems to mix months "
            "and days. Keep exports from different versions of childes-db in different files."
        )
    # Days were counted at 30.4375 a month, so even an infant's age shows sixteenths.
    in_sixteenths = all(n * 16 % 1 == 0 for n in numbers) and any(n * 2 % 1 for n in numbers)
    in_days = max(numbers) > ages.OLDEST_CHILD or (in_sixteenths and min(numbers) > 60)
    return 1 / ages.DAYS_IN_MONTH if in_days else 1.0


def _recording(about: list[str], unit: float, file: str, line: int) -> Recording:
    transcript, child, age, language, corpus, identity = about
    try:
        months = ages.childs_months(age, unit)
    except ValueError as error:
        raise ChildsimError(f"{file}, line {line}: {error}.") from None
    spoken, facts = language_code(language), {"corpus": _known(corpus), "id": _known(identity)}
    return Recording(
        file, "childes-db", _known(child), months, spoken, transcript, child_facts=facts
    )


def _known(cell: str) -> str:
    return "" if cell == "NA" else cell


@lru_cache(WORD_CACHE)
def _speaker(code: str, role: str, name: str) -> Speaker:
    return Speaker(_known(code).upper(), _known(role), _known(name))


def _tokens(gloss: str, stems: str, tags: str, language: str, universal: bool) -> list[Token]:
    if gloss == stems == tags == "NA":
        return []  # as R writes a row without words
    words = list(filter(None, map(bare_word, gloss.split())))
    lemmas, classes = stems.split(), _known(tags).split()
    if not len(words) == len(lemmas) == len(classes) or _is_shifted(words, lemmas):
        return list(map(untagged, words))
    return [
        _token(word, lemma, tag, language, universal)
        for word, lemma, tag in zip(words, lemmas, classes, strict=True)
    ]


def _is_shifted(words: list[str], stems: list[str]) -> bool:
    """An extra word and a missing one can leave the counts equal and the pairs wrong."""
    strays = [
        place
        for place, (word, stem) in enumerate(zip(words, stems, strict=True))
        if word[0] != stem[0] and stem != "be" and stem.lower() not in word.lower()
    ]
    return any(stems[place] in words[max(place - 1, 0) : place + 2] for place in strays)


@lru_cache(WORD_CACHE)
def _token(word: str, stem: str, tag: str, language: str, universal: bool) -> Token:
    particle = universal and tag == "part"
    word_class = WordClass.OTHER if particle else mor.tag_class(tag, stem, language)
    if language not in ("", ENGLISH):
        return classed(word, stem, word_class, language)
    doer = re.fullmatch(r"(\w+[eo]r)s?", word.lower())
    if word_class == WordClass.NOUN and doer and len(stem) < len(doer[1]):
        stem = doer[1]  # the stem column gives "teach" for "teacher"
    if (prefix := word.find(stem)) > 1 and word[:prefix].isalpha():
        stem = word[:prefix] + stem  # and "tie" for "untie"
    return classed(word, stem, word_class, language)
