"""Word classes and lemmas for untagged English, from HanTa (Wartena 2019)."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from .corpus import WordClass
from .recording import IN_FULL, WORD_CACHE, Token, joined
from .word_classes import CLAWS, ENGLISH, classed

_CLITIC = re.compile(r"(?<=\w)(n't|'(?:s|re|ll|d|m|ve))$", re.I)
_LONGEST_WORD = 30
_SUBJECTS = frozenset(["i", "you", "ya", "we", "he", "she", "they"])
_NOMINAL = ("NN", "NP", "AJ", "PNI", "CRD", "ORD", "DT0", "AT0", "DPS")


@cache
def _hanta() -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    # A full path: given a bare name, HanTa would unpickle a file in the working folder.
    return HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))


def looks_english(words: Sequence[str]) -> bool:
    """False only on good evidence: few of the longer words are in the tagger's dictionary."""
    longer = [word.lower() for word in words if len(word) > 2 and word.isalpha()]
    known = sum(word in _hanta().cache for word in longer)
    commonest = sum(word in ("the", "you", "and", "that", "what") for word in longer)
    return len(longer) < 5 or known > 0.5 * len(longer) or commonest > 0.05 * len(longer)


@lru_cache(WORD_CACHE)
def tag(words: tuple[str, ...]) -> tuple[Token, ...]:
    split = [pieces_of(word) for word in words]
    pieces = [piece for word in split for piece in word]
    heads = [re.split("[+_]", piece)[-1][-_LONGEST_WORD:] for piece in pieces]
    tags = _hanta().tag_sent([*heads, "."], taglevel=0)
    tokens = (_token(pieces, tags, place) for place in range(len(pieces)))
    return tuple(
        joined(word, [next(tokens) for _ in parts])
        for word, parts in zip(words, split, strict=True)
    )


def pieces_of(word: str) -> list[str]:
    if word.lower() in IN_FULL:
        return IN_FULL[word.lower()].split()
    return list(filter(None, _CLITIC.split(word)))


def _token(pieces: list[str], tags: list[str], place: int) -> Token:
    piece, claws = pieces[place], tags[place]
    following = tags[place + 1 : place + 5]
    tagged = CLAWS.get(claws, WordClass.OTHER)
    if (claws == "DT0" or piece == "one") and not following[0].startswith(_NOMINAL):
        tagged = WordClass.PRONOUN
    elif claws == "DTQ" and following[0].startswith("NN"):
        tagged = WordClass.DETERMINER
    elif claws[:2] in ("VD", "VH") and tagged == WordClass.AUXILIARY:
        next_word = "".join(pieces[place + 1 : place + 2]).lower()
        if piece[0] != "'" and not _helps_a_verb(claws, following, next_word):
            tagged = WordClass.VERB
    return classed(piece, _lemma(piece, claws), tagged, ENGLISH)


def _helps_a_verb(claws: str, following: list[str], next_word: str) -> bool:
    """CLAWS gives "do" and "have" the same tags as auxiliaries and as main verbs."""
    if following[0] == "XX0" or next_word in _SUBJECTS:
        return True
    helped = (
        ("VVN", "VVD", "VBN", "VDN", "VHN") if claws[1] == "H" else ("VVI", "VVB", "VHI", "VDI")
    )
    return "TO0" not in following[:2] and any(later in helped for later in following[:3])


@lru_cache(WORD_CACHE)
def _lemma(piece: str, claws: str) -> str:
    if claws == "NP0" or piece == "I" or len(piece) > _LONGEST_WORD:
        return piece
    if claws == "PNP":
        return "us" if piece == "'s" else piece.lower()  # as MOR has it: "me" is not "I"
    return _hanta().analyze(piece, claws)[0].lower()
