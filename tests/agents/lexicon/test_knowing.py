import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.agents.lexicon.knowing import Exposure, word_odds
from childsim.agents.lexicon.parameters import LexiconParameters, MaturationParameters

USUAL = Exposure(*np.array([[100.0], [1e-4], [0.0], [0.0], [0.0]]))
LEXICON = LexiconParameters()


def odds(standing=0.0, **changes):
    return word_odds(USUAL._replace(**changes), standing, LEXICON)[0]


def test_the_odds_follow_the_equation_of_the_manual():
    habituation = LEXICON.habituation * np.log(1 + 100 / LEXICON.habituation_rate)
    ease = 0.5 * LEXICON.final_effect + 0.2 * LEXICON.content_gain - 0.1 * LEXICON.length_effect
    expected = np.log(100 / LEXICON.word_hearings) + 0.3 + ease - habituation
    assert np.log(odds(0.3, final=0.5, content=0.2, length=0.1)) == pytest.approx(expected)


def test_twice_the_hearings_double_the_odds_and_none_give_none():
    assert odds(strength=np.array([200.0])) == pytest.approx(2 * odds())
    assert odds(strength=np.zeros(1)) == 0


@given(st.floats(0, 1200), st.floats(0, 1200))
def test_efficiency_is_bounded_and_never_falls(age, more):
    efficiency = MaturationParameters().efficiency
    assert 0 <= efficiency(age) <= efficiency(age + more) <= 1
