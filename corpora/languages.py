"""Languages as files name them, in ISO 639-3."""

import re

_CODES = {
    "eng": "en english",
    "spa": "es spanish español",
    "fra": "fr french",
    "deu": "de german",
    "nld": "nl dutch",
    "ita": "it italian",
    "por": "pt portuguese",
    "tur": "tr turkish",
}
_CODE_OF = {name: code for code, names in _CODES.items() for name in names.split()}


def language_code(declared: str) -> str:
    """The first, and so the main, language of a list such as "eng, spa"."""
    first = next(iter(re.findall(r"[^\W\d_]+", declared.lower())), "")
    return "" if first in ("na", "nan") else _CODE_OF.get(first, first)
