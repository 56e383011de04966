import gc
import weakref
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import childsim
from childsim.errors import ChildsimError
from childsim.sim.model import ChildhoodModel

DESIGN = "gertner-fisher-2012"
TUTORIAL = Path(__file__).parents[3] / "examples" / "tutorial.ipynb"
OWN = {
    "scenes": {
        "right": {"duck": "agent", "bunny": "patient"},
        "reversed": {"duck": "patient", "bunny": "agent"},
    },
    "conditions": [
        {
            "name": "a",
            "sentence": "The duck gorps the bunny",
            "target": "right",
            "other": "reversed",
        }
    ],
}


@pytest.fixture(scope="module")
def original():
    return childsim.raise_child(18, child=1)


@pytest.fixture
def child(original):
    return original.copy()


def test_a_copy_that_is_questioned_and_raised_on_is_the_child_of_a_session(child, cohort):
    child.read("The dog is gorping")
    child.word("ball")
    child.sit("yuan-fisher-2009")
    own = child.grow_to(20).sit(DESIGN)
    session = cohort(children=2, ages=[20]).trials.query("child == 1 and design == @DESIGN")
    assert own["look"].tolist() == pytest.approx(session["look"].tolist())
    assert own["target"][0] == "the boy acts on the girl"


def test_what_is_said_to_a_copy_stays_with_it(child, original):
    twin = deepcopy(child.hear("Eat the dax.", times=10))
    assert twin.word("dax").hypotheses["meaning"][0] == "food"
    assert twin.hear("Eat the dax").word("dax").words["hearings"][0] == 11
    assert child.word("dax").words["hearings"][0] == 10
    with pytest.raises(ChildsimError, match="never holds"):
        original.word("dax")


def test_a_word_that_it_was_told_is_there_in_the_lab(child):
    design = {
        "scenes": {"food": {"apple": "shown"}, "animal": {"dog": "shown"}},
        "conditions": [
            {"name": "a", "sentence": "Look at the dax", "target": "food", "other": "animal"}
        ],
    }
    before = child.read("Look at the dax").words["known"].iloc[-1]
    child.hear("Eat the dax", times=200)
    assert child.read("Look at the dax").words["known"].iloc[-1] > before == 0
    assert len(child.sit(design)) == 1


def test_a_cut_cue_stays_cut(child, original):
    child.cut("noun_pattern").grow_to(19)
    assert "first of 2" in set(original.cues()["cue"]) - set(child.cues()["cue"])
    assert child.sit(OWN)["role_fit"][0] < original.sit(OWN)["role_fit"][0]


def test_it_can_grow_past_the_usual_last_month():
    child = childsim.raise_child(9, months="8:9", settings={"input.utterances_per_month": 1000})
    assert child.grow_to(11).age == 11 and "11 months old" in repr(child)


def test_a_dropped_child_is_freed(original):
    child = original.copy()
    learner = weakref.ref(child._raised.child.learner)
    del child
    gc.collect()
    assert learner() is None


@pytest.mark.parametrize(
    ("method", "given", "message"),
    [
        ("grow_to", 12, "cannot go back"),
        ("grow_to", "soon", "Ages are months"),
        ("cut", "nounpattern", "noun_pattern"),
        ("sit", {"scenes": {}}, "conditions"),
        ("sit", "gertner-fisher", "Did you mean"),
        ("word", "two words", "one word"),
        ("read", "Look! A dog.", "one sentence"),
    ],
)
def test_a_mistake_is_explained(child, method, given, message):
    with pytest.raises(ChildsimError, match=message):
        getattr(child, method)(given)


def test_the_tutorial_runs_in_jupyter_and_stores_no_output(tmp_path):
    book = nbformat.read(TUTORIAL, 4)
    cells = [cell for cell in book.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    NotebookClient(book, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    assert all(cell.outputs[-1].output_type == "execute_result" for cell in cells)
    assert "Cue weights" in cells[1].outputs[-1].data["text/html"]


def test_an_interrupted_child_is_as_it_was_and_grows_on(monkeypatch):
    child, twin = (childsim.raise_child(9, child=0) for _ in range(2))
    speak = ChildhoodModel.speak_to

    def interrupted(model, one):
        speak(model, one)
        if model.month == 11:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ChildhoodModel, "speak_to", interrupted)
        child.grow_to(12)
    assert child.age == 9
    assert child.grow_to(12).cues().equals(twin.grow_to(12).cues())
