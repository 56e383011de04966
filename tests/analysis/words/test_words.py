import pytest

from childsim.analysis.words.command import learn_words
from childsim.analysis.words.hidden import hidden_nouns, hidden_verbs, renamed
from childsim.corpora.loading import load
from childsim.environment.annotation.inventory import Inventory
from childsim.environment.world.files import load_world
from childsim.errors import ChildsimError


def meanings(results):
    return results.words.groupby(["word", "class"])["meaning"].agg(list).to_dict()


@pytest.fixture
def typed(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "input.txt").write_bytes(text.encode(encoding))
        return [tmp_path / "input.txt"]

    return write


@pytest.mark.parametrize(
    "text",
    [
        "Secure the flarge\nFlarge the nut\nFlarge the door\n",
        "# mine\r\n\r\n1. SECURE THE FLARGE.\r\n2) “Flarge the nuts!”\r\n- flarge the door",
        "Secure the flarge. Flarge the nut. Flarge the door.",
        "secure the flarge. flarge the nut. flarge the door.",
    ],
)
def test_the_worked_examples_however_they_are_typed(typed, text):
    results = learn_words(typed(text, "utf-16"), world="assembly-line")
    assert list(results.words.columns[:4]) == ["word", "class", "meaning", "path"]
    assert results.words["path"][0] == "thing/factory-object/auto-part"
    assert meanings(results) == {
        ("flarge", "noun"): ["auto-part"],
        ("flarge", "verb"): ["install", "position"],
    }


def test_sentences_may_be_given_directly():
    results = learn_words(["Eat the dax.", "The wug is crying", "Where's the toma?"])
    assert meanings(results) == {
        ("dax", "noun"): ["food"],
        ("toma", "noun"): [""],
        ("wug", "noun"): ["animate"],
    }
    assert "3 unknown nouns and verbs, 2 got a meaning" in results.finding


def test_a_new_subconcept_extends_its_parents_path():
    best = learn_words(["Gorp the apple", "Gorp the banana", "Gorp the grapes"]).words.iloc[0]
    assert best["meaning"].endswith("(object=fruit)")
    assert best["path"].endswith(f"{best['meaning'].split('(')[0]}/{best['meaning']}")


def test_an_unparsed_line_is_reported(typed):
    results = learn_words(typed("Eat the dax\n\nthe the the"))
    assert results.unparsed[["line", "sentence"]].values.tolist() == [[3, "the the the"]]
    assert "line 3" in results.notes[1]


def test_settings_choose_the_papers_algorithm():
    def count(settings):
        return len(learn_words("Flarge the door", world="assembly-line", settings=settings).words)

    assert count({"learner": "hastings1991"}) == 2 < count({})
    assert count({"meanings.tolerance": "1"}) == 2


@pytest.mark.parametrize(
    ("text", "settings", "cause"),
    [
        ("", {}, "no sentence"),
        ("the the", {}, "parses no sentence.*line 1"),
        ("Eat it\n" + "dax " * 31, {}, "line 2: 31 words"),
        ("Get it\n" * 20_001, {"meanings.world": "assembly-line"}, "limit of 20,000"),
        ("Eat it", {"meanings.cation": False}, "Did you mean 'meanings.caution'"),
        ("Eat it", {"meanings.seed_lexicon": "spanish"}, "only in a child"),
        ("Eat it", {"learner": "connor2009"}, "Unknown word learner"),
    ],
    ids=range(7),
)
def test_refusals(typed, text, settings, cause):
    with pytest.raises(ChildsimError, match=cause):
        learn_words(typed(text), settings=settings)


def test_a_corpus_reports_only_what_the_world_lacks(corpora):
    words, world = learn_words([corpora / "chat" / "Eve"]).words, load_world("child")
    nouns = words[words["class"] == "noun"].drop_duplicates("word").set_index("word")
    assert not set(nouns.index) & set(world.nouns)
    assert nouns.at["fraser", "meaning"] == "people"
    assert set(words["class"]) == {"noun", "verb", "other"}


def test_a_corpus_in_another_language_is_refused(corpora):
    with pytest.raises(ChildsimError, match="corpus's language"):
        learn_words([corpora / "chat" / "Ornat"])


def test_hidden_words_are_renamed_and_still_placed_above_chance(corpora):
    corpus, world = load([corpora / "brown-srl" / "Sarah"]).corpus, load_world("child")
    inventory = Inventory(corpus)
    disguised = Inventory(renamed(corpus, inventory, [inventory.lexemes["shoe", "noun"]]))
    assert ("shoe", "noun") not in disguised.lexemes and "shoes" not in disguised.forms
    nouns = hidden_nouns(corpus, world, ["default"])
    assert nouns["word"].is_unique
    assert 0.95 > nouns["default"].mean() > nouns["window"].mean() > 0.3
    verbs = hidden_verbs(corpus, world)
    assert verbs["default"].mean() > verbs["strict"].mean()


@pytest.mark.parametrize(
    "text",
    [
        "MOT: you eat the dax (laughs)\nCHI: drink the wug",
        "age\tspeaker\tutterance\n18\tMOT\tyou eat the dax\n18\tCHI\tdrink the wug\n"
        "18\tMOT\tyou eat the apple",
    ],
)
def test_a_text_file_is_read_as_a_corpus_would_be(typed, text):
    heard = set(learn_words(typed(text)).words["word"])
    assert "dax" in heard and heard.isdisjoint({"mot", "chi", "age", "wug", "laugh", "laughs"})
