"""An utterance's letters as one number, which is the same however they are split into words."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..corpus import offsets_of
from ..recording import WORD_CACHE, Token, letters

Spellings = NDArray[np.uint64]
_BASE = 0x9E3779B97F4A7C15
_COUNT_BITS = 16  # the lowest bits count the letters, and the rest are a polynomial hash of them
_MOST_LETTERS = (1 << _COUNT_BITS) - 1
_POWERS = np.cumprod(np.full(_MOST_LETTERS + 1, _BASE, np.uint64))


def spelled_words(words: Sequence[str]) -> NDArray[np.uint64]:
    """Each word's hash and number of letters."""
    return np.array(list(map(_spelled, words)), np.uint64).reshape(-1, 2)


def spellings(words: NDArray[np.uint64], offsets: NDArray[np.int64]) -> Spellings:
    """Of utterances whose words are given as rows of `spelled_words`."""
    before = offsets_of(words[:, 1].astype(np.int64))
    place = before[:-1] - np.repeat(before[offsets[:-1]], np.diff(offsets))
    hashes = np.add.reduceat(words[:, 0] * _POWERS[place & _MOST_LETTERS], offsets[:-1])
    counts = np.minimum(np.diff(before[offsets]), _MOST_LETTERS).astype(np.uint64)
    return hashes & ~np.uint64(_MOST_LETTERS) | counts


def spellings_of(utterances: Sequence[Sequence[Token]]) -> list[int]:
    words = spelled_words([token.word for tokens in utterances for token in tokens])
    return spellings(words, offsets_of(list(map(len, utterances)))).tolist()


def letter_counts(spelled: Spellings) -> NDArray[np.uint64]:
    return spelled & np.uint64(_MOST_LETTERS)


@lru_cache(WORD_CACHE)
def _spelled(word: str) -> tuple[int, int]:
    hashed = 0
    for letter in reversed(letters(word)):
        hashed = (hashed * _BASE + ord(letter)) % (1 << 64)
    return hashed, len(letters(word))
