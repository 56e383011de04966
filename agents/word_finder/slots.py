"""Which slot of which verb each noun of a transcript fills."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...environment.annotation.inventory import Sentences

NO_SLOT, AGENT_SLOT, OBJECT_SLOT, OBLIQUE_SLOT = range(4)
SLOTS = 4


class Memory(NamedTuple):
    heard: NDArray[np.bool_]  # for each utterance
    fillers: NDArray[np.int32]  # for each noun token, its verb's lexeme * SLOTS + its slot


def empty_memory(speech: Sentences) -> Memory:
    return Memory(
        np.zeros(len(speech.offsets) - 1, np.bool_), np.zeros(len(speech.lexemes), np.int32)
    )
