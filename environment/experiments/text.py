"""Typed speech as words and sentences."""

import re
from unicodedata import normalize


def words_of(text: str) -> list[str]:
    folded = normalize("NFC", text).replace("İ", "i").lower().replace("’", "'")
    return re.findall(r"\w+(?:['+-]\w+)*", folded)


def sentences_of(text: str) -> list[list[str]]:
    """The full stop of a title, as in "Mr. Bear", ends no sentence."""
    sentences = re.split(r"[.!?;]+", re.sub(r"\b([A-Z][a-z]{1,2})\.(?= [A-Z])", r"\1", text))
    return [words for sentence in sentences if (words := words_of(sentence))]
