"""CoNLL-U treebanks, with their dependencies."""

import re
from collections.abc import Iterator, Sequence

from conllu import TokenList, parse_token_and_metadata
from conllu.exceptions import ParseException

from ...errors import ChildsimError
from ..access.files import column_name
from ..annotation import dependencies
from ..annotation.word_classes import classed, mor_class
from ..corpus import WordClass
from ..metadata import ages
from ..metadata.languages import language_code
from ..metadata.selection import Selection, folded
from ..metadata.speakers import ADULT, TARGET_CHILD, UNIDENTIFIED, Speaker, labelled
from ..recording import MAX_WORDS, Recording, Token
from ..text.chat_words import bare_word
from . import columns

FORMAT = "CoNLL-U"
_COLUMNS = 10
_CHILD = ("child_name", "target_child_name", "target_child", "child")
_AGE = ("child_age", "target_child_age", "speaker_age", "age_months")
_LANGUAGE = ("language", "lang")
_MOR_ITEM = re.compile(r"[^\t]*\t[\w:;]+\|\w")
_KEY = re.compile(r"(?:^ *#|[\t|](?=[^\t\n]*$)) *([\w. -]{1,40})=", re.M)
_KEY_OF_THE_CHILD = re.compile(r"^ *#([\w. -]{1,40})= *(?:CHI|Target_Child) *$", re.M)


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    """A transcript is the sentences that share a child and an exact age."""
    recordings: dict[tuple[str, str], Recording] = {}
    keys = _speaker_keys(text)
    of_document: dict[str, str] = {}
    for line, block in _blocks(text, file):
        try:
            sentence = parse_token_and_metadata(block)
            about = _about(sentence)
            if any(key.startswith("newdoc") for key in about):
                of_document = {
                    key: about[key] for key in (*_CHILD, *_AGE, *_LANGUAGE) if key in about
                }
            child, age, language = (
                next(filter(None, map((of_document | about).get, names)), "")
                for names in (_CHILD, _AGE, _LANGUAGE)
            )
            if (child, age) not in recordings:
                recordings[child, age] = Recording(
                    file,
                    FORMAT,
                    child,
                    ages.childs_months(age),
                    language_code(language),
                    age,
                    is_sample=True,
                )
        except (ParseException, ValueError) as error:
            raise ChildsimError(f"{file}, line {line}: {str(error).rstrip('.')}.") from None
        recording = recordings[child, age]
        speaker = _speaker([about[key] for key in keys if about.get(key)], child) if keys else ADULT
        if sentence and recording.listens(speaker, selection):
            _add(recording, line, speaker, sentence)
    return list(recordings.values())


def _about(sentence: TokenList) -> dict[str, str]:
    """Its comments, and the last column of its first word, where some treebanks put the speaker."""
    first = (sentence[0].get("misc") or {}) if sentence else {}
    return {column_name(key): value or "" for key, value in (first | sentence.metadata).items()}


def _speaker_keys(text: str) -> list[str]:
    """The keys that say who speaks, by their names or because they hold the child's code."""
    keys = sorted(set(map(column_name, set(_KEY.findall(text)))))
    coded = sorted(set(map(column_name, set(_KEY_OF_THE_CHILD.findall(text)))))
    others = [
        key
        for key in coded
        if key not in _CHILD and not columns.ADDRESSEE.search(key) and not columns.for_speech([key])
    ]
    return columns.for_speakers(keys) + others


def _speaker(labels: list[str], child: str) -> Speaker:
    """Of several labels, such as a role and a name, the first that tells child from adult."""
    if child and folded(child) in map(folded, labels):
        return Speaker("CHI", TARGET_CHILD, child)
    speakers = sorted(map(labelled, labels), key=lambda speaker: speaker.is_of_unknown_age)
    return speakers[0] if speakers else UNIDENTIFIED


def _blocks(text: str, file: str) -> Iterator[tuple[int, str]]:
    block: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if line := line.strip():
            if line[0] != "#" and line.count("\t") != _COLUMNS - 1:
                raise ChildsimError(f"{file}, line {number}: a word needs ten columns with tabs.")
            if line[0] != "#" and _MOR_ITEM.match(line):
                raise ChildsimError(
                    f"{file}, line {number}: the second column holds a %mor item, where CoNLL-U "
                    "has the word. Put the word there, and its lemma in the third."
                )
            block.append(line)
            if len(block) > 2 * MAX_WORDS:  # room for comments and ranges
                raise ChildsimError(
                    f"{file}, line {number}: a sentence is over the limit of {MAX_WORDS:,} words."
                )
        elif block:
            yield number - len(block), "\n".join(block)
            block = []


def _token(row: dict, language: str) -> Token:
    word = "" if row["upos"] == "PUNCT" else bare_word(row["form"])
    lemma = "" if row["lemma"] == "_" else "_".join(row["lemma"].split())
    features = row["feats"] or {}
    tagged = mor_class("CCONJ" if row["upos"] == "CONJ" else row["upos"])  # as UD 1 wrote it
    if row["upos"] == "PART" or row["deprel"] == "compound:prt":
        tagged = WordClass.OTHER
    elif tagged == WordClass.PRONOUN and row["deprel"] in ("nmod:poss", "det", "det:poss"):
        tagged = WordClass.DETERMINER
    elif tagged == WordClass.PRONOUN and features.get("PronType") in ("Int", "Rel"):
        tagged = WordClass.WH
    return classed(word, lemma, tagged, language)


def _add(recording: Recording, line: int, speaker: Speaker, sentence: TokenList) -> None:
    """Without ranges and empty nodes, whose ids are not whole numbers."""
    rows = [row for row in sentence if isinstance(row["id"], int)]
    places = {row["id"]: place for place, row in enumerate(rows, 1)}
    retraced = _retraced(rows)
    tokens, marks = [], []
    for row in rows:
        token = _token(row, recording.language)
        is_spoken = bool(token.word) and row["id"] not in retraced
        tokens += [token] * is_spoken
        marks.append(dependencies.WORD * is_spoken | _marks(row))
    arcs = [dependencies.arc(places.get(row["head"], 0), row["deprel"] or "_") for row in rows]
    recording.add(line, speaker, tokens, dependencies.Parse(bytes(marks), arcs))


def _marks(row: dict) -> int:
    features = row["feats"] or {}
    is_past = row["xpos"] == "VBN" or (
        features.get("VerbForm") == "Part" and features.get("Tense") == "Past"
    )
    return dependencies.PAST_PARTICIPLE * is_past | dependencies.lexical_marks(
        row["lemma"], row["upos"] == "ADP"
    )


def _retraced(rows: Sequence[dict]) -> set[int]:
    found = {row["id"] for row in rows if row["deprel"] == "reparandum"}
    while found and (below := {row["id"] for row in rows if row["head"] in found} - found):
        found |= below
    return found
