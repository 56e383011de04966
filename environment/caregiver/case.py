"""Case marking: an ending on each noun that heads an object."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...corpora.corpus import Corpus, WordClass
from .derivation import Draft
from .grammar import Function, Grammar


def mark_case(corpus: Corpus, draft: Draft, grammar: Grammar) -> Corpus:
    """The draft has one word for each word of the corpus. A marked noun keeps its lemma."""
    vocabulary, words = list(corpus.vocabulary), corpus.words.copy()
    heads, functions = _heads(corpus, draft), draft.functions[draft.phrases]
    for function, ending in grammar.lexicon.data["case_endings"].items():
        marked = heads & (functions == Function[function.upper()])
        numbers, stems = pd.factorize(corpus.words[marked])
        words[marked] = len(vocabulary) + numbers
        vocabulary += [corpus.vocabulary[stem] + ending for stem in stems]
    return replace(corpus, vocabulary=tuple(vocabulary), words=words)


def _heads(corpus: Corpus, draft: Draft) -> NDArray[np.bool_]:
    """Every noun but a possessor and one that follows a preposition in its own phrase."""
    tokens = np.arange(len(corpus.words))
    phrase_start = np.maximum.accumulate(tokens * (np.diff(draft.phrases, prepend=-1) != 0))
    preposition = np.maximum.accumulate(
        np.where(corpus.classes == WordClass.PREPOSITION, tokens, -1)
    )
    possessor = np.array(["'" in word for word in corpus.vocabulary])[corpus.words]
    return (corpus.classes == WordClass.NOUN) & ~possessor & (preposition < phrase_start)
