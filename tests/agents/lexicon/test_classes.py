import pytest


def taken(child, sentence, word):
    return child.read(sentence).words.set_index("word").loc[word]


@pytest.mark.parametrize(
    ("sentence", "word", "kind"),
    [
        ("Where is the wug", "wug", "noun"),
        ("Can you wug it", "wug", "verb"),
        ("She is wugging", "wugging", "verb"),
        ("Can you tickle her", "her", "noun"),
    ],
)
def test_a_token_is_classed_in_its_context(aged, sentence, word, kind):
    assert taken(aged(36), sentence, word)[kind] > 0.7


def test_the_same_form_is_less_a_noun_before_a_noun(aged):
    possessive, alone = (taken(aged(36), s, "her") for s in ("I like her cup", "I like her"))
    assert possessive["noun"] < alone["noun"]


def test_frames_are_trusted_by_degrees_and_for_nouns_first(aged):
    nouns = [taken(aged(age), "Where is the wug", "wug")["noun"] for age in (12, 21, 36)]
    verbs = [taken(aged(age), "She is wugging", "wugging")["verb"] for age in (12, 21, 36)]
    assert nouns[0] < nouns[1] and verbs == sorted(verbs)
    assert 0 < verbs[1] < 0.5 < nouns[1]
