import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from childsim import ChildsimError, Config, configure
from childsim.sim.configuration.config import parse_settings

VALUES = st.recursive(
    st.integers() | st.floats() | st.text(max_size=8) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
KEYS = st.sampled_from([*Config().settings(), "input", "roles", "set", "input.x.y", "seed.x", ""])


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("roles.feedbak=2", "Did you mean 'roles.feedback'"),
        ("feedback=2", "Did you mean 'roles.feedback'"),
        ("rolls.feedback=2", "Did you mean 'roles.feedback'"),
        ("roles.feedback=4", "should be 1, 2, 3 or 'gold'"),
        ("input.utterances_per_month=-5", "input.utterances_per_month = -5 is not allowed"),
        ("input.dose_spread=nan", "input.dose_spread"),
        ("months=30:8", "end before they start"),
        ("months=8", "two ages"),
        ("ages=21:25", "a list of months"),
        ("ages=2;1", "a list of months"),
        ("children=0", "greater than or equal to 1"),
        ("select.children=Eve", "none was given"),
        ("children", "KEY=VALUE"),
    ],
)
def test_a_bad_setting_gets_one_clear_line(assignment, message):
    with pytest.raises(ChildsimError, match=message) as error:
        configure(settings=parse_settings([assignment]))
    assert "\n" not in str(error.value)


def test_options_outrank_settings_which_outrank_the_file(tmp_path):
    file = tmp_path / "config.toml"
    file.write_text('Seed = 5\nchildren = 3\nmonths = [9, 12]\n[set]\n"roles.feedback" = 3\n')
    config = configure(file, {"children": "4", "seed": "6"}, seed=7)
    assert (config.seed, config.children, config.months, config.roles.feedback) == (
        7,
        4,
        (9, 12),
        3,
    )


def test_paths_in_a_file_are_relative_to_it(tmp_path):
    (tmp_path / "Eve").mkdir()
    file = tmp_path / "config.toml"
    file.write_text('corpus = ["Eve", "brown-srl"]\ndesigns = ["mine.toml", "yuan-2012"]\n')
    config = configure(file)
    assert config.corpus == (str(tmp_path / "Eve"), "brown-srl")
    assert config.designs == (str(tmp_path / "mine.toml"), "yuan-2012")


def test_a_results_folder_does_not_hide_the_design_that_it_is_named_after(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "yuan-2012").mkdir()
    config = configure(designs="yuan-2012", probe="brown-srl/Sarah")
    assert (config.designs, config.probe) == (("yuan-2012",), ("brown-srl/Sarah",))


def test_choices_may_be_typed_in_any_case():
    typed = {"learner": "Child", "roles.feedback": "GOLD", "caregiver.word_order": "sov"}
    settings = configure(settings=typed).settings()
    assert [settings[key] for key in typed] == ["child", "gold", "SOV"]


def test_a_published_age_rounds_to_the_nearest_month():
    assert configure(ages="25.45, 20.5").ages == (21, 25)


def test_a_saved_config_loads_as_itself(tmp_path):
    config = configure(settings={"roles.feedback": "gold", "looking.side_bias": "0.1"}, ages=[21])
    (tmp_path / "c.toml").write_text(tomli_w.dumps(config.model_dump(mode="json")))
    assert configure(tmp_path / "c.toml") == config


@given(st.dictionaries(KEYS, VALUES, max_size=3))
def test_any_settings_give_a_config_or_a_clear_error(settings):
    try:
        assert isinstance(configure(settings=settings), Config)
    except ChildsimError as error:
        assert str(error).endswith((".", "?"))
