import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.agents.meanings import MeaningParameters
from childsim.agents.meanings.analogy import likeness, new_neighbours, note_neighbours, profiles

PARAMETERS = MeaningParameters(neighbour_words=6, window=2)
UTTERANCES = st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=7), min_size=1, max_size=9)


def counted(utterances):
    words, table = np.int32(sum(utterances, [])), new_neighbours(8, PARAMETERS)
    offsets = np.cumsum([0, *map(len, utterances)])
    note_neighbours(table, offsets, words, np.ones(len(words), bool), PARAMETERS.window)
    return table


@given(UTTERANCES)
def test_neighbours_are_the_common_words_nearby_and_the_edge(utterances):
    expected = np.zeros((10, 2, 7))
    for words in utterances:
        expected[words[0], 0, 6] += 1
        expected[words[-1], 1, 6] += 1
        for place, word in enumerate(words):
            for side, near in enumerate([words[:place][-2:], words[place + 1 :][:2]]):
                np.add.at(expected[word, side], [n for n in near if n < 6 and n != word], 1)
    assert np.array_equal(counted(utterances), expected[:8])


def test_a_word_is_compared_with_the_other_members_alone():
    rng = np.random.default_rng(1)
    table, _ = profiles(counted(rng.integers(8, size=(60, 4)).tolist()), np.arange(8), PARAMETERS)
    members = rng.random((8, 3), np.float32)
    others = members[1:].T @ table[1:]
    cosines = others @ table[0] / np.linalg.norm(others, axis=1)
    assert likeness(table, members)[0] == pytest.approx(cosines, abs=1e-4)
