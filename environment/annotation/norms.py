"""Vocabulary norms from Wordbank (Frank et al. 2017). No child sees them."""

import re
from collections import defaultdict
from itertools import chain
from typing import Any
from zlib import crc32

import pandas as pd

from ...parameter import DATA
from ..heard import Heard, pieces
from .inventory import NOUN_KIND, NOVEL, VERB_KIND, Inventory

NOUN_CATEGORIES = ("people", "places")  # which the form does not count among its nouns


def comprehension_norms() -> pd.DataFrame:
    """By month: percentiles of the words understood, of the 396 on the WG form."""
    norms = pd.read_csv(DATA / "human" / "cdi_vocabulary_by_age.csv")
    return norms[norms["measure"] == "understands"].set_index("age_months")


def cdi_words(heard: Heard, form: str) -> pd.DataFrame:
    """The items of the WG or WS form, each with its `stem` and that form's `rate` in the input.

    Half of the stems are `held_out`: their ages of acquisition are never used in fitting.
    """
    items, rates = _items(form), heard.stems.rates
    forms = [
        max((pieces(s)[0] for s in _spellings(word)), key=lambda spelling: rates.get(spelling, 0))
        for word in items["word"]
    ]
    stems = [heard.stems.stem(spelling) for spelling in forms]
    return items.assign(
        stem=stems,
        rate=[
            rates.get(f, 0) + rates.get(s, 0) * (f != s) for f, s in zip(forms, stems, strict=True)
        ],
        held_out=[crc32(stem.encode()) % 2 == 1 for stem in stems],
    )


def cdi_items(inventory: Inventory, form: str) -> pd.DataFrame:
    """The items, each with its tagged lexeme, or NOVEL if the input lacks it."""
    items, spelled = _items(form), _lexemes_by_spelling(inventory)
    return items.assign(lexeme=[_lexeme(inventory, spelled, item) for item in items.itertuples()])


def _items(form: str) -> pd.DataFrame:
    items = pd.read_csv(DATA / "human" / "cdi_words.csv", keep_default_na=False, na_values=[""])
    return items[items["form"] == form].reset_index(drop=True)


def _spellings(item: str) -> list[str]:
    """With compounds closed up, and "woof woof" also as "woof"."""
    variants = [v.split() for v in re.sub(r"\(.*\)|[*!]", "", item.lower()).split("/")]
    return ["".join(words) for words in variants] + [w[0] for w in variants if w[:1] == w[1:]]


def _lexemes_by_spelling(inventory: Inventory) -> dict[str, list[int]]:
    """Under each lemma and form, with compounds closed up: "bath+room" is "bathroom"."""
    spelled = defaultdict(list)
    forms = ((form, inventory.lexeme_of_form[number]) for form, number in inventory.forms.items())
    for spelling, lexeme in chain(zip(inventory.lemmas, range(len(inventory)), strict=True), forms):
        spelled[re.sub(r"[+_-]", "", spelling)].append(int(lexeme))
    return spelled


def _lexeme(inventory: Inventory, spelled: dict[str, list[int]], item: Any) -> int:
    """The commonest lexeme spelled as the item is, of the item's kind if there is one."""
    is_noun = item.lexical_class == "nouns" or item.category in NOUN_CATEGORIES
    kind = NOUN_KIND if is_noun else VERB_KIND if item.lexical_class == "verbs" else None
    return max(
        (lexeme for spelling in _spellings(item.word) for lexeme in spelled[spelling]),
        key=lambda lexeme: (inventory.kinds[lexeme] == kind, inventory.frequencies[lexeme]),
        default=NOVEL,
    )
