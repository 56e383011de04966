import numpy as np

from childsim.corpora.corpus import Corpus, WordClass
from childsim.environment.annotation.inventory import Inventory
from childsim.environment.annotation.truth import (
    animacy_accuracy,
    meanings_right,
    meanings_scored,
    true_meanings,
)
from childsim.environment.world.files import load_world

NOUNS = ("dog", "chicken", "hat", "shoe", "apple", "dax")


def test_right_means_the_category_of_some_sense_with_seeds_left_out():
    world, words = load_world("child"), np.arange(len(NOUNS), dtype=np.int32)
    classes = np.full(len(NOUNS), WordClass.NOUN, np.uint8)
    inventory = Inventory(Corpus(NOUNS, words, words, classes, np.array([0, 6]), np.zeros(1)))
    truth = true_meanings(world, inventory, seeds={"dog"})
    believed = ["dog", "food", "artifact", "clothing", "thing", "toys"]
    meanings = np.array([-1] + [world.hierarchy.numbers[name] for name in believed])
    known = np.ones(len(inventory), bool)
    assert meanings_scored(truth, known) == 4
    assert meanings_right(truth, meanings) == 2
    assert animacy_accuracy(truth, meanings, known) == (0 + 2 / 3) / 2
    assert np.isnan(animacy_accuracy(truth, meanings, ~known))
