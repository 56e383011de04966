"""Strengthen or weaken the link between animacy and agency, by replacing arguments."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from .clauses import classes_of
from .derivation import Draft, derive
from .grammar import Function, Grammar

NATURAL_RELIABILITY = 0.73  # of the fitted grammar's own speech; a test keeps it true
SHAPES = ("object", "singular", "plural", "conjoined")
ARGUMENTS = (Function.SUBJ, Function.OBJ, Function.IOBJ, Function.OBL, Function.BY)


class Arguments(NamedTuple):
    """The subjects, objects and obliques of lexical verbs whose first noun has an animacy."""

    phrases: NDArray[np.int64]
    heads: NDArray[np.int64]  # where that noun stands
    animate: NDArray[np.bool_]
    agent: NDArray[np.bool_]


def find_arguments(draft: Draft, grammar: Grammar) -> Arguments:
    verb_of = np.zeros(len(draft.parents), np.uint8)
    verbs = draft.phrases[classes_of(draft, grammar) == WordClass.VERB]
    verb_of[draft.parents[verbs]] = draft.functions[verbs]
    animacy = np.array([grammar.lexicon.animacy(word) for word in grammar.words])[draft.words]
    functions, verb = draft.functions[draft.phrases], verb_of[draft.parents[draft.phrases]]
    argument = np.isin(functions, ARGUMENTS)
    nouns = np.flatnonzero(argument & (verb != Function.NONE) & (animacy != 0))
    phrases, first = np.unique(draft.phrases[nouns], return_index=True)
    heads = nouns[first]
    agent = (functions[heads] == Function.SUBJ) & (verb[heads] == Function.VERB)
    agent |= functions[heads] == Function.BY
    return Arguments(phrases, heads, animacy[heads] > 0, agent)


def set_reliability(
    draft: Draft,
    grammar: Grammar,
    ages: NDArray[np.int16],
    reliability: float,
    rng: np.random.Generator,
) -> Draft:
    """Above the natural level some arguments take the animacy of their role, below it a coin's."""
    if reliability == NATURAL_RELIABILITY:
        return draft
    arguments = find_arguments(draft, grammar)
    lot, coin = rng.random((2, len(arguments.phrases)))
    if reliability > NATURAL_RELIABILITY:
        share = (reliability - NATURAL_RELIABILITY) / (1 - NATURAL_RELIABILITY)
        animate = arguments.agent
    else:
        share = 1 - reliability / NATURAL_RELIABILITY
        animate = coin * len(coin) < arguments.animate.sum()
    changed = (lot < share) & (animate != arguments.animate)

    starts = np.array(
        [[grammar.starts[f"{a}_{shape}"] for shape in SHAPES] for a in ("inanimate", "animate")]
    )[animate.astype(int), _shapes(draft, grammar, arguments)]
    stand_ins, _ = derive(grammar, starts, ages[draft.utterances[arguments.heads]], rng)
    stand_ins = stand_ins.take(changed[stand_ins.utterances])
    return _replace(draft, grammar, stand_ins.words, arguments.heads[stand_ins.utterances])


def _shapes(draft: Draft, grammar: Grammar, arguments: Arguments) -> NDArray[np.int64]:
    """What each argument's replacement must be, for the verb to agree."""
    plural = np.array([word.plural for word in grammar.words])[draft.words[arguments.heads]]
    conjoined = draft.phrases[classes_of(draft, grammar) == WordClass.CONJUNCTION]
    cases = {
        "object": draft.functions[arguments.phrases] != Function.SUBJ,
        "conjoined": np.isin(arguments.phrases, conjoined),
        "plural": plural,
    }
    return np.select(
        list(cases.values()), [SHAPES.index(shape) for shape in cases], SHAPES.index("singular")
    )


def _replace(
    draft: Draft, grammar: Grammar, words: NDArray[np.int64], heads: NDArray[np.int64]
) -> Draft:
    """Put new words where these heads stand. Of their phrases only an opening preposition stays."""
    opening = np.diff(draft.phrases, prepend=-1) != 0
    preposition = opening & (classes_of(draft, grammar) == WordClass.PREPOSITION)
    kept = np.flatnonzero(preposition | ~np.isin(draft.phrases, draft.phrases[heads]))
    sources = np.concatenate([kept, heads])
    replaced = draft.take(sources)._replace(
        words=np.concatenate([_agreeing(draft, grammar, heads)[kept], words]),
        places=np.concatenate([draft.places[kept], np.full(len(heads), -2)]),
    )
    return replaced.take(np.argsort(sources, kind="stable"))


def _agreeing(draft: Draft, grammar: Grammar, heads: NDArray[np.int64]) -> NDArray[np.int64]:
    """The words, with "am" and its like made plural where a plural replaces the speaker."""
    plural = np.array([word.plural for word in grammar.words])
    subjects = draft.phrases[heads[plural[draft.words[heads]]]]
    clauses = draft.parents[subjects[draft.functions[subjects] == Function.SUBJ]]
    agreeing = grammar.respelled(grammar.lexicon.data["plural_agreement"])[draft.words]
    return np.where(np.isin(draft.parents[draft.phrases], clauses), agreeing, draft.words)
