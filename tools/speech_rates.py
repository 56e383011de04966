"""The rates on which the built-in speech is fitted to real English speech, and held against it."""

from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from childsim.analysis.speech.statistics import NOUNS, final_words, noun_positions, per_utterance
from childsim.corpora.corpus import Corpus, WordClass
from childsim.environment.annotation.inventory import KIND_OF_CLASS, KINDS
from childsim.environment.world.files import World, load_world

from .constructions import constructions, marked_places

LENGTHS = (1, 2, 3, 4, 5, 6, 8, 11)
# The pools differ on the last three, which are left to the rates of words and constructions.
UNCOUNTED = (WordClass.UNTAGGED, WordClass.WH, WordClass.ADJECTIVE, WordClass.CONJUNCTION)


@cache
def _world() -> World:
    return load_world("child")


def animacy(corpus: Corpus) -> NDArray[np.int64]:
    """+1, -1 or 0 for each word, by the child's world. A name that it lacks is animate."""
    nouns, of_concept = _world().nouns, _world().hierarchy.animacy
    signs = [
        of_concept[nouns[lemma.lower()][0]] if lemma.lower() in nouns else lemma.istitle()
        for lemma in corpus.vocabulary
    ]
    return np.array(signs, np.int64)[corpus.lemmas] * np.isin(corpus.classes, NOUNS)


def ends_in_ing(corpus: Corpus) -> NDArray[np.bool_]:
    return np.array([word.endswith("ing") for word in corpus.vocabulary])[corpus.words]


def structure(corpus: Corpus) -> pd.DataFrame:
    """For each utterance, its count of each thing that a child's learning depends on."""
    noun, verb = np.isin(corpus.classes, NOUNS), corpus.classes == WordClass.VERB
    final, signs, lengths = final_words(corpus), animacy(corpus), np.diff(corpus.offsets)
    tokens = {c.name: corpus.classes == c for c in WordClass if c not in UNCOUNTED} | {
        "words": np.ones_like(noun),
        "verb in -ing": verb & ends_in_ing(corpus),
        "final verb": verb & final,
        "final noun": (corpus.classes == WordClass.NOUN) & final,
        "lone verb": verb & np.repeat(lengths == 1, lengths),
        "lone noun": (corpus.classes == WordClass.NOUN) & np.repeat(lengths == 1, lengths),
    }
    for position, there in noun_positions(corpus).items():
        tokens[position] = there
        tokens[f"{position}: animate"] = there & (signs > 0)
        tokens[f"{position}: inanimate"] = there & (signs <= 0)
    counts = {name: per_utterance(corpus, found) for name, found in tokens.items()}
    nouns, has_verb = np.minimum(per_utterance(corpus, noun), 3), counts["VERB"] > 0
    cases = {"with a verb": has_verb}
    cases |= {f"{n} nouns with a verb": has_verb & (nouns == n) for n in range(4)}
    cases |= {f"{n} nouns with no verb": ~has_verb & (nouns == n) for n in range(4)}
    cases |= {
        f"length from {n}": np.digitize(lengths, LENGTHS) == i + 1 for i, n in enumerate(LENGTHS)
    }
    return pd.DataFrame(counts | cases).astype(np.float32)


def usage(corpus: Corpus) -> pd.DataFrame:
    """For each utterance, its count of each construction, and of nouns in each marked place."""
    tokens, animate = constructions(corpus), animacy(corpus) > 0
    for place, there in marked_places(corpus).items():
        tokens[f"{place}: animate"] = there & animate
        tokens[f"{place}: inanimate"] = there & ~animate
    return pd.DataFrame({name: per_utterance(corpus, t) for name, t in tokens.items()}, dtype="f4")


def token_keys(corpus: Corpus) -> NDArray[np.object_]:
    """Each word as its weight is named."""
    keys = np.array([[f"{w.lower()}/{kind}" for kind in KINDS] for w in corpus.vocabulary], object)
    return keys[corpus.words, KIND_OF_CLASS[corpus.classes]]


def wording(corpus: Corpus) -> pd.DataFrame:
    """Every word, pair of neighbours, opening word, closing word and lone word, by utterance."""
    lengths, final = np.diff(corpus.offsets), final_words(corpus)
    utterances = np.repeat(np.arange(len(corpus)), lengths)
    words = np.array([word.lower() for word in corpus.vocabulary], object)[corpus.words]
    first = np.roll(final, 1)
    found = [
        (token_keys(corpus), utterances),
        (words[~final] + " " + words[~first], utterances[~final]),
        ("< " + words[first & ~final], utterances[first & ~final]),
        (words[final & ~first] + " >", utterances[final & ~first]),
        ("< " + words[first & final] + " >", utterances[first & final]),
    ]
    patterns, rows = (np.concatenate(column) for column in zip(*found, strict=True))
    return pd.DataFrame({"pattern": pd.Series(patterns, dtype=object), "utterance": rows})


def counted(found: pd.DataFrame, patterns: pd.Index, utterances: int) -> sparse.csr_array:
    columns = patterns.get_indexer(found["pattern"])
    kept = columns >= 0
    cells = found["utterance"].to_numpy()[kept], columns[kept]
    return sparse.csr_array((np.ones(kept.sum()), cells), (utterances, len(patterns)))
