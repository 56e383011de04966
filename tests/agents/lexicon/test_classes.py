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


def test_the_same_form_is_a_noun_or_a_verb_by_its_context(aged):
    thing, action = (taken(aged(36), s, "wug") for s in ("I like the wug", "Can you wug it"))
    assert thing["noun"] > 0.9 > 0.1 > action["noun"]


def test_frames_are_trusted_by_degrees_and_for_nouns_first(aged):
    nouns = [taken(aged(age), "Where is the wug", "wug")["noun"] for age in (12, 21, 36)]
    verbs = [taken(aged(age), "She is wugging", "wugging")["verb"] for age in (12, 21, 36)]
    assert nouns[0] < nouns[1] and verbs == sorted(verbs)
    assert 0 < verbs[1] < 0.5 < nouns[1]


def as_verb(child, verb):
    return child.read(f"The boy and the girl are {verb}").words["verb"].iloc[-1]


@pytest.mark.parametrize("verb", ["spooning", "bottling", "chairing"])
def test_a_nouns_stem_in_a_verbs_frame_is_a_verb(aged, verb):
    assert as_verb(aged(36), verb) > 0.9


def test_more_hearings_of_a_verb_never_make_it_less_of_one(aged):
    few, many = (aged(36).hear("The dog is gorping the cat", times) for times in (20, 500))
    assert as_verb(many, "gorping") >= as_verb(few, "gorping") > 0.9


def test_every_word_of_a_long_utterance_is_analysed(aged):
    word = aged(36).hear("the dog and " * 100 + "the wug").word("wug").words.iloc[0]
    assert word["hearings"] == 1 and word["noun"] > 0.9
