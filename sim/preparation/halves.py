"""Random splits of a corpus's transcripts. How far the halves disagree shows what it pins down."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.speech import Speech
from ...randomness import deviates, keys

# No recording is so long: such a file holds many, and is cut into stretches of about one each.
LONGEST_RECORDING, STRETCH = 5_000, 1_000  # utterances
ENOUGH_FOR_VOCABULARY = 100_000  # utterances


class Sample(NamedTuple):
    """The size of a real corpus."""

    utterances: int
    transcripts: int
    effective: float  # transcripts of equal length that would tell as much (Kish's number)

    @property
    def df(self) -> float:
        return max(self.effective - 1, 1) if self.transcripts > 1 else np.nan

    @property
    def gives_vocabulary(self) -> bool:
        return self.utterances >= ENOUGH_FOR_VOCABULARY


class Recordings:
    """What is sampled: a transcript or, in a file of many sessions, its part at one age."""

    def __init__(self, speech: Speech) -> None:
        self.corpus = corpus = speech.corpus
        sessions = (speech.transcript_of.astype(np.int64) << 16) + corpus.ages
        _, session, lengths = np.unique(sessions, return_inverse=True, return_counts=True)
        order = np.argsort(session, kind="stable")
        place = np.empty_like(order)
        place[order] = np.arange(len(order)) - np.repeat(lengths.cumsum() - lengths, lengths)
        parts = np.where(lengths > LONGEST_RECORDING, lengths // STRETCH, 1)
        self.of = (parts.cumsum() - parts)[session] + place * parts[session] // lengths[session]
        sizes = np.bincount(self.of).astype(float)
        self.sample = Sample(len(corpus), len(sizes), sizes.sum() ** 2 / (sizes**2).sum())

    def halves(self, seed: int, splits: list[int]) -> Iterator[NDArray[np.int64]]:
        """The utterances of each half of each of these splits.

        A recording's side follows from its words, so corpora that share it put it on one side.
        """
        corpus, prints = self.corpus, np.zeros(self.sample.transcripts, np.uint64)
        sums = np.add.reduceat(keys(corpus.vocabulary)[corpus.words], corpus.offsets[:-1])
        np.add.at(prints, self.of, sums)
        for split in splits:
            ranks = deviates(seed, split, "half of the corpus", prints).argsort().argsort()
            first = (ranks < len(ranks) // 2)[self.of]
            yield from (np.flatnonzero(first), np.flatnonzero(~first))
