import pytest

from childsim import ChildsimError, configure
from childsim.sim.sweeps.study import read_study

DOSE = "input.utterances_per_month"


@pytest.mark.parametrize(("key", "written"), [(DOSE, "100.000"), ("children", "1.000")])
def test_a_dot_that_may_mark_thousands_is_refused(tmp_path, key, written):
    (tmp_path / "config.toml").write_text(f"{key} = {written}")
    for arguments in ([None, {key: written}], [tmp_path / "config.toml"]):
        with pytest.raises(ChildsimError, match=f"two ways. Write {written.replace('.', '')} or"):
            configure(*arguments)


@pytest.mark.parametrize("levels", ["[50.000, 100.000]", "{ low = 50.000, high = 100.000 }"])
def test_so_it_is_in_a_study(tmp_path, levels):
    (tmp_path / "study.toml").write_text(f"[vary]\n{DOSE} = {levels}")
    with pytest.raises(ChildsimError, match="two ways"):
        read_study(tmp_path / "study.toml").config(0)


def test_a_number_with_one_reading_is_taken(tmp_path):
    (tmp_path / "config.toml").write_text(f"{DOSE} = 1e5\ninput.dose_spread = 1.000")
    config = configure(tmp_path / "config.toml")
    assert (config.input.utterances_per_month, config.input.dose_spread) == (100_000, 1)
