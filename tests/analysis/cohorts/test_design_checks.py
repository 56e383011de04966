import pytest
import tomli_w

import childsim
from childsim.analysis.cohorts import design_checks
from childsim.analysis.cohorts.command import describe
from childsim.analysis.display import terminal
from childsim.sim.cohort import raise_cohort

CAUSAL, BOTH = {"boy": "agent", "girl": "patient"}, {"boy": "agent", "girl": "agent"}
REVERSED = {"boy": "patient", "girl": "agent"}
PLAIN = "The boy is gorping the girl"
# For each design: its sentence, its scenes, its other keys, and what is to be said of it.
CASES = {
    "slip": ("The boy is gorping the gril", CAUSAL, BOTH, {}, "“gril” (for “girl”?)"),
    "held": ("The boy is pushing the girl", CAUSAL, BOTH, {"novel": "push"}, "holds “pushing”"),
    "action": (PLAIN, CAUSAL | {"action": "zoom-a"}, CAUSAL, {}, "“zoom-a” is no concept"),
    "absent": ("The boy is gorping the spoon", CAUSAL, BOTH, {}, "“spoon” names no participant"),
    "picture": ("Find the aardvark", {"aardvark": "shown"}, {"dog": "shown"}, {}, "of “aardvark”"),
    "passive": ("The girl was gorped by the boy", CAUSAL, REVERSED, {}, "miss a passive"),
    "negation": ("The boy isn't gorping the girl", CAUSAL, BOTH, {}, "miss a negation"),
    "topic": (PLAIN, CAUSAL, BOTH, {"topic": "Scope"}, "findings the model misses"),
    "tie": (PLAIN, CAUSAL, CAUSAL, {}, "no prediction for “The boy is gorping the girl”"),
    "clean": (PLAIN, CAUSAL, REVERSED, {}, ""),
}


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    folder = tmp_path_factory.mktemp("designs")
    for name, (sentence, one, two, keys, _) in CASES.items():
        condition = {"name": "c", "sentence": sentence, "target": "one", "other": "two"}
        design = keys | {"scenes": {"one": one, "two": two}, "conditions": [condition]}
        (folder / f"{name}.toml").write_text(tomli_w.dumps(design))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(design_checks, "missed_topics", lambda: {"scope": "misses"})
        return childsim.session(children=3, ages="30", designs=sorted(folder.iterdir()), workers=1)


@pytest.mark.parametrize("name", CASES)
def test_what_changes_the_reading_is_warned_of_first(session, name):
    warnings = session.notes[: -len(session.routine)]
    said = " ".join(note for note in warnings if note.startswith(f"In {name},"))
    assert CASES[name][-1] in said if name != "clean" else not said


def test_a_word_taken_for_something_else(setup):
    prepared = setup(children=1, ages="9", designs=["naigles-1990"])
    results = raise_cohort(prepared)
    for taken, warned in (("noun", True), ("verb", False)):
        words = results.design_words.copy()
        words.loc[words["word"] == "gorping", "taken_for"] = taken
        notes = describe(results.with_tables(design_words=words), prepared).notes
        assert any("“gorping” for a noun at 9 months" in note for note in notes) == warned


def test_a_new_word_that_the_input_holds(tmp_path):
    lines = ["the duck can eat the cookie"] * 200 + ["the duck is gorping"]
    (tmp_path / "speech.txt").write_text("\n".join(lines))
    options = {"corpus": tmp_path / "speech.txt", "designs": ["gertner-fisher-2012"], "workers": 1}
    notes = childsim.session(children=1, ages="8", **options).notes
    assert any("“gorping”, though seldom" in note for note in notes)


def test_the_terminal_has_the_warnings_and_no_routine_note(session, capsys):
    terminal.show(session)
    printed = capsys.readouterr().out
    assert "“gril”" in printed and not any(note in printed for note in session.routine)
    assert "“the boy acts on the girl”, against “the boy and the girl act side by side”" in printed


def test_an_untagged_corpus_is_warned_of_an_absent_noun_and_of_recycling(tmp_path):
    lines = ["the big boy can eat the cookie", "you see that one ball"] * 100
    (tmp_path / "speech.txt").write_text("\n".join(lines))
    sentence = "Can the big boy eat the one cookie? You see that"
    condition = {"name": "c", "sentence": sentence, "target": "one", "other": "two"}
    scenes = {"one": {"cookie": "shown"}, "two": {"ball": "shown"}}
    (tmp_path / "d.toml").write_text(tomli_w.dumps({"scenes": scenes, "conditions": [condition]}))
    options = {"corpus": tmp_path / "speech.txt", "designs": [tmp_path / "d.toml"], "workers": 1}
    results = childsim.session(children=1, ages="8", **options)
    assert any("the noun “boy” names no participant" in note for note in results.notes)
    assert any("recycled" in note for note in set(results.notes) - set(results.routine))


def test_recycling_of_built_in_speech_is_routine(session):
    assert any("recycled" in note for note in session.routine)
