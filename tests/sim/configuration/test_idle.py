import pytest

from childsim.analysis.cohorts import command as trajectories
from childsim.parameter import bounds
from childsim.sim.configuration.config import Config
from childsim.sim.configuration.idle import idle_settings

BRIEF = {
    "children": 1,
    "months": "24:25",
    "designs": "naigles-1990",
    "input.utterances_per_month": 3000,
}


def other_values(config):
    """Another value for every number and switch of the learners and the input."""
    for name in ("lexicon", "roles", "recovery", "meanings", "input"):
        group = getattr(config, name)
        for field, value in group:
            if type(value) is bool:
                yield f"{name}.{field}", not value
            elif type(value) is float:
                low, high = bounds(type(group), field)
                yield f"{name}.{field}", (value + (low if value > low else high)) / 2


@pytest.mark.parametrize(
    "chosen",
    [
        {},
        {"recovery.account": "conjunction"},
        {"recovery.account": "none"},
        {"learner": "connor2009"},
    ],
)
def test_a_setting_that_is_said_to_do_nothing_does_nothing(chosen, cohort):
    config = Config().changed(BRIEF | chosen)
    values = dict(other_values(config))
    idle = {
        key: new for key, new in values.items() if key in idle_settings(config.changed({key: new}))
    }
    plain, changed = cohort(BRIEF | chosen), cohort(BRIEF | chosen | idle)
    assert len(idle) >= 5
    for name in ("trajectory", "trials", "cues", "words"):
        assert plain.tables[name].equals(changed.tables[name])


def test_the_finding_says_so_and_does_not_call_the_run_changed():
    said = trajectories.run(
        settings=BRIEF | {"months": "8:8", "recovery.maturation_age": 30}
    ).finding
    assert "Setting recovery.maturation_age does nothing under the account verb_finding" in said
    assert "with input.utterances_per_month changed" in said
