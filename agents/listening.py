"""The loops that bring speech to `hearing`: a month of daily speech, and a probe's sentences."""

import numpy as np
from numpy.typing import NDArray

from ..environment.heard import Utterances
from .compiled import AHEAD, ONE, compiled, kernel, prefetch, uniform
from .givens import Controls
from .hearing import Mind, Tallies, Utterance, note_company, perceive, read_roles, understand
from .memory import AGENT, CONJUNCTION, LONGEST, NONE, NOUN, OTHER, VERB
from .roles.arguments import find_nouns

Table = NDArray[np.float32]


@kernel
def listen(
    mind: Mind,
    tallies: Tallies,
    said: Utterance,
    speech: Utterances,
    controls: Controls,
    utterances: NDArray[np.int64],
    analysed: int,
    chance: NDArray[np.uint64],
) -> None:
    """Count the words of all these utterances, and analyse `analysed` of them, evenly spaced."""
    last, due = len(utterances) - 1, 0
    for turn, utterance in enumerate(utterances):
        # Speech is drawn at random, so the loop would otherwise wait on memory.
        prefetch(speech.offsets, utterances[min(turn + 4 * AHEAD, last)])
        prefetch(speech.forms, speech.offsets[utterances[min(turn + 2 * AHEAD, last)]])
        start, end = speech.offsets[utterance], speech.offsets[utterance + 1]
        for token in range(start, end):
            tallies.hearings[speech.forms[token]] += 1
        due += analysed
        if due <= last:
            continue
        due -= last + 1
        length = _take_in(said, speech, controls.tags, start, end)
        perceive(mind, tallies, said, length, True, True)
        for place in range(length):
            said.reading.kinds[place] = _draw(said.chances[place], uniform(chance))
        note_company(tallies, said, length)
        seen = mind.srl.seen_share > 0 and uniform(chance) < mind.srl.seen_share
        first_role = controls.first_role[start:end] if seen else controls.first_role[:0]
        understand(mind, said, length, ONE, first_role, controls.roles)


@kernel
def answer(
    mind: Mind,
    tallies: Tallies,
    said: Utterance,
    speech: Utterances,
    tags: NDArray[np.uint8],
    predicates: NDArray[np.int64],
    kinds: NDArray[np.uint8],
    agents: NDArray[np.int64],
) -> None:
    """The kind that the child takes each token for and, given predicates, each one's agent."""
    reading, beliefs = said.reading, said.beliefs
    for sentence in range(len(speech.offsets) - 1):
        start = speech.offsets[sentence]
        length = _take_in(said, speech, tags, start, speech.offsets[sentence + 1])
        perceive(mind, tallies, said, length, True, False)
        for place in range(length):
            kind = reading.kinds[place] = _likeliest(said.chances[place])
            found = said.chances[place, VERB] * said.confidence[place, VERB] > 0.5
            kinds[start + place] = VERB if found else NOUN if kind == NOUN else OTHER
        verb = predicates[sentence] - start if len(predicates) else length
        count = find_nouns(reading, length, mind.forms, mind.entries) if verb < length else 0
        if not count:
            continue
        sure = said.chances[verb, VERB] * said.confidence[verb, VERB]
        read_roles(mind.srl, mind.forms, reading, length, count, NONE)
        for noun in reading.nouns[:count]:
            beliefs[noun.place] = (ONE - sure) * noun.roles[AGENT]
        first, end = read_roles(mind.srl, mind.forms, reading, length, count, verb)
        for noun in reading.nouns[first:end]:
            beliefs[noun.place] += sure * noun.roles[AGENT]
        best = 0.5
        for noun in reading.nouns[:count]:
            if beliefs[noun.place] > best:
                agents[sentence], best = start + noun.place, beliefs[noun.place]


@compiled
def _take_in(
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


@compiled
def _likeliest(chances: Table) -> int:
    best = OTHER
    for kind in (NOUN, VERB, CONJUNCTION):
        best = kind if chances[kind] > chances[best] else best
    return best
