"""The %mor tier, in the classic style and in the style of Universal Dependencies."""

import re
from functools import lru_cache

from ..annotation import dependencies
from ..annotation.word_classes import ENGLISH, classed, lists_wh_words, mor_class
from ..corpus import WordClass
from ..recording import WORD_CACHE, Token, joined, untagged

_NOT_SPOKEN = re.compile(
    r"0|(cm|beg|end|bq2?|eq2?|punct|tag)\||(?!L2\|)[^|]*\|(xxx?|yyy?|www)$", re.I
)
_STEM = re.compile(r"[^&=?!.-]*(?:-(?![A-Z0-9]|irr)[^&=?!.-]+)*")
_INFLECTED = re.compile(r"-[A-Z]{2}|&")
_CLITIC_MARK = re.compile("[~$]")
_PAST_PARTICIPLE = re.compile(r"[-&](PASTP|PERF)|^part\|.*[-&](PAST|ZERO)|-Part-Past")
_ARC = re.compile(r"[0-9]+\|([0-9]{1,4})\|(.+)")
_ASKS = re.compile(r"-(Int|Rel)\b(?!.*-[SP]2)")
_DERIVED = re.compile(r"&d(?:v|n|adj)-(?!POSS)")


@lru_cache(WORD_CACHE)
def stands_for_a_word(item: str) -> bool:
    return "|" in item and not _NOT_SPOKEN.match(item.partition("^")[0])


@lru_cache(WORD_CACHE)
def tagged(word: str, item: str, language: str) -> Token:
    """The token for a word and its item, such as `pro:sub|she~aux|be&3S`."""
    readings = [_reading(word, reading, language) for reading in item.split("^")]
    agreed = len({reading.word_class for reading in readings}) == 1
    return readings[0] if agreed else untagged(word)


def parse(mor: list[str], gra: str, language: str) -> dependencies.Parse | None:
    """The dependencies of a %gra tier, if it has a node for each piece of these %mor items."""
    marks = b"".join(map(_english_marks if language in ("", ENGLISH) else _marks, mor))
    arcs = list(map(_arc, gra.split()))
    if len(arcs) == len(marks) - 1 and "|" not in mor[-1]:
        marks = marks[:-1]  # older tiers leave out the full stop
    return dependencies.Parse(marks, arcs) if len(arcs) == len(marks) and -1 not in arcs else None


@lru_cache(WORD_CACHE)
def _arc(item: str) -> int:
    found = _ARC.fullmatch(item)
    return dependencies.arc(int(found[1]), found[2]) if found else -1


@lru_cache(WORD_CACHE)
def _marks(item: str) -> bytes:
    item = item.partition("^")[0]
    pieces = _CLITIC_MARK.split(item)
    marks = [dependencies.PREPOSITION * piece.startswith(("prep", "adp")) for piece in pieces]
    marks[_host(item)] |= dependencies.WORD * stands_for_a_word(item)
    return bytes(marks)


@lru_cache(WORD_CACHE)
def _english_marks(item: str) -> bytes:
    """Where the tier does not label passives, English ones are known by their form."""
    marks = []
    for mark, piece in zip(_marks(item), _CLITIC_MARK.split(item), strict=False):
        stem, is_preposition = _stem(piece.partition("|")[2]), mark & dependencies.PREPOSITION
        is_past = dependencies.PAST_PARTICIPLE * bool(_PAST_PARTICIPLE.search(piece))
        marks.append(mark | is_past | dependencies.lexical_marks(stem, bool(is_preposition)))
    return bytes(marks)


def _host(item: str) -> int:
    return item.partition("~")[0].count("$")


def _reading(word: str, item: str, language: str) -> Token:
    pieces = [_piece(word, piece, language) for piece in _CLITIC_MARK.split(item)]
    return joined(word, pieces, _host(item))


def _piece(word: str, item: str, language: str) -> Token:
    head, _, body = item.partition("|")
    *prefixes, tag = head.split("#")
    if tag == "L2":  # a word of another language
        return untagged(word)
    stems = [_stem(part.rpartition("|")[2]) for part in body.lstrip("+").split("+")]
    joint = next((mark for mark in "+_-" if mark in word), "")
    lemma = "".join(prefixes) + joint.join(stems)
    if _DERIVED.search(body):  # a teacher is not a kind of teaching
        lemma = word.lower().partition("'")[0]
        lemma = lemma.removesuffix("s") if "-PL" in body else lemma
    return classed(word, lemma, _class_of(tag, body, language), language)


def _stem(body: str) -> str:
    return _STEM.findall(body)[0]


def _class_of(tag: str, body: str, language: str) -> WordClass:
    if tag == "part" and not _INFLECTED.search(body):
        return WordClass.OTHER  # a particle of the Universal style, not a participle
    if tag == "adj" and "-PRESP" in body and not _DERIVED.search(body):
        return WordClass.VERB  # older MOR calls many a progressive an adjective
    if tag == "pron" and _ASKS.search(body) and not lists_wh_words(language):
        return WordClass.WH
    if tag == "pron" and "-Gen" in body and language in ("", ENGLISH):
        return WordClass.DETERMINER
    return tag_class(tag, _stem(body), language)


def tag_class(tag: str, stem: str, language: str) -> WordClass:
    if tag == "inf" and language not in ("", ENGLISH) and stem != "to":
        return WordClass.VERB  # an infinitive, where English has the marker "to"
    return mor_class(tag)
