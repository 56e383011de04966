"""Utterances drawn from the caregiver's grammar, each with its tree of phrases."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...kernels import allocating, compiled
from .grammar import Grammar, Rules

NO_PHRASE = -1


class Draft(NamedTuple):
    """Words before contraction. A phrase is numbered after its parent and its earlier sisters."""

    words: NDArray[np.int64]  # into `Grammar.words`
    phrases: NDArray[np.int64]  # for each word, the smallest phrase that holds it
    utterances: NDArray[np.int64]  # for each word
    places: NDArray[np.int64]  # for each word, where the grammar put it
    parents: NDArray[np.int64]  # for each phrase
    functions: NDArray[np.uint8]  # for each phrase

    def take(self, tokens: NDArray[np.integer] | NDArray[np.bool_]) -> "Draft":
        return self._replace(
            words=self.words[tokens],
            phrases=self.phrases[tokens],
            utterances=self.utterances[tokens],
            places=self.places[tokens],
        )


class Choices(NamedTuple):
    """Every option that was chosen, and in which utterance."""

    options: NDArray[np.int64]
    utterances: NDArray[np.int64]


def derive(
    grammar: Grammar,
    starts: NDArray[np.integer],
    ages: NDArray[np.integer],
    rng: np.random.Generator,
) -> tuple[Draft, Choices]:
    """One utterance from each start symbol. No utterance depends on how another turns out."""
    months, month_of = np.unique(ages, return_inverse=True)
    running = np.cumsum(np.insert(grammar.chances(months), 0, 0, axis=1), axis=1)
    seeds = rng.integers(2**64, size=len(starts), dtype=np.uint64)
    # Numba crashes if Ctrl-C lands while it hands arrays back, and only the main thread gets it.
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(
            _derive, grammar.rules, running, month_of, starts.astype(np.int64), seeds
        )
        words, phrases, parents, functions, options, sizes = job.result()
    of_words, of_options = (
        np.repeat(np.arange(len(starts)), np.diff(ends, prepend=0)) for ends in sizes
    )
    places = np.arange(len(words))
    draft = Draft(words, phrases, of_words, places, parents, functions.astype(np.uint8))
    return draft, Choices(options, of_options)


@allocating
def _derive(
    rules: Rules,
    running: NDArray[np.float64],
    months: NDArray[np.int64],
    starts: NDArray[np.int64],
    seeds: NDArray[np.uint64],
) -> tuple[NDArray[np.int64], ...]:
    words, phrases, parents, functions, options = [0][:0], [0][:0], [0][:0], [0][:0], [0][:0]
    sizes = np.zeros((2, len(starts)), np.int64)
    for utterance, start in enumerate(starts):
        state, pending = seeds[utterance], [(start, 0, NO_PHRASE)]
        while pending:
            symbol, function, phrase = pending.pop()
            if function or phrase == NO_PHRASE:
                parents.append(phrase)
                functions.append(function)
                phrase = len(parents) - 1
            if symbol < 0:
                words.append(~symbol)
                phrases.append(phrase)
                continue
            state, chance = _uniform(state)
            option = _choose(rules, running[months[utterance]], symbol, chance)
            options.append(option)
            for item in range(rules.items[option + 1] - 1, rules.items[option] - 1, -1):
                pending.append((rules.symbols[item], rules.functions[item], phrase))
        sizes[:, utterance] = len(words), len(options)
    return (
        np.array(words),
        np.array(phrases),
        np.array(parents),
        np.array(functions),
        np.array(options),
        sizes,
    )


@compiled
def _choose(rules: Rules, running: NDArray[np.float64], symbol: int, chance: float) -> int:
    first, end = rules.options[symbol], rules.options[symbol + 1]
    return first + np.searchsorted(running[first + 1 : end], running[first] + chance)


@compiled
def _uniform(state: np.uint64) -> tuple[np.uint64, float]:
    """Knuth's MMIX generator, so that each utterance can have a stream of its own."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, float(state >> np.uint64(11)) / 2.0**53
