"""Languages as files name them, in ISO 639-3."""

import re

ENGLISH = "eng"
UNDETERMINED = "und"
_CODES = {
    "eng": "en english",
    "spa": "es spanish español",
    "fra": "fr french",
    "deu": "de german",
    "nld": "nl dutch",
    "ita": "it italian",
    "por": "pt portuguese",
    "tur": "tr turkish",
    "zho": "zh cmn chinese mandarin",
    "yue": "cantonese",
    "jpn": "ja japanese",
    "kor": "ko korean",
    "heb": "he hebrew",
}
_PRECODE = re.compile(r"\[- +([a-z]{2,3})\b[^\]]*\]")
_CODE_OF = {name: code for code, names in _CODES.items() for name in names.split()}


def precode(said: str) -> str:
    """The language that an utterance is marked with, as in "[- spa] hola", if any."""
    found = _PRECODE.search(said) if "[-" in said else None
    return language_code(found[1]) if found else ""


def language_code(declared: str) -> str:
    """The first, and so the main, language of a list such as "eng, spa"."""
    first = next(iter(re.findall(r"[^\W\d_]+", declared.lower())), "")
    code = _CODE_OF.get(first, first)
    return "" if code in ("na", "nan") else code
