import pytest

from childsim.analysis.replications.hastings1991 import GROUP_OF, Reconstruction, replicate

# The paper's Table 2. PLACE is spelled place-object here, because `place` is a thing too.
TABLE_2 = {
    "check": "aside check-object get inspect load lubricate open place-object remove repair "
    "restock route toss",
    "crumple": "break crumple",
    "fasten": "fasten",
    "install": "install position",
    "preload": "secure",
    "reach": "reach",
    "uncoil": "uncoil",
}


@pytest.fixture(scope="module")
def results():
    return replicate()


@pytest.fixture(scope="module")
def strict(results):
    return results.verbs.query("learner == 'strict'").set_index("verb")


def test_a_hundred_inputs_over_the_papers_verbs(strict):
    assert len(Reconstruction().parses) == strict["examples"].sum() == 100
    assert set(strict.index) == set(GROUP_OF) and len(GROUP_OF) == 22


def test_the_ties_of_table_2(strict):
    assert strict["hypotheses"][list(TABLE_2)].to_dict() == TABLE_2


def test_the_papers_algorithm_fails_on_groups_2_and_3_only(strict):
    assert (strict["learned"] == (strict["paper_group"] == 1)).all()
    assert strict.at["allow", "set_size"] == 0


def test_the_default_learner_mends_each_failure_without_much_larger_sets(results):
    assert results.failures["default_learns"].all()
    strict, default = results.summary.itertuples()
    assert default.learned == 22
    assert default.rank_one > strict.rank_one
    assert default.set_size < strict.set_size + 1


def test_it_is_called_a_reconstruction(results):
    assert "reconstruction" in results.finding and "not a replication" in results.notes[0]
