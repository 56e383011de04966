import numpy as np

from childsim.environment.annotation.truth import Truth
from childsim.environment.world.files import load_world

BELIEVED = {
    "chicken": "food",
    "hat": "artifact",
    "shoe": "clothing",
    "apple": "thing",
    "dax": "toys",
    "swallow": "eat",
    "run": "eat",
}


def test_right_means_the_category_of_some_sense_and_nothing_vaguer():
    world, rows = load_world("child"), {word: row for row, word in enumerate(BELIEVED)}
    truth = Truth(world, rows.get)
    meanings = np.array([world.hierarchy.numbers[name] for name in BELIEVED.values()])
    nouns = np.arange(len(rows)) < rows["swallow"]
    assert truth.scores(meanings, nouns, ~nouns) == {
        "meanings_right": 2,
        "meanings_scored": 4,
        "animacy_accuracy": (0 + 2 / 3) / 2,
        "verbs_right": 1,
        "verbs_scored": 2,
    }
    assert np.isnan(truth.scores(meanings, nouns & False, ~nouns)["animacy_accuracy"])
