"""A recording's turns as arrays, which are small to keep and quick to pass between processes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ..annotation.dependencies import Parse, Propositions, propositions
from ..annotation.gold import Role
from ..corpus import WordClass, offsets_of, spans
from ..recording import LabelledSentence, Proposition, Recording, Token
from .spellings import Spellings, spelled_words, spellings


class TokenTable(dict[Token, int]):
    """Numbers each distinct token as it is first met."""

    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self.classes = bytearray()
        self._spelled = spelled_words([])

    def __missing__(self, token: Token) -> int:
        self[token] = len(self.tokens)
        self.tokens.append(token)
        self.classes.append(token.word_class)
        return self[token]

    def numbers(self, tokens: Iterable[Token]) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, tokens), np.int32)

    def classes_of(self, numbers: NDArray[np.int32]) -> NDArray[np.uint8]:
        return np.frombuffer(self.classes, np.uint8)[numbers]

    def spelled(self, numbers: NDArray[np.int32]) -> NDArray[np.uint64]:
        new = spelled_words([token.word for token in self.tokens[len(self._spelled) :]])
        self._spelled = np.concatenate([self._spelled, new])
        return self._spelled[numbers]


@dataclass(eq=False)
class Compact:
    about: Recording  # emptied of its turns
    tokens: NDArray[np.int32]  # into a TokenTable
    offsets: NDArray[np.int64]
    lines: NDArray[np.int32]
    roles: tuple[str, ...]
    speakers: NDArray[np.int32]  # into `roles`
    spellings: Spellings
    parsed: Propositions  # from dependencies. Their sentences are places among the turns

    def __len__(self) -> int:
        return len(self.lines)

    def keep(self, turns: NDArray[np.bool_]) -> None:
        self.parsed = self.parsed_in(turns)
        self.parsed = self.parsed._replace(sentences=np.cumsum(turns)[self.parsed.sentences] - 1)
        positions, self.offsets = spans(self.offsets, np.flatnonzero(turns))
        self.tokens, self.lines = self.tokens[positions], self.lines[turns]
        self.speakers, self.spellings = self.speakers[turns], self.spellings[turns]

    def leave_out(self, reason: str) -> None:
        self.about.dropped[reason] += len(self)
        self.keep(np.zeros(len(self), np.bool_))

    def parsed_in(self, turns: NDArray[np.bool_]) -> Propositions:
        sentences, predicates, roles = self.parsed
        kept = turns[sentences]
        lengths = np.diff(self.offsets)[sentences]
        return Propositions(sentences[kept], predicates[kept], roles[np.repeat(kept, lengths)])

    def utterance(self, place: int, table: TokenTable) -> tuple[Token, ...]:
        numbers = self.tokens[self.offsets[place] : self.offsets[place + 1]]
        return tuple(map(table.tokens.__getitem__, numbers.tolist()))

    def parsed_sentences(self, table: TokenTable) -> dict[int, LabelledSentence]:
        """By the place of their turns."""
        rows: dict[int, list[Proposition]] = {}
        roles = map(Role, self.parsed.roles.tolist())
        for place, predicate in zip(*(array.tolist() for array in self.parsed[:2]), strict=True):
            words = range(self.offsets[place], self.offsets[place + 1])
            row = Proposition(predicate, tuple(next(roles) for _ in words))
            rows.setdefault(place, []).append(row)
        return {
            place: LabelledSentence(
                int(self.lines[place]), self.utterance(place, table), tuple(own), approximate=True
            )
            for place, own in rows.items()
        }


def compact(recording: Recording, table: TokenTable) -> Compact:
    """Moves the turns out of the recording."""
    lines, speakers, utterances, parses, *_ = (
        zip(*recording.turns, strict=True) if recording.turns else [()] * 5
    )
    recording.turns = []
    tokens = table.numbers(chain.from_iterable(utterances))
    offsets = offsets_of(list(map(len, utterances)))
    roles = {role: number for number, role in enumerate(dict.fromkeys(speakers))}
    return Compact(
        recording,
        tokens,
        offsets,
        np.array(lines, np.int32),
        tuple(roles),
        np.fromiter(map(roles.__getitem__, speakers), np.int32),
        spellings(table.spelled(tokens), offsets),
        _parsed(parses, table.classes_of(tokens) == WordClass.VERB, offsets),
    )


def _parsed(
    parses: Sequence[Parse | None], is_verb: NDArray[np.bool_], offsets: NDArray[np.int64]
) -> Propositions:
    has_verb = np.logical_or.reduceat(is_verb, offsets[:-1])
    places = np.flatnonzero(has_verb & np.fromiter(map(bool, parses), np.bool_))
    if not len(places):
        return Propositions(places, places, np.zeros(0, np.uint8))
    found = propositions(
        [parse for n in places.tolist() if (parse := parses[n])], is_verb[spans(offsets, places)[0]]
    )
    return found._replace(sentences=places[found.sentences])
