import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.environment.heard import pieces
from childsim.environment.stems import StemParameters, Stems


@pytest.mark.parametrize(
    ("word", "forms"),
    [("She’s", ["she", "'s"]), ("ice+cream", ["icecream"]), ("Big_Bird", ["bigbird"])],
)
def test_a_contraction_is_two_forms_and_a_compound_one(word, forms):
    assert pieces(word) == forms


@pytest.mark.parametrize(
    ("form", "stem", "ending"),
    [
        ("dogs", "dog", "s"),
        ("making", "make", "ing"),
        ("running", "run", "ing"),
        ("using", "use", "ing"),
        ("thing", "thing", ""),
        ("is", "is", ""),
        ("gorping", "gorping", "ing"),
    ],
)
def test_stems_and_endings_come_from_the_forms_alone(built_in, form, stem, ending):
    stems = built_in.heard.stems
    assert (stems.stem(form), stems.ending(form)) == (stem, ending)


def test_the_forms_of_a_new_word_share_a_trunk(built_in):
    assert len(set(map(built_in.heard.stems.trunk, ("stipe", "stipes", "stiping", "stiped")))) == 1


@given(st.sets(st.text("aeinst", min_size=1, max_size=7), min_size=1, max_size=60))
def test_in_any_language_a_stem_is_a_heard_form_and_its_own_stem(forms):
    stems = Stems(dict.fromkeys(sorted(forms), 1e-4), StemParameters())
    for form in forms:
        assert stems.stem(form) in forms
        assert stems.stem(stems.stem(form)) == stems.stem(form)
        assert form.endswith(stems.ending(form))
