import pytest

from childsim.analysis.studies.held import held_effects
from childsim.sim.sweeps.study import read_study

DOSE, NOISE = "input.utterances_per_month", "looking.side_bias"


@pytest.mark.parametrize(
    "vary",
    [
        f'[vary]\n"{DOSE}" = [1000, 3000]\n"{NOISE}" = [0, 0.1]',
        f'sample = {{ method = "sobol", points = 64 }}\n[vary]\n"{DOSE}" = [1000, 3000]\n'
        f'"{NOISE}" = {{ low = 0, high = 0.1 }}',
    ],
)
def test_each_setting_is_credited_with_its_own_effect(vary, tmp_path):
    (file := tmp_path / "study.toml").write_text(vary)
    cells = (study := read_study(file)).cells
    means = (cells[DOSE] / 10 - 300 * cells[NOISE]).set_axis(cells.index + 1)
    changes = {effect.key: effect.change for effect in held_effects(study, means)}
    assert changes == pytest.approx({DOSE: 200, NOISE: -30}, rel=0.03)
