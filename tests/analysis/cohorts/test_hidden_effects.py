import pytest
import tomli_w

from childsim.analysis.cohorts.command import describe
from childsim.analysis.figures.session import figures
from childsim.sim.cohort import raise_cohort

ITEMS = [{"name": "a", "noun": "cup", "dis": "dog"}, {"name": "b", "noun": "ball", "dis": "car"}]


@pytest.fixture(scope="module")
def raised(setup, tmp_path_factory):
    path = tmp_path_factory.mktemp("designs") / "mine.toml"
    condition = {"name": "c", "sentence": "Find the {noun}", "target": "t", "other": "o"}
    scenes = {"t": {"{noun}": "shown"}, "o": {"{dis}": "shown"}}
    design = {"items": ITEMS, "scenes": scenes, "conditions": [condition | {"adult": "target"}]}
    path.write_text(tomli_w.dumps(design))
    prepared = setup({"looking.animal_liking": 0.1}, children=2, ages="9", designs=[path])
    return raise_cohort(prepared), prepared


def doing(raised, a, b):
    """The session, had its children done this with each item, and the untaught child nothing."""
    results, prepared = raised
    trials = results.trials.assign(expected=results.trials["item"].map({"a": a, "b": b}))
    return describe(results.with_tables(trials=trials.assign(untaught=0.5)), prepared)


def warnings(results, part):
    return [note for note in results.notes if part in note and note not in results.routine]


def test_a_liking_is_named_once(raised):
    (note,) = warnings(describe(*raised), "`expected` less `untaught`")
    assert "living things (looking.animal_liking)" in note and "0.40 in c (“a”)" in note
    assert "crowd_liking" not in note and "“b”" not in note
    assert not warnings(doing(raised, 0.6, 0.6), "`untaught`")


def test_likings_do_not_flood_a_session_of_all_designs(setup):
    prepared = setup(children=1, ages="8")
    notes = describe(raise_cohort(prepared), prepared).notes
    assert 1 <= sum("`expected` less `untaught`" in note for note in notes) <= 2


@pytest.mark.parametrize(
    ("a", "b", "told"),
    [
        (0.32, 0.68, "“a” (0.32) and “b” (0.68) lie on opposite sides of chance"),
        (0.7, 0.5, "it includes “b”, with no prediction"),
        (0.7, 0.6, ""),
        (0.5, 0.5, ""),
    ],
)
def test_items_that_a_mean_hides_are_named(raised, a, b, told):
    said = " ".join(warnings(doing(raised, a, b), "by_item.csv"))
    assert told in said if told else not said


def test_the_headline_fills_blanks_with_an_example(raised):
    finding = doing(raised, 0.7, 0.6).finding
    assert "sentences such as “Find the cup”" in finding and "[" not in finding
    assert "65% of their looking to scenes such as “the cup”" in finding


def test_the_caption_says_what_a_verdict_is_of(raised):
    assert "A verdict is of `expected`" in next(figures(describe(*raised))).caption
