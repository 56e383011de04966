"""Brings a learner's counts of contexts up to date with its memory."""

from ..compiled import compiled
from .contexts import Contexts, Counts, Tokens
from .slots import NO_SLOT, SLOTS, Memory


@compiled
def count_filler(
    contexts: Contexts, tokens: Tokens, counts: Counts, noun: int, filler: int, change: int
) -> None:
    if filler % SLOTS == NO_SLOT or tokens.context_of_filler[filler] < 0:
        return
    for context in (tokens.context_of_filler[filler], tokens.context_of_role[filler % SLOTS]):
        low, high = contexts.starts[context], contexts.starts[context + 1] - 1
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if contexts.words[middle] < noun else (low, middle)
        if contexts.words[low] == noun:
            counts.entries[low] += change


@compiled
def count(contexts: Contexts, tokens: Tokens, counts: Counts, memory: Memory, roles: bool) -> None:
    """Bring the counts up to date with what was newly heard, or heard another way."""
    for utterance in range(len(memory.heard)):
        if memory.heard[utterance] > counts.heard[utterance]:
            counts.heard[utterance] = True
            first, last = tokens.first[utterance], tokens.first[utterance + 1]
            for neighbour in range(tokens.starts[first], tokens.starts[last]):
                counts.entries[tokens.entries[neighbour]] += 1
            for verb in range(tokens.first_verb[utterance], tokens.first_verb[utterance + 1]):
                counts.verb_uses[tokens.verbs[verb]] += 1
    if not roles:
        return
    for token in range(len(tokens.positions)):
        filler = memory.fillers[tokens.positions[token]]
        if filler != counts.fillers[token]:
            count_filler(contexts, tokens, counts, tokens.nouns[token], counts.fillers[token], -1)
            count_filler(contexts, tokens, counts, tokens.nouns[token], filler, 1)
            counts.fillers[token] = filler
