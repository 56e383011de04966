"""Finds the utterance that a labelled sentence stands for, and gives it that utterance's words."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from .gold import NOT_IN_SPEECH, Role
from .recording import LabelledSentence, Proposition, Recording, Token, letters, spelling

_CLITIC = re.compile(r"n't|'(s|re|ll|d|m|ve|clock)?", re.I)


def linked(recording: Recording) -> Iterator[tuple[int, LabelledSentence]]:
    """Each labelled sentence with the place of its turn: the nearest that spells the same.

    The turn that a parse hangs on is no guide: in the BabySRL corpus it is often the wrong one.
    """
    if not recording.labelled:
        return
    turns = recording.turns
    places = defaultdict(list)
    for place, turn in enumerate(turns):
        places[spelling(turn.tokens)].append(place)
    taken: set[int] = set()
    for sentence in recording.labelled:
        alike = places.get(spelling(sentence.tokens))
        if not alike:
            yield NOT_IN_SPEECH, sentence if sentence.approximate else _with_hosts(sentence)
            continue
        near = bisect_right(alike, sentence.line, key=lambda place: turns[place].line)
        place = min(
            alike[max(near - 3, 0) : near + 3],
            key=lambda place: (place in taken, abs(turns[place].line - sentence.line)),
        )
        taken.add(place)
        yield place, _as_spoken(sentence, turns[place].tokens)


def _as_spoken(sentence: LabelledSentence, spoken: Sequence[Token]) -> LabelledSentence:
    starts, word_starts = _starts(sentence.tokens), _starts(spoken)
    hosts = [bisect_right(starts, start) - 1 for start in word_starts]
    word_of = [bisect_right(word_starts, start) - 1 for start in starts]
    return _regrouped(sentence, spoken, hosts, word_of)


def _with_hosts(sentence: LabelledSentence) -> LabelledSentence:
    """Clitics joined to their hosts, for a sentence that no turn spells out."""
    words: list[Token] = []
    hosts, word_of = [], []
    for place, token in enumerate(sentence.tokens):
        if words and _CLITIC.fullmatch(token.word):
            word = words[-1].word + token.word
            words[-1] = words[-1]._replace(word=word)
        else:
            words.append(token)
            hosts.append(place)
        word_of.append(len(words) - 1)
    return _regrouped(sentence, words, hosts, word_of)


def _starts(tokens: Sequence[Token]) -> list[int]:
    return list(accumulate((len(letters(token.word)) for token in tokens[:-1]), initial=0))


def _regrouped(
    sentence: LabelledSentence, words: Sequence[Token], hosts: list[int], word_of: list[int]
) -> LabelledSentence:
    """`hosts` gives the leaf that starts each word, and `word_of` the word that holds each leaf."""
    heads = [sentence.tokens[host] for host in hosts]
    for place, piece in zip(word_of, sentence.tokens, strict=True):
        if "+" in words[place].word and not _CLITIC.fullmatch(piece.word):
            heads[place] = piece  # "high+chair" is parsed as two words, and is a kind of chair
    tokens = tuple(
        Token(word.word, word.lemma, head.word_class)
        for word, head in zip(words, heads, strict=True)
    )
    propositions = []
    for leaf, leaf_roles in sentence.propositions:
        roles = [leaf_roles[host] for host in hosts]
        roles[word_of[leaf]] = Role.NONE
        propositions.append(Proposition(word_of[leaf], tuple(roles)))
    return LabelledSentence(sentence.line, tokens, tuple(propositions))
