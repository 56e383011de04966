"""The caregiver's drafts written out as in a transcript, with their gold roles."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...corpora.annotation.gold import Gold
from ...corpora.corpus import Corpus, WordClass
from .clauses import classes_of, roles_of
from .derivation import Draft
from .grammar import Grammar


def write_out(draft: Draft, grammar: Grammar, ages: NDArray[np.int16]) -> tuple[Corpus, Draft]:
    """The corpus, and the draft with one word for each of its words."""
    data, forms = grammar.lexicon.data, [word.form for word in grammar.words]
    vowel = np.array([form[0].lower() in data["vowels"] for form in forms])
    before_vowel = grammar.respelled(data["before_vowel"])[draft.words]
    words = np.where(np.roll(vowel[draft.words], -1), before_vowel, draft.words)

    # A clitic leans only on the word that the grammar put before it; otherwise it is said in full.
    clitic = np.array([form in data["clitics"] for form in forms])[words]
    leaning = clitic & (np.diff(draft.places, prepend=-2) == 1)
    hosts = np.flatnonzero(leaning) - 1
    pairs, contractions = pd.factorize(words[hosts] * len(forms) + words[leaning])
    spoken = grammar.respelled(data["clitics"])[words]
    lemmas = spoken + len(forms) + len(contractions)
    spoken[hosts] = len(forms) + pairs

    spellings = [
        *forms,
        *(forms[pair // len(forms)] + forms[pair % len(forms)] for pair in contractions),
        *(word.lemma for word in grammar.words),
    ]
    numbers, vocabulary = pd.factorize(np.array(spellings, object))
    draft = draft.take(~leaning)
    corpus = Corpus(
        tuple(vocabulary),
        numbers[spoken[~leaning]].astype(np.int32),
        numbers[lemmas[~leaning]].astype(np.int32),
        classes_of(draft, grammar),
        np.searchsorted(draft.utterances, np.arange(len(ages) + 1)),
        ages,
    )
    return corpus, draft


def gold_of(corpus: Corpus, draft: Draft, transcript_of: NDArray[np.int32]) -> Gold:
    verbs = np.flatnonzero(corpus.classes == WordClass.VERB)
    utterances = draft.utterances[verbs]
    return Gold(
        corpus.take(utterances),
        (verbs - corpus.offsets[utterances]).astype(np.int32),
        roles_of(draft, verbs, corpus.offsets),
        utterances.astype(np.int32),
        transcript_of[utterances],
    )
