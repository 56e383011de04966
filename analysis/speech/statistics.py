"""The statistics by which one body of child-directed speech is compared with another."""

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import Corpus, WordClass
from ...errors import ChildsimError

NOUNS = (WordClass.NOUN, WordClass.PRONOUN)
COMMONEST = 100
NOUN_COUNTS = ("0 nouns", "1 noun", "2 nouns", "3+ nouns")


def speech_statistics(corpus: Corpus) -> dict[str, float]:
    """Pronouns count as nouns. All but length are taken on the fully tagged utterances."""
    tagged = fully_tagged(corpus)
    is_noun = np.isin(tagged.classes, NOUNS)
    has_verb = per_utterance(tagged, tagged.classes == WordClass.VERB) > 0
    nouns = np.minimum(per_utterance(tagged, is_noun)[has_verb], len(NOUN_COUNTS) - 1)
    counts = lemma_counts(tagged, is_noun)
    return {
        "words in an utterance": len(corpus.words) / len(corpus),
        "utterances with a lexical verb": float(has_verb.mean()),
        **{f"of those, with {name}": _share(nouns == n) for n, name in enumerate(NOUN_COUNTS)},
        "pronouns among nouns": _share(tagged.classes[is_noun] == WordClass.PRONOUN),
        f"share of the {COMMONEST} commonest nouns": (
            sum(list(counts.values())[:COMMONEST]) / sum(counts.values()) if counts else np.nan
        ),
    }


def fully_tagged(corpus: Corpus) -> Corpus:
    tagged = np.flatnonzero(per_utterance(corpus, corpus.classes == WordClass.UNTAGGED) == 0)
    if not len(tagged):
        raise ChildsimError("The speech has no fully tagged utterance to take statistics from.")
    return corpus.take(tagged)


def per_utterance(corpus: Corpus, tokens: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.diff(_before(tokens)[corpus.offsets])


def lemma_counts(corpus: Corpus, tokens: NDArray[np.bool_]) -> dict[str, int]:
    """How often each lower-case lemma stands among these tokens, commonest first."""
    counts: dict[str, int] = {}
    for lemma, count in zip(*np.unique(corpus.lemmas[tokens], return_counts=True), strict=True):
        spelling = corpus.vocabulary[lemma].lower()
        counts[spelling] = counts.get(spelling, 0) + int(count)
    return dict(sorted(counts.items(), key=lambda item: -item[1]))


def final_words(corpus: Corpus) -> NDArray[np.bool_]:
    return np.isin(np.arange(len(corpus.words)), corpus.offsets - 1)


def noun_positions(corpus: Corpus) -> dict[str, NDArray[np.bool_]]:
    """The nouns at each position that a role learner can tell, by an utterance's first verb."""
    lengths, starts = np.diff(corpus.offsets), corpus.offsets[:-1]

    def earlier(tokens: NDArray[np.bool_]) -> NDArray[np.int64]:
        before = _before(tokens)
        return before[:-1] - np.repeat(before[starts], lengths)

    def total(tokens: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.repeat(per_utterance(corpus, tokens), lengths)

    noun, verb = np.isin(corpus.classes, NOUNS), corpus.classes == WordClass.VERB
    place, nouns, has_verb = earlier(noun), total(noun), total(verb) > 0
    from_verb = place - total(noun & (earlier(verb) == 0))
    positions = {
        "just before the verb": has_verb & (from_verb == -1),
        "second before the verb": has_verb & (from_verb == -2),
        "just after the verb": has_verb & (from_verb == 0),
        "later after the verb": has_verb & (from_verb > 0),
    }
    for kind, utterances in (("with a verb", has_verb), ("with no verb", ~has_verb)):
        positions[f"only noun, {kind}"] = utterances & (nouns == 1)
        positions[f"first of two, {kind}"] = utterances & (nouns == 2) & (place == 0)
        positions[f"second of two, {kind}"] = utterances & (nouns == 2) & (place == 1)
    return {name: noun & tokens for name, tokens in positions.items()}


def _before(tokens: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(tokens)])


def _share(cases: NDArray[np.bool_]) -> float:
    return float(cases.mean()) if len(cases) else np.nan
