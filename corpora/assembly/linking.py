"""Finds the utterance that a labelled sentence stands for, and gives it that utterance's words."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..annotation.gold import NOT_IN_SPEECH, Role
from ..recording import LabelledSentence, Proposition, Token, letters
from .compact import Compact, TokenTable
from .spellings import spellings_of

_CLITIC = re.compile(r"n't|'(s|re|ll|d|m|ve|clock)?", re.I)


def linked(recording: Compact, table: TokenTable) -> Iterator[tuple[int, LabelledSentence]]:
    """Each labelled sentence with the place of its turn: the nearest that spells the same.

    The turn that a parse hangs on is no guide: in the BabySRL corpus it is often the wrong one.
    """
    lines, labelled = recording.lines.tolist(), recording.about.labelled
    places = defaultdict(list)
    for place, spelled in enumerate(recording.spellings.tolist()):
        places[spelled].append(place)
    taken: set[int] = set()
    spellings = spellings_of([sentence.tokens for sentence in labelled])
    for sentence, spelled in zip(labelled, spellings, strict=True):
        alike = places.get(spelled)
        if not alike:
            yield NOT_IN_SPEECH, sentence if sentence.approximate else _with_hosts(sentence)
            continue
        near = bisect_right(alike, sentence.line, key=lines.__getitem__)
        place = min(
            alike[max(near - 3, 0) : near + 3],
            key=lambda place: (place in taken, abs(lines[place] - sentence.line)),
        )
        taken.add(place)
        yield place, _as_spoken(sentence, recording.utterance(place, table))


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
