"""Speech as a child hears it: word forms in utterances, with no tag, lemma or capital."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..corpora.corpus import Corpus, spans
from ..corpora.text.sentences import lower_case
from .stems import StemParameters, Stems


class Utterances(NamedTuple):
    """Utterance `u` is the forms `offsets[u]:offsets[u + 1]`."""

    offsets: NDArray[np.int64]
    forms: NDArray[np.int32]


def pieces(word: str) -> list[str]:
    """A contraction is heard as two forms ("she", "'s"), and a compound as one."""
    closed = re.sub(r"(?<=\w)[+_-](?=\w)", "", lower_case(word).replace("’", "'"))
    return re.findall(r"'?[^']+", closed) or [closed]


class Heard:
    """The word forms of one input, numbered from the commonest."""

    def __init__(self, corpus: Corpus, stems: StemParameters | None = None) -> None:
        uses = np.bincount(corpus.words, minlength=len(corpus.vocabulary))
        split = [pieces(word) if n else [] for word, n in zip(corpus.vocabulary, uses, strict=True)]
        spelled = np.array([piece for word in split for piece in word], object)
        counts = pd.Series(np.repeat(uses, [len(word) for word in split])).groupby(spelled).sum()
        counts = counts.sort_values(ascending=False, kind="stable")
        self.forms: tuple[str, ...] = tuple(counts.index)
        self.numbers = {form: number for number, form in enumerate(self.forms)}
        self.rates: NDArray[np.float64] = counts.to_numpy() / counts.sum()
        self.stems = Stems(
            dict(zip(self.forms, self.rates.tolist(), strict=True)), stems or StemParameters()
        )
        self.utterances = _encode(corpus, split, self.numbers)[0]

    def __len__(self) -> int:
        return len(self.forms)


def encode(corpus: Corpus, numbers: dict[str, int]) -> tuple[Utterances, NDArray[np.int64]]:
    """Other speech, and where each of its words begins there. New forms are added to `numbers`."""
    used = np.bincount(corpus.words, minlength=len(corpus.vocabulary)) > 0
    split = [pieces(word) if n else [] for word, n in zip(corpus.vocabulary, used, strict=True)]
    for word in split:
        for piece in word:
            numbers.setdefault(piece, len(numbers))
    return _encode(corpus, split, numbers)


def _encode(
    corpus: Corpus, split: Sequence[list[str]], numbers: dict[str, int]
) -> tuple[Utterances, NDArray[np.int64]]:
    forms = np.array([numbers[piece] for word in split for piece in word], np.int32)
    positions, starts = spans(np.cumsum([0, *map(len, split)]), corpus.words)
    return Utterances(starts[corpus.offsets], forms[positions]), starts[:-1]
