import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from childsim.agents.meanings import neighbours as n
from childsim.agents.meanings.profiles import CONTEXT_SMOOTHING, likeness, profiles
from childsim.agents.memory import CATEGORIES, NOUN, OTHER, VERB

RANKS = [0, 1, 2, n.BOUNDARY - 1, n.BOUNDARY, n.PROFILED - 1]
WEIGHTS = {NOUN: 1, VERB: 2.5}
words = st.tuples(st.sampled_from(RANKS), st.sampled_from([OTHER, NOUN, VERB]))
speech = st.lists(
    st.lists(words | st.just((n.UNPROFILED, OTHER)), min_size=1, max_size=9), max_size=8
)


def counted(stretches):
    tables = {kind: n.new_neighbours() for kind in (NOUN, VERB)}
    for utterances in stretches:
        stretch = n.new_stretch(sum(len(utterance) + 1 for utterance in utterances))
        place, uses = n.WINDOW, 0
        for utterance in utterances:
            for rank, kind in utterance:
                place, uses = n.note_word(stretch, place, uses, rank, kind, kind != OTHER)
            place += 1
        noted = n.Stretch(stretch.ranks, stretch.places[:uses], stretch.used[:uses])
        tables = n.with_stretch(tables, noted, WEIGHTS)
    return tables


def dense(table, words):
    cells = (table.counts, table.columns.astype(int), table.starts.astype(int))
    return csr_array(cells, (n.PROFILED, n.COLUMNS))[words].toarray()


@given(st.lists(speech, max_size=3), st.sampled_from([NOUN, VERB]))
def test_a_word_counts_the_common_words_near_it_in_its_own_utterance(stretches, kind):
    expected = np.zeros((len(RANKS), n.COLUMNS))
    for utterance in (utterance for stretch in stretches for utterance in stretch):
        for place, (own, taken_for) in enumerate(utterance):
            if taken_for != kind:
                continue
            row = expected[RANKS.index(own)]
            row[n.BOUNDARY] += place == 0
            row[n.NEIGHBOURS + n.BOUNDARY] += place == len(utterance) - 1
            for there, (other, _) in enumerate(utterance):
                if abs(there - place) <= n.WINDOW and other != own and other < n.BOUNDARY:
                    row[other + n.NEIGHBOURS * (there > place)] += 1
    table = counted(stretches)[kind]
    assert (dense(table, RANKS) == WEIGHTS[kind] * expected).all()
    assert len(table.counts) == np.count_nonzero(expected)


@pytest.mark.parametrize("categories", [2, CATEGORIES + 3])
def test_likeness_is_the_centred_cosine_with_the_other_members(categories):
    rng = np.random.default_rng(categories)
    spoken = [[(rank, NOUN) for rank in rng.zipf(1.3, 5) % 40] for _ in range(400)]
    table, nouns = counted([spoken])[NOUN], np.arange(3, 30)
    members = rng.random((len(nouns), categories), np.float32)

    counts = dense(table, nouns).reshape(len(nouns), 2, -1).astype(float)
    usual = counts.sum(axis=0) ** CONTEXT_SMOOTHING + 1e-9
    lift = counts / counts.sum(axis=2, keepdims=True) / (usual / usual.sum(axis=1, keepdims=True))
    information = np.log(lift.clip(1))
    rows = np.sqrt(information / 2 / information.sum(axis=2, keepdims=True)).reshape(len(nouns), -1)
    rows -= rows.mean(axis=0)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    others = (members.T @ rows) - members[:, :, None] * rows[:, None]
    expected = (others * rows[:, None]).sum(axis=2) / np.linalg.norm(others, axis=2)

    assert likeness(profiles(table, nouns), members) == pytest.approx(expected, abs=1e-4)
