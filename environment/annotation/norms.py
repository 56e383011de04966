"""Vocabulary norms from Wordbank (Frank et al. 2017). No child sees them."""

import re
from collections import defaultdict
from itertools import chain
from typing import Any
from zlib import crc32

import pandas as pd

from ...parameter import DATA
from .inventory import NOUN_KIND, NOVEL, VERB_KIND, Inventory

NOUN_CATEGORIES = ("people", "places")  # which the form does not count among its nouns


def comprehension_norms() -> pd.DataFrame:
    """By month: percentiles of the words understood, of the 396 on the WG form."""
    norms = pd.read_csv(DATA / "human" / "cdi_vocabulary_by_age.csv")
    return norms[norms["measure"] == "understands"].set_index("age_months")


def cdi_items(inventory: Inventory, form: str) -> pd.DataFrame:
    """The items of the WG or WS form, each with its lexeme, or NOVEL if the input lacks it.

    Half of the lexemes are `held_out`: their ages of acquisition are never used in fitting.
    """
    items = pd.read_csv(DATA / "human" / "cdi_words.csv", keep_default_na=False, na_values=[""])
    items = items[items["form"] == form].reset_index(drop=True)
    spelled = _lexemes_by_spelling(inventory)
    lexemes = [_lexeme(inventory, spelled, item) for item in items.itertuples()]
    held_out = [crc32(inventory.lemmas[lexeme].encode()) % 2 == 1 for lexeme in lexemes]
    return items.assign(lexeme=lexemes, held_out=held_out)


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
    variants = [v.split() for v in re.sub(r"\(.*\)|[*!]", "", item.word.lower()).split("/")]
    spellings = ["".join(words) for words in variants]
    spellings += [words[0] for words in variants if words[:1] == words[1:]]  # "woof woof"
    return max(
        (lexeme for spelling in spellings for lexeme in spelled[spelling]),
        key=lambda lexeme: (inventory.kinds[lexeme] == kind, inventory.frequencies[lexeme]),
        default=NOVEL,
    )
