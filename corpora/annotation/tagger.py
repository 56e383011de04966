"""Word classes and lemmas for untagged English, from HanTa (Wartena 2019)."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from ..corpus import WordClass
from ..recording import IN_FULL, WORD_CACHE, Token, joined
from .word_classes import CLAWS, ENGLISH, classed

_CLITIC = re.compile(r"(?<=\w)(n't|'(?:s|re|ll|d|m|ve))$", re.I)
_LONGEST_WORD = 30
_BEAM = 5
_SUBJECTS = frozenset(["i", "you", "ya", "we", "he", "she", "they"])
_NOMINAL = ("NN", "NP", "AJ", "PNI", "CRD", "ORD", "DT0", "AT0", "DPS")


@cache
def _hanta() -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    # A full path: given a bare name, HanTa would unpickle a file in the working folder.
    return HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))


def could_be_english(words: Sequence[str]) -> bool:
    """False only on good evidence: few of the longer words are in the tagger's dictionary."""
    longer = [word for word in words if len(word) > 2 and word.isalpha()]
    known = sum(word in _hanta().cache for word in longer)
    is_latin = 2 * sum(word[0] < "\u0250" for word in words) > len(words)
    return is_latin and (len(longer) < 5 or known > 0.5 * len(longer))


@lru_cache(WORD_CACHE)
def tag(words: tuple[str, ...]) -> tuple[Token, ...]:
    split = [pieces_of(word) for word in words]
    pieces = [piece for word in split for piece in word]
    tags = claws_tags([*pieces, "."])
    tokens = iter([_token(pieces, tags, place) for place in range(len(pieces))])
    return tuple(
        next(tokens) if parts == [word] else joined(word, [next(tokens) for _ in parts])
        for word, parts in zip(words, split, strict=True)
    )


def claws_tags(words: Sequence[str]) -> list[str]:
    """The likeliest tags under HanTa's trigram model.

    Its own decoder tries every tag for every word. Trying only the word's own is much quicker.
    """
    model = _hanta()
    transitions, (start, end) = model.LP_trans_word, _ends()
    paths: dict[tuple[int, int], tuple[float, tuple[int, ...]]] = {start: (0.0, ())}
    for place, word in enumerate(words):
        best = paths.items()
        if len(paths) > _BEAM:
            least = sorted([score for score, _ in paths.values()])[-_BEAM - 1] - 1
            best = {state: path for state, path in best if path[0] >= least}.items()
        paths = {}
        emissions = _emissions(word, place > 0)
        for state, (score, tags) in best:
            following = transitions[state]
            for tag, emission in emissions:
                total, reached = score + following[tag] + emission, (state[1], tag)
                if reached not in paths or total > paths[reached][0]:
                    paths[reached] = total, (*tags, tag)
    last = max(paths, key=lambda state: paths[state][0] + transitions[state][end])
    return [model.int2tag[tag] for tag in paths[last][1]]


@cache
def _ends() -> tuple[tuple[int, int], int]:
    from HanTa.HanoverTagger import EMPTY, END, START

    return (EMPTY, START), END


@lru_cache(WORD_CACHE)
def _emissions(word: str, case_counts: bool) -> list[tuple[int, float]]:
    """Of a compound, the last part decides. Of a word like no other, any tag may be right."""
    model, (start, end) = _hanta(), _ends()
    head = re.split("[+_]", word)[-1][-_LONGEST_WORD:]
    found = dict(model._tag_word(head, casesensitive=case_counts, conditional=True))
    tags = [tag for tag in model.LP_trans_word[start] if tag != end]
    return [(tag, found[tag]) for tag in tags if tag in found] or [(tag, 0.0) for tag in tags]


@lru_cache(WORD_CACHE)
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
    return _classed(piece, claws, tagged)


@lru_cache(WORD_CACHE)
def _classed(piece: str, claws: str, tagged: WordClass) -> Token:
    return classed(piece, _lemma(piece, claws), tagged, ENGLISH)


def _helps_a_verb(claws: str, following: list[str], next_word: str) -> bool:
    """CLAWS gives "do" and "have" the same tags as auxiliaries and as main verbs."""
    if following[0] == "XX0" or next_word in _SUBJECTS:
        return True
    helped = (
        ("VVN", "VVD", "VBN", "VDN", "VHN") if claws[1] == "H" else ("VVI", "VVB", "VHI", "VDI")
    )
    return "TO0" not in following[:2] and any(later in helped for later in following[:3])


def _lemma(piece: str, claws: str) -> str:
    if claws == "NP0" or piece == "I" or len(piece) > _LONGEST_WORD:
        return piece
    if claws == "PNP":
        return "us" if piece == "'s" else piece.lower()  # as MOR has it: "me" is not "I"
    return _hanta().analyze(piece, claws)[0].lower()
