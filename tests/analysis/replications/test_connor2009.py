import pytest

from childsim import ChildsimError
from childsim.analysis.replications.connor2009 import BETTER_CUES, gap, replicate


@pytest.fixture(scope="module")
def replication(corpora):
    return replicate([corpora / "brown-srl"])


def test_every_cell_stands_beside_the_papers(replication):
    assert (len(replication.table1), replication.table1["paper"].count()) == (18, 12)
    assert replication.table2["paper"].count() == 36
    assert gap(replication.table1) <= 0.04 and gap(replication.table2) <= 0.10


def test_the_papers_conclusions_hold(replication):
    f1 = replication.table1.set_index(["feedback", "features"])["value"]
    assert f1["3", "npattern"] > f1["3", "words"]
    assert f1["gold100", "npattern"] < f1["3", "npattern"] < f1["gold1000", "npattern"]
    animate = replication.table2.query("nouns == 'animate' and sentence == 'conjoined'")
    error = animate.groupby("features")["value"].mean()
    assert error["npattern"] > error["words"] + 0.15


def test_better_cues_beat_the_papers_learner(replication):
    scores = replication.better_cues.set_index("learner")
    assert scores.loc[BETTER_CUES, "value"] >= 0.88
    assert scores.loc["paper's learner, Feedback 3", "lead_low"] > 0.1


def test_it_needs_sarah(corpora):
    with pytest.raises(ChildsimError, match="sarah001.xml"):
        replicate([corpora / "brown-srl" / "Eve"])
