"""Hide words that the world knows, a fifth at a time, and see where the word learner puts them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...agents.meanings import STRICT, MeaningParameters
from ...agents.meanings.transcript import Learned, read_transcript
from ...corpora.corpus import Corpus
from ...environment.annotation.inventory import NOUN_KIND, Inventory
from ...environment.annotation.norms import cdi_items
from ...environment.annotation.truth import CDI_CATEGORIES, noun_key
from ...environment.world import World
from .window import naive_bayes, windows

FOLDS, LEAST_HEARINGS = 5, 10

LEARNERS: Mapping[str, Mapping[str, object]] = {
    "default": {},
    "slots_alone": {"neighbours": False},
    "constraints_alone": {"analogy": False},
    "strict": STRICT,
}


def hidden_nouns(
    corpus: Corpus, world: World, learners: Iterable[str] = tuple(LEARNERS), draw: int = 0
) -> pd.DataFrame:
    """For each CDI noun heard often enough, whether each learner found its CDI category.

    Each must choose one of the eleven. `stated` asks that the default learner's meaning, which
    may be vaguer, lie in the category. `window` is the baseline, taught the same nouns.
    `draw` seeds the division into fifths.
    """
    inventory = Inventory(corpus)
    items = cdi_items(inventory, "WS")
    items = items[items["category"].isin(CDI_CATEGORIES)]
    items = items[inventory.frequencies[items["lexeme"]] >= LEAST_HEARINGS]
    right = pd.crosstab(items["lexeme"], items["category"]).reindex(columns=CDI_CATEGORIES) > 0
    right = right[inventory.kinds[right.index] == NOUN_KIND]
    tops = [world.hierarchy.numbers[name] for name in CDI_CATEGORIES]
    truth = noun_key(world, lambda noun: inventory.lexemes.get((noun, "noun")))
    speech = inventory.speech
    counts = windows(speech.offsets, speech.lexemes, speech.forms)
    taught = truth.category_of[truth.first_senses]

    folds = []
    for hidden in _folds(right.index.to_numpy(), draw):
        seen = ~np.isin(truth.words, hidden)
        guesses = {
            "window": naive_bayes(counts, truth.words[seen], taught[seen], hidden, len(tops))
        }
        for name, beliefs, words in _learners(corpus, inventory, world, hidden, learners):
            guesses[name] = np.array([beliefs.probabilities(x)[tops].argmax() for x in words])
            if name == "default":
                stated = [next((h.concept for h in beliefs.hypotheses(x)), -1) for x in words]
                guesses["stated"] = truth.category_of[stated]
        answers = np.pad(right.loc[hidden].to_numpy(), ((0, 0), (0, 1)))  # last: no category
        scores = {name: answers[np.arange(len(hidden)), guess] for name, guess in guesses.items()}
        words_and_truth = {
            "word": [inventory.lemmas[x] for x in hidden],
            "category": np.array(CDI_CATEGORIES)[answers.argmax(axis=1)],
        }
        folds.append(pd.DataFrame(words_and_truth | scores))
    return pd.concat(folds, ignore_index=True)


def hidden_verbs(corpus: Corpus, world: World) -> pd.DataFrame:
    """For each of the world's verbs heard often enough, whether its class of action was found."""
    inventory, hierarchy = Inventory(corpus), world.hierarchy
    verbs = np.array([inventory.lexemes.get((verb, "verb"), 0) for verb in world.verbs])
    classes = np.flatnonzero(hierarchy.parents == hierarchy.is_action.argmax())
    learners = ("default", "strict")
    folds = []
    for hidden in _folds(verbs[inventory.frequencies[verbs] >= LEAST_HEARINGS]):
        lemmas = [inventory.lemmas[x] for x in hidden]
        right = hierarchy.under(np.array([world.verbs[x][0] for x in lemmas]), classes).argmax(1)
        fold = {"word": lemmas, "class": np.array(hierarchy.names)[classes[right]]}
        for name, beliefs, words in _learners(corpus, inventory, world, hidden, learners):
            fold[name] = [beliefs.probabilities(x)[classes].argmax() for x in words] == right
        folds.append(pd.DataFrame(fold))
    return pd.concat(folds, ignore_index=True)


def renamed(corpus: Corpus, inventory: Inventory, hidden: NDArray[np.int64]) -> Corpus:
    """The corpus with a nonsense spelling for every form and lemma of these lexemes."""
    size, lexemes = len(corpus.vocabulary), inventory.speech.lexemes
    is_hidden = np.isin(lexemes, hidden)
    return replace(
        corpus,
        vocabulary=(
            *corpus.vocabulary,
            *(f"<form {form}>" for form in range(len(inventory.forms) + 1)),
            *(f"<lemma {lexeme}>" for lexeme in range(len(inventory))),
        ),
        words=np.where(is_hidden, size + inventory.speech.forms, corpus.words),
        lemmas=np.where(is_hidden, size + len(inventory.forms) + 1 + lexemes, corpus.lemmas),
        classes=np.where(is_hidden, inventory.speech.classes, corpus.classes),
    )


def _folds(lexemes: NDArray[np.int64], draw: int = 0) -> list[NDArray[np.int64]]:
    return np.array_split(np.random.default_rng(draw).permutation(lexemes), FOLDS)


def _learners(
    corpus: Corpus,
    inventory: Inventory,
    world: World,
    hidden: NDArray[np.int64],
    learners: Iterable[str],
) -> Iterator[tuple[str, Learned, NDArray[np.int32]]]:
    """Each learner's beliefs after the renamed corpus, and the hidden words' new numbers."""
    disguised = Inventory(renamed(corpus, inventory, hidden))
    numbers = np.zeros(len(inventory), np.int32)
    numbers[inventory.speech.lexemes] = disguised.speech.lexemes
    for name in learners:
        parameters = MeaningParameters.model_validate(LEARNERS[name])
        yield name, read_transcript(disguised, world, parameters), numbers[hidden]
