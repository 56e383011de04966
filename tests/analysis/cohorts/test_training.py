import pytest
from pandas.testing import assert_frame_equal

import childsim
from childsim import ChildsimError
from childsim.analysis.studies import command as studies

SMALL = {"input.utterances_per_month": 20_000}
OPTIONS = {"children": 2, "designs": ["gertner-fisher-2012"], "settings": SMALL, "workers": 1}
LESION = 'age = 28\ncues_off = ["noun_pattern", "verb_side", "verb_distance"]'
TRANSITIVE = "looking: gertner-fisher-2012/transitive"


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    file = tmp_path_factory.mktemp("training") / "training.toml"
    file.write_text(
        f'[[phases]]\n{LESION}\n[[phases]]\nage = 28\nsentences = "See the blicket"\ntimes = 9'
        "\nmonths = 2"
    )
    return file


@pytest.fixture(scope="module")
def trained(file):
    return childsim.session(training=file, ages=[27, 28, 30], **OPTIONS)


def test_the_twin_is_the_child_of_an_ordinary_session(trained):
    usual = childsim.session(ages=[27, 28, 30], **OPTIONS)
    assert_frame_equal(trained.untouched_trials, usual.trials)
    assert_frame_equal(*(r.trials.query("month == 27") for r in (trained, usual)))


def test_training_shows_then_and_later(trained):
    changes = trained.training.set_index(["outcome", "month"])["difference"]
    assert changes["utterances_heard"].to_dict() == {28: 5, 30: 9}
    assert (changes[TRANSITIVE].abs() > 0.005).all()
    assert "untouched twins" in trained.finding


def test_a_sweep_gives_the_same(trained, file, monkeypatch):
    monkeypatch.setattr(studies, "_illustrate", lambda *_: None)
    (study := file.with_name("study.toml")).write_text(
        'children = 2\nages = [27, 28, 30]\ndesigns = ["gertner-fisher-2012"]\n'
        'input.utterances_per_month = 20000\n[vary]\ntraining = ["none", "training.toml"]'
    )
    swept = childsim.sweep(study, out=file.parent / "out", workers=1)
    assert set(swept.training["cell"]) == {2}
    assert_frame_equal(swept.training[trained.training.columns], trained.training)
    paired = swept.effects.set_index(["cell", "outcome"])["difference"][2, f"{TRANSITIVE} at 30"]
    changes = trained.training.set_index(["outcome", "month"])["difference"]
    assert paired == pytest.approx(changes[TRANSITIVE, 30])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (LESION, {"ages": [21]}, "28 months falls outside"),
        (LESION, {"learner": "connor2009"}, "Only the learner 'child'"),
        ('age = 20\ncues_off = "animate"', {}, "Did you mean 'animacy'"),
    ],
)
def test_impossible_training_is_refused(tmp_path, text, options, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(ChildsimError, match=f"bad.toml: .*{message}"):
        childsim.session(training=tmp_path / "bad.toml", **OPTIONS, **options)
