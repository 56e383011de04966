"""Typed speech as words and sentences."""

import re
from unicodedata import normalize


def words_of(text: str) -> list[str]:
    folded = normalize("NFC", text).replace("İ", "i").lower().replace("’", "'")
    return re.findall(r"\w+(?:['+-]\w+)*", folded)


def sentences_of(text: str) -> list[list[str]]:
    return [words_of(sentence) for sentence in _as_typed(text)]


def main_sentence(script: str, word: str = "") -> str:
    """The first with this word, if one is given, and else the longest."""
    sentences, wanted = _as_typed(script), set(words_of(word))
    holding = [sentence for sentence in sentences if wanted & set(words_of(sentence))]
    longest = max(holding[:1] or sentences, key=lambda s: len(words_of(s)), default="")
    return " ".join(longest.split()).rstrip(".;")


def _as_typed(text: str) -> list[str]:
    """The full stop of a title, as in "Mr. Bear", ends no sentence."""
    untitled = re.sub(r"\b([A-Z][a-z]{1,2})\.(?= [A-Z])", r"\1", text)
    return [s for s in re.findall(r"[^.!?;]+[.!?;]?", untitled) if words_of(s)]
