"""One test for a study's cells: a sentence that any of them hears is scored in none."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from ..measures.probe import is_heard
from ..preparation.inputs import Inputs

NO_PROBE = 0


class Probes:
    """The different sets of gold sentences in a study, numbered from 1."""

    def __init__(self) -> None:
        self.numbers: dict[bytes, int] = {}
        self.kinds: set[str] = set()  # "real" or "synthetic"
        self.heard_by_any: dict[int, NDArray[np.bool_]] = {}
        self.heard_by_all: dict[int, NDArray[np.bool_]] = {}

    def add(self, inputs: Inputs) -> int:
        if not (gold := inputs.gold):
            return NO_PROBE
        words = np.array(gold.sentences.vocabulary, object)[gold.sentences.words]
        digest = hashlib.sha256(" ".join(words).encode())
        for column in (gold.sentences.offsets, gold.predicates, gold.roles):
            digest.update(column.tobytes())
        number = self.numbers.setdefault(digest.digest(), len(self.numbers) + 1)
        self.kinds.add(inputs.gold_source.split()[0])
        heard = is_heard(gold.sentences, inputs.speech.corpus)
        self.heard_by_any[number] = self.heard_by_any.get(number, heard) | heard
        self.heard_by_all[number] = self.heard_by_all.get(number, heard) & heard
        return number

    def left_out(self) -> dict[int, tuple[int, ...]]:
        """The propositions to leave out of each probe of which the cells hear different parts."""
        return {
            number: tuple(np.flatnonzero(heard).tolist())
            for number, heard in self.heard_by_any.items()
            if (heard != self.heard_by_all[number]).any()
        }
