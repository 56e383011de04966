import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.agents.word_finder.nouns import Evidence, MeaningParameters, WordLearner
from childsim.agents.word_finder.slots import OBJECT_SLOT, SLOTS, empty_memory
from childsim.agents.word_finder.transcript import fill_by_word_order
from childsim.corpora.corpus import Corpus, WordClass
from childsim.environment.annotation.inventory import Inventory
from childsim.environment.world.files import SeedLexicon, load_world

HIERARCHY = load_world("child").hierarchy
NUMBER = HIERARCHY.numbers
SEEDS = SeedLexicon(
    {noun: NUMBER[noun] for noun in ("dog", "apple", "hat", "shoe", "cat")}, {"eat": NUMBER["eat"]}
)
VERBS = {"eat", "wear", "bark"}
OTHERS = {"the": WordClass.DETERMINER, "yummy": WordClass.ADJECTIVE}
SPEECH = [
    "eat the dax",
    "eat the apple",
    "wear the hat",
    "wear the shoe",
    "wear the toma",
    "the dog bark",
    "the cat bark",
    "the wug bark",
    "yummy apple",
    "yummy blicket",
]


class Pupil:
    def __init__(self, utterances=SPEECH, **settings):
        utterances = [utterance.split() for utterance in utterances]
        vocabulary, words = np.unique(sum(utterances, []), return_inverse=True)
        classes = [
            WordClass.VERB if w in VERBS else OTHERS.get(w, WordClass.NOUN) for w in vocabulary
        ]
        offsets = np.cumsum([0, *map(len, utterances)])
        ages = np.zeros(len(utterances), np.int16)
        corpus = Corpus(tuple(vocabulary), words, words, np.uint8(classes)[words], offsets, ages)
        self.inventory = inventory = Inventory(corpus)
        self.number = {lemma: number for number, lemma in enumerate(inventory.lemmas)}
        parameters = MeaningParameters(**settings)
        self.learner = WordLearner(Evidence(inventory, HIERARCHY, SEEDS, parameters), parameters)
        self.known = np.arange(len(inventory)) > 0
        self.memory = empty_memory(inventory.speech)
        self.memory.heard[:] = True
        fill_by_word_order(inventory.speech, inventory.kinds, self.memory.fillers)

    def revise(self):
        self.learner.revise(self.known, self.memory)
        return self

    def means(self, word):
        concept = self.learner.meanings[self.number[word]]
        return HIERARCHY.path(concept) if concept >= 0 else ""


def test_a_seed_verbs_constraint_places_its_filler():
    assert Pupil(analogy=False).revise().means("dax").endswith("/food")


def test_analogy_places_a_noun_beside_an_unknown_verb():
    pupil = Pupil().revise()
    assert pupil.means("toma").endswith("/clothing")
    assert pupil.means("wug").endswith("/animals")
    assert pupil.learner.animacy[[pupil.number["wug"], pupil.number["toma"]]].tolist() == [1, -1]
    assert pupil.learner.beliefs.hypotheses(pupil.number["toma"])[0].concept == NUMBER["clothing"]
    assert not Pupil(analogy=False, several_unknowns=False).revise().means("toma")


def test_neighbours_place_a_noun_that_fills_no_slot():
    assert Pupil().revise().means("blicket").endswith("/food")
    assert not Pupil(neighbours=False).revise().means("blicket")


def test_a_verb_is_judged_by_its_fillers():
    pupil = Pupil().revise()
    best = pupil.learner.beliefs.hypotheses(pupil.number["wear"])[0].concept
    assert HIERARCHY.is_a(best, NUMBER["dress_in"])
    differing = np.flatnonzero(pupil.learner.noun_meanings != pupil.learner.meanings)
    assert {pupil.inventory.lemmas[lexeme] for lexeme in differing} == {"wear", "bark"}


def test_only_known_words_teach_or_get_a_meaning():
    pupil = Pupil()
    pupil.known[[pupil.number[word] for word in ("yummy", "dog", "toma")]] = False
    assert pupil.revise().means("dog") == pupil.means("toma") == ""
    assert "food" not in pupil.means("blicket")


def test_unheard_speech_teaches_nothing():
    pupil = Pupil()
    pupil.memory.heard[-1] = False
    assert not pupil.revise().means("blicket")


def test_each_direction_of_the_coupling_can_be_cut():
    assert not Pupil(neighbours=False, roles_fill_slots=False).revise().means("dax")
    pupil = Pupil(animacy_teaches_roles=False).revise()
    assert pupil.means("wug").endswith("/animals")
    assert pupil.learner.animacy[[pupil.number["wug"], pupil.number["dog"]]].tolist() == [0, 1]


def test_a_new_reading_of_an_utterance_replaces_the_old():
    pupil = Pupil(["eat the dax"], analogy=False).revise()
    assert pupil.means("dax").endswith("/food")
    pupil.memory.fillers[2] -= 1
    assert pupil.revise().means("dax").endswith("/animate")


def test_a_copy_goes_on_learning():
    pupil = copy.deepcopy(Pupil(analogy=False))
    assert pupil.revise().means("dax").endswith("/food")


@pytest.mark.parametrize("settings", [{}, {"analogy": False}])
def test_a_dialogue_places_a_novel_noun_and_asking_changes_nothing(settings):
    asked, left_alone = Pupil(**settings).revise(), Pupil(**settings).revise()
    dialogue = asked.inventory.encode_plain([["eat", "the", "fep"]])
    fillers = np.int32([0, 0, asked.number["eat"] * SLOTS + OBJECT_SLOT])
    before = asked.learner.infer_noun(dialogue, [], fillers, asked.known)
    after = asked.learner.infer_noun(dialogue, [2], fillers, asked.known)
    assert before[NUMBER["food"]] < 0.2 and after[NUMBER["food"]] > 0.8
    assert after[NUMBER["thing"]] == pytest.approx(1)
    assert asked.means("wear")
    for lexeme in range(len(asked.known)):
        assert asked.revise().learner.beliefs.hypotheses(lexeme) == (
            left_alone.revise().learner.beliefs.hypotheses(lexeme)
        )


WORDS = st.sampled_from(["the", "yummy", "eat", "wear", "dog", "apple", "dax", "wug"])


@given(st.lists(st.lists(WORDS, min_size=1, max_size=6).map(" ".join), min_size=1, max_size=6))
def test_on_any_speech_nouns_mean_things_and_verbs_actions(utterances):
    pupil = Pupil(utterances).revise().revise()
    for word, lexeme in pupil.number.items():
        for hypothesis in pupil.learner.beliefs.hypotheses(lexeme):
            assert HIERARCHY.is_action[hypothesis.concept] == (word in VERBS)
            assert word not in OTHERS and 0 < hypothesis.probability <= 1 + 1e-9
