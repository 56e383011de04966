"""What the words of an input really mean, for scorers. No learner receives it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..world.files import World
from ..world.hierarchy import NO_CONCEPT, Hierarchy
from .inventory import Inventory

CDI_CATEGORIES = (
    "animals",
    "vehicles",
    "toys",
    "food_drink",
    "clothing",
    "body_parts",
    "household",
    "furniture_rooms",
    "outside",
    "places",
    "people",
)


@dataclass(frozen=True)
class Truth:
    """The nouns that are scored: those that the world puts in a category, seed words left out."""

    nouns: NDArray[np.int64]  # lexemes
    categories: NDArray[np.bool_]  # for each noun, the categories of its senses; last: none
    category_of: NDArray[np.int64]  # for each concept, and last for no concept
    animacy: NDArray[np.int8]  # of each noun's commonest sense
    animacy_of: NDArray[np.int8]  # as `category_of`


def true_meanings(world: World, inventory: Inventory, seeds: Collection[str] = ()) -> Truth:
    hierarchy = world.hierarchy
    tops = _categories(hierarchy)
    under = hierarchy.under(np.arange(len(hierarchy)), tops)
    category_of = np.append(np.where(under.any(axis=1), under.argmax(axis=1), -1), -1)
    senses = {
        inventory.lexemes[lemma, "noun"]: list(concepts)
        for lemma, concepts in world.nouns.items()
        if (lemma, "noun") in inventory.lexemes
        and lemma not in seeds
        and category_of[concepts[0]] >= 0
    }
    categories = np.zeros((len(senses), len(tops) + 1), np.bool_)
    for row, concepts in enumerate(senses.values()):
        categories[row, :-1] = under[concepts].any(axis=0)
    return Truth(
        np.array(list(senses), np.int64),
        categories,
        category_of,
        hierarchy.animacy[[concepts[0] for concepts in senses.values()]],
        np.append(hierarchy.animacy, np.int8(0)),
    )


def meanings_right(truth: Truth, meanings: NDArray[np.int32]) -> int:
    """How many scored nouns are placed in the category of one of their senses.

    A vaguer meaning ("artifact" for a hat) is not right.
    """
    placed = truth.category_of[meanings[truth.nouns]]
    return int(truth.categories[np.arange(len(placed)), placed].sum())


def meanings_scored(truth: Truth, known: NDArray[np.bool_]) -> int:
    """How many scored nouns the child knows: the most that could be right."""
    return int(known[truth.nouns].sum())


def animacy_accuracy(truth: Truth, meanings: NDArray[np.int32], known: NDArray[np.bool_]) -> float:
    """The mean of the shares of known animate and inanimate nouns that are placed as such.

    An unsure noun counts as wrong. NaN until the child knows a noun of each kind.
    """
    believed = truth.animacy_of[meanings[truth.nouns]]
    groups = [known[truth.nouns] & (truth.animacy == sign) for sign in (1, -1)]
    if not all(group.any() for group in groups):
        return float("nan")
    return float(np.mean([np.mean(believed[group] == truth.animacy[group]) for group in groups]))


def _categories(hierarchy: Hierarchy) -> NDArray[np.int64]:
    """The CDI's, or in a world without them the lowest nodes that have things under them."""
    named = [hierarchy.numbers.get(name, NO_CONCEPT) for name in CDI_CATEGORIES]
    if NO_CONCEPT not in named:
        return np.array(named)
    return np.flatnonzero((hierarchy.heights == 1) & ~hierarchy.is_action)
