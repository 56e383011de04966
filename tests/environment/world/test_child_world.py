import re

import pytest

from childsim.corpora.access.files import read_table
from childsim.environment.world.files import load_world
from childsim.parameter import DATA

CATEGORIES = [
    *("animals", "people", "vehicles", "toys", "food_drink", "clothing", "body_parts"),
    *("household", "furniture_rooms", "outside", "places"),
]


@pytest.fixture(scope="module")
def world():
    return load_world("child")


def cdi(category):
    table = read_table(DATA / "human" / "cdi_words.csv", required=["word", "category", "form"])
    words = table["word"][(table["category"] == category) & (table["form"] == "WS")]
    return [re.sub(r"[/*].*| \(.*", "", w).lower().replace(" ", "_") for w in words if "'" not in w]


@pytest.mark.parametrize("category", CATEGORIES)
def test_a_cdi_category_holds_its_nouns_and_stands_alone(world, category):
    tree = world.hierarchy
    top = tree.numbers[category]
    assert len(cdi(category)) > 10
    assert not [w for w in cdi(category) if not any(tree.is_a(s, top) for s in world.nouns[w])]
    assert [c for c in CATEGORIES if tree.is_a(top, tree.numbers[c])] == [category]
    assert tree.animacy[top] == (1 if category in ("animals", "people") else -1)


def test_the_world_is_large_and_has_every_cdi_action(world):
    assert len(world.hierarchy) >= 300
    assert world.hierarchy.is_action.sum() >= 90
    assert set(cdi("action_words")) <= world.verbs.keys()
