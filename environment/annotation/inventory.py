"""Speech in the units that a child learns: lexemes, word forms and endings, each as a number."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...corpora.corpus import Corpus, WordClass, spans
from ...randomness import keys

Key = TypeVar("Key", bound=Hashable)

NOVEL = 0  # the number of every lexeme, form and ending that the input never holds
ENDING_LETTERS = 2
LEAST_COVERAGE = 0.05  # of a word list, for anything to be learned from it
KINDS = ("other", "noun", "verb")
OTHER_KIND, NOUN_KIND, VERB_KIND = range(3)

KIND_OF_CLASS = np.zeros(len(WordClass), np.uint8)
KIND_OF_CLASS[[WordClass.NOUN, WordClass.PRONOUN]] = NOUN_KIND
KIND_OF_CLASS[WordClass.VERB] = VERB_KIND


class Sentences(NamedTuple):
    """Sentence `s` is the tokens `offsets[s]:offsets[s + 1]` of the other arrays."""

    offsets: NDArray[np.int64]
    lexemes: NDArray[np.int32]
    forms: NDArray[np.int32]
    endings: NDArray[np.int32]
    classes: NDArray[np.uint8]


def take(sentences: Sentences, rows: NDArray[np.integer]) -> Sentences:
    tokens, offsets = spans(sentences.offsets, rows)
    _, lexemes, forms, endings, classes = sentences
    return Sentences(offsets, lexemes[tokens], forms[tokens], endings[tokens], classes[tokens])


class Inventory:
    """The lexemes of one input. A lexeme is a lower-case lemma as noun, verb or other."""

    def __init__(self, corpus: Corpus) -> None:
        spellings, lowered = _lower(corpus.vocabulary)
        forms, form_spellings = pd.factorize(lowered[corpus.words])
        self.forms = _numbered(spellings[form_spellings])
        self.endings = _numbered(dict.fromkeys(form[-ENDING_LETTERS:] for form in self.forms))

        # A word without a tag is taken as the corpus most often tags that form elsewhere.
        tags = lowered[corpus.lemmas] * len(WordClass) + corpus.classes
        tagged = corpus.classes != WordClass.UNTAGGED
        usual = form_spellings * len(WordClass) + WordClass.UNTAGGED
        _fill_with_commonest(usual, forms[tagged], tags[tagged])
        lemmas, classes = np.divmod(np.where(tagged, tags, usual[forms]), len(WordClass))

        lexemes, tagged_lemmas = pd.factorize(lemmas * len(KINDS) + KIND_OF_CLASS[classes])
        self.lemmas: tuple[str, ...] = ("", *spellings[tagged_lemmas // len(KINDS)])
        self.kinds = np.concatenate([[OTHER_KIND], tagged_lemmas % len(KINDS)]).astype(np.uint8)
        self.lexemes = _numbered(
            zip(self.lemmas[1:], (KINDS[kind] for kind in self.kinds[1:]), strict=True)
        )
        ending_of_form = _look_up(self.endings, ["", *(f[-ENDING_LETTERS:] for f in self.forms)])
        self.speech = Sentences(
            corpus.offsets,
            (lexemes + 1).astype(np.int32),
            (forms + 1).astype(np.int32),
            ending_of_form[forms + 1],
            classes.astype(np.uint8),
        )
        capitals = np.array([word[:1].isupper() for word in corpus.vocabulary])[corpus.lemmas]
        self.is_name = self._names(capitals)

    def __len__(self) -> int:
        return len(self.lemmas)

    @cached_property
    def frequencies(self) -> NDArray[np.int64]:
        return np.bincount(self.speech.lexemes, minlength=len(self))

    @cached_property
    def longest(self) -> int:
        """Words in the longest utterance."""
        return int(np.diff(self.speech.offsets).max(initial=0))

    @cached_property
    def letters(self) -> NDArray[np.int64]:
        return np.array([len(lemma) for lemma in self.lemmas])

    @cached_property
    def keys(self) -> NDArray[np.uint64]:
        """A number for each lexeme that is the same in every corpus."""
        return keys(["", *self.lexemes])

    @cached_property
    def pairs(self) -> NDArray[np.int32]:
        """For each token, a number for its form and kind together with the form before it."""
        forms = self.speech.forms.astype(np.int64)
        before = np.roll(forms, 1)
        before[self.speech.offsets[:-1]] = NOVEL
        both = before * (len(self.forms) + 1) + forms
        return pd.factorize(both * len(KINDS) + self.kinds[self.speech.lexemes])[0].astype(np.int32)

    @cached_property
    def classes(self) -> NDArray[np.uint8]:
        """Each lexeme's usual word class."""
        usual = np.zeros(len(self), np.uint8)
        _fill_with_commonest(usual, self.speech.lexemes, self.speech.classes)
        return usual

    @cached_property
    def lexeme_of_form(self) -> NDArray[np.int32]:
        """The lexeme that each form usually is."""
        usual = np.zeros(len(self.forms) + 1, np.int32)
        _fill_with_commonest(usual, self.speech.forms, self.speech.lexemes)
        return usual

    def _names(self, capitals: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """The nouns mostly written with a capital, unless most nouns are, as in German."""
        nouns = self.classes == WordClass.NOUN
        names = nouns & (
            2 * np.bincount(self.speech.lexemes, capitals, len(self)) > self.frequencies
        )
        return names & (2 * self.frequencies[names].sum() < self.frequencies[nouns].sum())

    def coverage(self, nouns: Iterable[str]) -> float:
        """The share of the noun and pronoun tokens that have one of these lemmas."""
        covered = [self.lexemes.get((noun, "noun"), NOVEL) for noun in nouns]
        return self.frequencies[covered].sum() / max(
            self.frequencies[self.kinds == NOUN_KIND].sum(), 1
        )

    def encode(self, corpus: Corpus) -> Sentences:
        """Other tagged speech in this inventory's numbers."""
        spellings, lowered = _lower(corpus.vocabulary)
        words = lowered[corpus.words]
        by_kind = np.array([_look_up(self.lexemes, [(s, k) for s in spellings]) for k in KINDS])
        forms = _look_up(self.forms, list(spellings))[words]
        lexemes = by_kind[KIND_OF_CLASS[corpus.classes], lowered[corpus.lemmas]]

        # Corpora lemmatize differently: a familiar form of the same kind is the same word.
        usual = self.lexeme_of_form[forms]
        untagged = corpus.classes == WordClass.UNTAGGED
        same_kind = self.kinds[usual] == KIND_OF_CLASS[corpus.classes]
        lexemes = np.where(untagged | (same_kind & (usual != NOVEL)), usual, lexemes)
        return Sentences(
            corpus.offsets,
            lexemes,
            forms,
            _look_up(self.endings, [s[-ENDING_LETTERS:] for s in spellings])[words],
            np.where(untagged, self.classes[usual], corpus.classes),
        )

    def encode_plain(self, sentences: Sequence[Sequence[str]]) -> Sentences:
        """Lower-case words with no tags: each is the lexeme that its form usually is."""
        words = [word for sentence in sentences for word in sentence]
        forms = _look_up(self.forms, words)
        lexemes = self.lexeme_of_form[forms]
        return Sentences(
            np.cumsum([0, *map(len, sentences)], dtype=np.int64),
            lexemes,
            forms,
            _look_up(self.endings, [word[-ENDING_LETTERS:] for word in words]),
            self.classes[lexemes],
        )


def _lower(vocabulary: Sequence[str]) -> tuple[NDArray[np.object_], NDArray[np.int64]]:
    codes, spellings = pd.factorize(np.array([word.lower() for word in vocabulary], object))
    return spellings, codes


def _numbered(items: Iterable[Key]) -> dict[Key, int]:
    return {item: number for number, item in enumerate(items, start=1)}


def _look_up(numbers: Mapping[Key, int], items: Sequence[Key]) -> NDArray[np.int32]:
    return np.array([numbers.get(item, NOVEL) for item in items], np.int32)


def _fill_with_commonest(
    table: NDArray[np.integer], keys: NDArray[np.integer], values: NDArray[np.integer]
) -> None:
    width = int(values.max(initial=0)) + 1
    pairs, counts = np.unique(keys.astype(np.int64) * width + values, return_counts=True)
    pairs = pairs[np.argsort(-counts, kind="stable")]
    found, first = np.unique(pairs // width, return_index=True)
    table[found] = pairs[first] % width
