"""The %mor tier, in the classic style and in the style of Universal Dependencies."""

import re
from functools import lru_cache

from .corpus import WordClass
from .recording import WORD_CACHE, Token, joined, untagged
from .word_classes import ENGLISH, classed, mor_class

_NOT_SPOKEN = re.compile(r"0|(cm|beg|end|bq2?|eq2?|punct|tag)\||[^|]*\|(xxx?|yyy?|www)$", re.I)
_STEM = re.compile(r"[^&=?!.-]*(?:-(?![A-Z0-9]|irr)[^&=?!.-]+)*")
_INFLECTED = re.compile(r"[-&][A-Z]{3}")
_DERIVED = re.compile(r"&d(?:v|n|adj)-(?!POSS)")


@lru_cache(WORD_CACHE)
def stands_for_a_word(item: str) -> bool:
    return "|" in item and not _NOT_SPOKEN.match(item)


@lru_cache(WORD_CACHE)
def tagged(word: str, item: str, language: str) -> Token:
    """The token for a word and its item, such as `pro:sub|she~aux|be&3S`."""
    readings = [_reading(word, reading, language) for reading in item.split("^")]
    agreed = len({reading.word_class for reading in readings}) == 1
    return readings[0] if agreed else untagged(word)


def _reading(word: str, item: str, language: str) -> Token:
    pieces = [_piece(word, piece, language) for piece in re.split("[~$]", item)]
    return joined(word, pieces, host=item.partition("~")[0].count("$"))


def _piece(word: str, item: str, language: str) -> Token:
    head, _, body = item.partition("|")
    *prefixes, tag = head.split("#")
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
    if tag == "pron" and re.search(r"-(Int|Rel)\b", body):
        return WordClass.WH
    if tag == "pron" and "-Gen" in body and language in ("", ENGLISH):
        return WordClass.DETERMINER
    return tag_class(tag, _stem(body), language)


def tag_class(tag: str, stem: str, language: str) -> WordClass:
    if tag == "inf" and language not in ("", ENGLISH) and stem != "to":
        return WordClass.VERB  # an infinitive, where English has the marker "to"
    return mor_class(tag)
