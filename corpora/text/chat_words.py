"""The words that a CHAT main line says were spoken (MacWhinney 2000, The CHAT manual)."""

import re
import unicodedata
from functools import lru_cache

WORD_CACHE = 1 << 17
UNINTELLIGIBLE = frozenset({"xxx", "yyy", "www", "xx", "yy"})

_BULLET = re.compile("\x15[^\x15]*\x15|[•·]\\d+_\\d+[•·]")
_ITEM = re.compile(r"\[[^\[\]]*\]|\+[<>]|[<>]|[^\s<>\[\]]+")
_RETRACING = re.compile(r"\[(/{1,3}|/[-?])\]")
_PAUSE = re.compile(r"\([\d.:]*\)")
_OVERLAP = re.compile(r"[⌈⌉⌊⌋]\d?")
_NOT_A_WORD = re.compile(r"[&+#*]|0(?![\d.,]\d|\d)|\([\d.:]*\)|-\W")
_INSIDE_A_WORD = re.compile(r"↫[^↫]*↫|[@$].*|[ˈˌːἩΫ]")
_VERBATIM = re.compile(r"\d+(?:[.,:]\d+)+|\w/\w")
_COMMA = re.compile(r"[,;„‡](?=\D)")
_SWITCHED = re.compile(r"(\S+)@s(?![a-z])")
_PLAIN = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    dict.fromkeys("。｡।॥۔։።", ". ")
    | dict.fromkeys("，、､،", ", ")
    | {"؟": "? ", "؛": "; ", "\u3000": " "}
)


def plain_punctuation(text: str) -> str:
    """Full-width signs, and other scripts' stops and commas, as their ASCII counterparts."""
    return text if text.isascii() else text.translate(_PLAIN)


def switched_words(line: str) -> frozenset[str]:
    """Those that `@s` marks as another language's."""
    return frozenset(map(bare_word, _SWITCHED.findall(line) if "@s" in line else ()))


def spoken_words(line: str) -> tuple[list[str], set[int]]:
    """The words, and the places of those that `[e]` keeps off the %mor tier."""
    if "\x15" in line or not line.isascii():
        line = plain_punctuation(_BULLET.sub(" ", line))
    if "," in line:
        line = _COMMA.sub(" ", line)
    if "[" not in line:
        return list(filter(None, map(bare_word, line.split()))), set()
    items, excluded = _resolve_codes(line)
    kept = [place for place, item in enumerate(items) if item]
    return [items[place] for place in kept], {n for n, at in enumerate(kept) if at in excluded}


def _resolve_codes(line: str) -> tuple[list[str], set[int]]:
    """Apply each bracketed code to its scope: the word, or the <group>, just before it."""
    words: list[str] = []
    excluded: set[int] = set()
    open_groups: list[int] = []
    scope = 0
    for item in _ITEM.findall(line):
        if item == "<":
            open_groups.append(len(words))
        elif item == ">":
            scope = open_groups.pop() if open_groups else scope
        elif item[0] != "[":
            scope = scope if _PAUSE.fullmatch(item) else len(words)
            words.append(bare_word(item))
        elif item == "[e]":
            excluded.update(range(scope, len(words)))
        elif _RETRACING.match(item):
            excluded.difference_update(range(scope, len(words)))
            del words[scope:]
        elif item.startswith("[:") and item[2] not in ":=":
            words[scope:] = map(bare_word, item[2:-1].split())
    return words, excluded


@lru_cache(WORD_CACHE)
def bare_word(item: str) -> str:
    """The word without its markup, or nothing if the item is not a spoken word."""
    item = _OVERLAP.sub("", "_".join(item.split())).lstrip('<“"‹°∆∇☺⁎\x01\x02')
    if _NOT_A_WORD.match(item):
        return ""
    item = unicodedata.normalize("NFC", _INSIDE_A_WORD.sub("", item)).replace("’", "'")
    if _VERBATIM.fullmatch(item.rstrip(".,?!")):
        return item.rstrip(".,?!")
    word = "".join(filter(_is_spelled, item)).replace("-'", "'").strip("+_-")
    is_word = any(map(str.isalnum, word)) and word.lower() not in UNINTELLIGIBLE
    return word if is_word else ""


def _is_spelled(character: str) -> bool:
    return character in "'+_-" or unicodedata.category(character)[0] in "LMN"
