"""The loop that brings daily speech to `hearing`."""

import numpy as np
from numpy.typing import NDArray

from ..environment.heard import Utterances
from .compiled import AHEAD, ONE, compiled, prefetch, uniform
from .givens import Controls
from .hearing import Mind, Tallies, Utterance, perceive, understand
from .meanings.neighbours import WINDOW, Stretch, note_pause, note_word
from .memory import CONJUNCTION, LONGEST, NOUN, OTHER, VERB

Table = NDArray[np.float32]


@compiled
def listen(
    mind: Mind,
    tallies: Tallies,
    said: Utterance,
    speech: Utterances,
    controls: Controls,
    utterances: NDArray[np.int64],
    analysed: int,
    stretch: Stretch,
    chance: NDArray[np.uint64],
) -> int:
    """Count the words of all these utterances, and analyse `analysed` of them, evenly spaced.

    Returns the end of those in `stretch`.
    """
    noted, counted, last = WINDOW, 0, len(utterances) - 1
    for turn in range(analysed):
        until = ((turn + 1) * len(utterances) - 1) // analysed + 1
        for number in range(counted, until):
            prefetch(speech.offsets, utterances[min(number + 8 * AHEAD, last)], 1)
            prefetch(speech.forms, speech.offsets[utterances[min(number + 4 * AHEAD, last)]], 2)
            _count_words(tallies, speech, utterances[number])
        counted, utterance = until, utterances[until - 1]
        _prefetch_words(mind, speech, utterances, turn, analysed)
        start, end = speech.offsets[utterance], speech.offsets[utterance + 1]
        length = take_in(said, speech, controls.tags, start, end)
        perceive(mind, tallies, said, length, True, True)
        for place in range(length):
            kind = said.reading.kinds[place] = _draw(said.chances[place], uniform(chance))
            entry = mind.entries[mind.forms[said.reading.forms[place]].entry]
            note_word(stretch, noted + place, entry, kind)
        noted = note_pause(stretch, noted + length)
        seen = mind.srl.seen_share > 0 and uniform(chance) < mind.srl.seen_share
        first_role = controls.first_role[start:end] if seen else controls.first_role[:0]
        understand(mind, said, length, ONE, first_role, controls.roles)
    return noted


@compiled
def _count_words(tallies: Tallies, speech: Utterances, utterance: int) -> None:
    for form in speech.forms[speech.offsets[utterance] : speech.offsets[utterance + 1]]:
        tallies.hearings[np.uint32(form)] += 1


@compiled
def _analysed(utterances: NDArray[np.int64], turn: int, analysed: int) -> int:
    """The last utterance of the turn's share of them."""
    return utterances[(min(turn + 1, analysed) * len(utterances) - 1) // analysed]


@compiled
def _prefetch_words(
    mind: Mind, speech: Utterances, utterances: NDArray[np.int64], turn: int, analysed: int
) -> None:
    """Each turn fetches one link further along the chain from an utterance to its entries."""
    later, following = (
        _analysed(utterances, turn + 2, analysed),
        _analysed(utterances, turn + 1, analysed),
    )
    for token in range(speech.offsets[later], speech.offsets[later + 1]):
        prefetch(mind.forms, speech.forms[token], 6)
    for token in range(speech.offsets[following], speech.offsets[following + 1]):
        prefetch(mind.entries, mind.forms[speech.forms[token]].entry, 2)


@compiled
def take_in(
    said: Utterance, speech: Utterances, tags: NDArray[np.uint8], start: int, end: int
) -> int:
    length = min(end - start, LONGEST)
    for place in range(length):
        said.reading.forms[place] = speech.forms[start + place]
        if len(tags):
            said.tags[place] = tags[start + place]
    return length


@compiled
def _draw(chances: Table, chance: float) -> int:
    nouns = chances[OTHER] + chances[NOUN]
    kind = (chance >= chances[OTHER]) + (chance >= nouns) + (chance >= nouns + chances[VERB])
    return kind if kind != CONJUNCTION or chances[CONJUNCTION] else OTHER
