"""A corpus together with its gold roles and an account of where it came from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .corpus import Corpus
from .gold import Gold


@dataclass(frozen=True)
class Transcript:
    name: str  # the file's name without its folders, and a transcript's id within a table
    child: str
    language: str  # ISO 639-3, or empty when the file does not say


@dataclass(frozen=True)
class Speech:
    corpus: Corpus
    gold: Gold | None
    transcripts: tuple[Transcript, ...]
    transcript_of: NDArray[np.int32]  # for each utterance, into `transcripts`
    synthetic: bool = False
    notes: tuple[str, ...] = ()  # what a user must be told, a sentence each
