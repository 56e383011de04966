from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from childsim.agents.meanings.parameters import MeaningParameters
from childsim.agents.meanings.transcript import read_transcript
from childsim.corpora.corpus import Corpus, WordClass
from childsim.environment.annotation.inventory import Inventory
from childsim.environment.world.files import load_world

HIERARCHY = load_world("child").hierarchy
NUMBER = HIERARCHY.numbers
WORLD = replace(
    load_world("child"),
    nouns={noun: (NUMBER[noun],) for noun in ("dog", "apple", "hat", "shoe", "cat")},
    verbs={"eat": (NUMBER["eat"],)},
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
        inventory = Inventory(corpus)
        self.number = {lemma: number for number, lemma in enumerate(inventory.lemmas)}
        self.beliefs = read_transcript(
            inventory, WORLD, MeaningParameters(topic_window=0, **settings)
        )

    def means(self, word):
        hypotheses = self.beliefs.hypotheses(self.number[word])
        return HIERARCHY.path(hypotheses[0].concept) if hypotheses else ""


def test_a_seed_verbs_constraint_places_its_filler():
    assert Pupil(analogy=False).means("dax").endswith("/food")
    assert not Pupil(neighbours=False, roles_fill_slots=False).means("dax")


def test_analogy_places_a_noun_beside_an_unknown_verb():
    assert Pupil().means("toma").endswith("/clothing")
    assert Pupil().means("wug").endswith("/animals")
    assert not Pupil(analogy=False, several_unknowns=False).means("toma")


def test_neighbours_place_a_noun_that_fills_no_slot():
    assert Pupil().means("blicket").endswith("/food")
    assert not Pupil(neighbours=False).means("blicket")


def test_a_verb_is_judged_by_its_fillers():
    pupil = Pupil()
    best = pupil.beliefs.hypotheses(pupil.number["wear"])[0].concept
    assert HIERARCHY.is_a(best, NUMBER["dress_in"])


WORDS = st.sampled_from(["the", "yummy", "eat", "wear", "dog", "apple", "dax", "wug"])


@given(st.lists(st.lists(WORDS, min_size=1, max_size=6).map(" ".join), min_size=1, max_size=6))
def test_on_any_speech_nouns_mean_things_and_verbs_actions(utterances):
    pupil = Pupil(utterances)
    for word, lexeme in pupil.number.items():
        for hypothesis in pupil.beliefs.hypotheses(lexeme):
            assert HIERARCHY.is_action[hypothesis.concept] == (word in VERBS)
            assert word not in OTHERS and 0 < hypothesis.probability <= 1 + 1e-9
