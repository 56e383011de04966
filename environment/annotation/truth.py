"""What the words of an input really mean, for scorers. No learner receives it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..world.files import Senses, World
from ..world.hierarchy import NO_CONCEPT, Hierarchy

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

Numbering = Callable[[str], int | None]  # a word's number, or None if it is not to be scored


class Key(NamedTuple):
    """The words that the world puts in a category, and the right answers for each."""

    words: NDArray[np.int64]
    first_senses: NDArray[np.int64]
    right: NDArray[np.bool_]  # for each word, the categories of its senses; last: none
    category_of: NDArray[np.int64]  # for each concept, and last for no concept

    def is_right(self, meanings: NDArray[np.integer]) -> NDArray[np.bool_]:
        """A vaguer meaning ("artifact" for a hat) is not right."""
        return self.right[np.arange(len(self.words)), self.category_of[meanings[self.words]]]


def noun_key(world: World, number: Numbering) -> Key:
    return _key(world.hierarchy, world.nouns, _categories(world.hierarchy), number)


def verb_key(world: World, number: Numbering) -> Key:
    """A verb is right in the class of its commonest sense."""
    commonest = {verb: senses[:1] for verb, senses in world.verbs.items()}
    return _key(world.hierarchy, commonest, world.hierarchy.action_classes(), number)


class Truth:
    def __init__(self, world: World, number: Numbering) -> None:
        self.nouns, self.verbs = noun_key(world, number), verb_key(world, number)
        self._animacy = np.append(world.hierarchy.animacy, np.int8(0))

    def scores(
        self, meanings: NDArray[np.integer], nouns: NDArray[np.bool_], verbs: NDArray[np.bool_]
    ) -> dict[str, float]:
        """Over the words that a child knows as `nouns` and as `verbs`."""
        nouns, verbs = nouns[self.nouns.words], verbs[self.verbs.words]
        return {
            "meanings_right": (self.nouns.is_right(meanings) & nouns).sum(),
            "meanings_scored": nouns.sum(),
            "animacy_accuracy": self._animacy_accuracy(meanings, nouns),
            "verbs_right": (self.verbs.is_right(meanings) & verbs).sum(),
            "verbs_scored": verbs.sum(),
        }

    def _animacy_accuracy(self, meanings: NDArray[np.integer], known: NDArray[np.bool_]) -> float:
        """The mean of the shares of animate and of inanimate nouns that are placed as such.

        NaN until the child knows a noun of each kind.
        """
        true = self._animacy[self.nouns.first_senses]
        right = self._animacy[meanings[self.nouns.words]] == true
        groups = [known & (true == sign) for sign in (1, -1)]
        if not all(group.any() for group in groups):
            return float("nan")
        return float(np.mean([right[group].mean() for group in groups]))


def _key(hierarchy: Hierarchy, lexicon: Senses, tops: NDArray[np.int64], number: Numbering) -> Key:
    under = hierarchy.under(np.arange(len(hierarchy)), tops)
    category_of = np.append(np.where(under.any(axis=1), under.argmax(axis=1), -1), -1)
    senses: dict[int, list[int]] = {}
    for word, concepts in lexicon.items():
        if category_of[concepts[0]] >= 0 and (row := number(word)) is not None:
            senses.setdefault(row, []).extend(concepts)
    right = np.zeros((len(senses), len(tops) + 1), np.bool_)
    for row, own in enumerate(senses.values()):
        right[row, :-1] = under[own].any(axis=0)
    first = np.array([own[0] for own in senses.values()], np.int64)
    return Key(np.array(list(senses), np.int64), first, right, category_of)


def _categories(hierarchy: Hierarchy) -> NDArray[np.int64]:
    """The CDI's, or in a world without them the lowest nodes that have things under them."""
    named = [hierarchy.numbers.get(name, NO_CONCEPT) for name in CDI_CATEGORIES]
    if NO_CONCEPT not in named:
        return np.array(named)
    return np.flatnonzero((hierarchy.heights == 1) & ~hierarchy.is_action)
