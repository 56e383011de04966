import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim import ChildsimError
from childsim.environment.experiments.training import Phase, load_training


def load(folder, text):
    (folder / "training.toml").write_text(text)
    return load_training(str(folder / "training.toml"))


@given(st.integers(1, 12), st.integers(0, 500))
def test_the_hearings_are_spread_evenly(months, more):
    phase = Phase(age=20, sentences=["Hi"], times=months + more, months=months)
    times = [phase.times_in(month) for month in range(19, 21 + months)]
    assert sum(times) == months + more and times[0] == times[-1] == 0
    assert max(times) - min(times[1:-1]) <= 1


def test_sentences_may_stand_in_a_file_and_phases_in_a_list(tmp_path):
    (tmp_path / "lines.txt").write_bytes(b"Look!\r\n\r\nHe gorps. So does she\r\n")
    found = load(
        tmp_path,
        '[[Phases]]\nage = 24\ncues_off = "animacy"\n[[Phases]]\nAge = 20\nFile = "lines.txt"',
    )
    assert str(found) == "heard 3 sentences × 1 at 20 months, then lost animacy at 24 months"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("age = 20", "needs `sentences`"),
        ('sentences = "Hi"', "'age' is missing"),
        ('age = 20\nsentence = "Hi"', "Did you mean 'sentences'"),
        ('age = 20\nsentences = "Hi"\nmonths = 3', "cannot be spread"),
        ('age = 20\nsentences = "Look! See"\ntimes = 600000', "over the limit"),
        ('age = 20\ncues_off = "animacy"\nmonths = 3', "lost for good"),
        ('age = 20\nfile = "absent.txt"', "Cannot read"),
        ('age = 20\n[[phases]]\nsentences = "Hi"', "every key goes under"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(ChildsimError, match=f"training.toml: .*{message}"):
        load(tmp_path, text)
