"""Packs recordings into the columns of one `Speech`."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..annotation.gold import NOT_IN_SPEECH, Gold
from ..corpus import Corpus, WordClass, offsets_of, spans
from ..recording import Token
from ..speech import Details, Speech, Transcript
from .compact import Compact, TokenTable
from .linking import linked

_FILE_STRIDE = 1 << 32


class _Rows(NamedTuple):
    """Gold rows of one transcript."""

    transcript: int
    tokens: NDArray[np.integer]
    roles: NDArray[np.integer]
    lengths: NDArray[np.integer]
    predicates: NDArray[np.integer]
    turns: NDArray[np.integer]
    sentences: NDArray[np.integer]  # changes from one sentence to the next


def pack(recordings: Sequence[Compact], table: TokenTable, files: Sequence[str]) -> Speech:
    """`files` lists the recordings' files in the order that an export shows them."""
    sizes = list(map(len, recordings))
    transcript_of = np.repeat(np.arange(len(recordings), dtype=np.int32), sizes)
    ages = np.array([one.about.age for one in recordings], np.int16)
    spoken = np.concatenate([one.tokens for one in recordings])
    counts = np.bincount(spoken)
    rows = [row for row in _gold_rows(recordings, table, counts) if len(row.turns)]
    used = np.zeros(len(table), np.bool_)
    for numbers in (spoken, *(row.tokens for row in rows)):
        used[numbers] = True
    columns = _Columns(table.tokens, used)
    offsets = offsets_of(np.concatenate([np.diff(one.offsets) for one in recordings]))
    approximate = any(
        len(one.parsed.sentences) or any(sentence.approximate for sentence in one.about.labelled)
        for one in recordings
    )
    return Speech(
        columns.corpus(spoken, offsets, ages[transcript_of]),
        _gold(rows, columns, offsets_of(sizes), ages, approximate) if rows else None,
        tuple(map(_transcript, recordings)),
        transcript_of,
        details=_details(recordings, columns, spoken, files),
    )


def _transcript(recording: Compact) -> Transcript:
    about = recording.about
    return Transcript(
        about.name,
        about.child,
        about.language,
        about.format,
        about.machine_tagged,
        about.seconds,
        about.named_by_folder,
    )


class _Columns:
    """Turns token numbers into the columns of a corpus."""

    def __init__(self, tokens: list[Token], used: NDArray[np.bool_]) -> None:
        filler = tokens[int(used.argmax())]
        self.tokens = [
            token if is_used else filler for token, is_used in zip(tokens, used, strict=True)
        ]
        names = {name for token in self.tokens for name in (token.word, token.lemma)}
        names.update(lemma for token in self.tokens for lemma, _ in token.parts)
        self.vocabulary = tuple(sorted(names))
        self.ids = {name: place for place, name in enumerate(self.vocabulary)}

    def corpus(self, numbers: np.ndarray, offsets: np.ndarray, ages: np.ndarray) -> Corpus:
        return Corpus(
            self.vocabulary,
            np.array([self.ids[token.word] for token in self.tokens], np.int32)[numbers],
            np.array([self.ids[token.lemma] for token in self.tokens], np.int32)[numbers],
            np.array([token.word_class for token in self.tokens], np.uint8)[numbers],
            offsets,
            ages,
        )


def _details(
    recordings: Sequence[Compact], columns: _Columns, spoken: np.ndarray, files: Sequence[str]
) -> Details:
    parts = [token.parts or ((token.lemma, token.word_class),) for token in columns.tokens]
    roles = sorted({role for one in recordings for role in one.roles})
    number = {role: place for place, role in enumerate(roles)}
    speakers = [
        np.array([number[r] for r in one.roles], np.int32)[one.speakers] for one in recordings
    ]
    starts = {file: np.int64(place * _FILE_STRIDE) for place, file in enumerate(files)}
    return Details(
        spoken,
        offsets_of(list(map(len, parts))),
        np.array([columns.ids[lemma] for lemma, _ in chain(*parts)], np.int32),
        np.array([word_class for _, word_class in chain(*parts)], np.uint8),
        tuple(roles),
        np.concatenate(speakers),
        np.concatenate([starts[one.about.file] + one.lines for one in recordings]),
    )


def _gold_rows(
    recordings: Sequence[Compact], table: TokenTable, counts: np.ndarray
) -> Iterator[_Rows]:
    """A labelled sentence takes the place of its turn's own parse."""
    has_labels = any(one.about.labelled for one in recordings)
    usual = _usual_lemmas(table.tokens, counts) if has_labels else {}
    for transcript, recording in enumerate(recordings):
        unlabelled = np.ones(len(recording), np.bool_)
        if recording.about.labelled:
            yield (labelled := _labelled(transcript, recording, table, usual))
            unlabelled[labelled.turns[labelled.turns != NOT_IN_SPEECH]] = False
        turns, predicates, roles = recording.parsed_in(unlabelled)
        positions, offsets = spans(recording.offsets, turns)
        tokens = recording.tokens[positions]
        yield _Rows(transcript, tokens, roles, np.diff(offsets), predicates, turns, turns)


def _usual_lemmas(tokens: list[Token], counts: np.ndarray) -> dict[str, str]:
    by_rising_count = sorted(zip(counts.tolist(), tokens, strict=False))
    return {
        token.word: token.lemma
        for count, token in by_rising_count
        if count and token.word_class != WordClass.UNTAGGED
    }


def _labelled(
    transcript: int, recording: Compact, table: TokenTable, usual: dict[str, str]
) -> _Rows:
    tokens: list[Token] = []
    roles: list[int] = []
    rows = []
    for number, (turn, sentence) in enumerate(linked(recording, table)):
        own = sentence.tokens
        if turn == NOT_IN_SPEECH:
            own = tuple(token._replace(lemma=usual.get(token.word, token.lemma)) for token in own)
        for proposition in sentence.propositions:
            tokens += own
            roles += proposition.roles
            rows.append((len(own), proposition.predicate, turn, number))
    return _Rows(transcript, table.numbers(tokens), np.array(roles, np.uint8), *np.array(rows).T)


def _gold(
    rows: list[_Rows], columns: _Columns, starts: np.ndarray, ages: np.ndarray, approximate: bool
) -> Gold:
    def joined(field: str, dtype: type) -> np.ndarray:
        return np.concatenate([getattr(row, field) for row in rows], dtype=dtype)

    sizes = [len(row.turns) for row in rows]
    transcripts = np.repeat(np.array([row.transcript for row in rows], np.int32), sizes)
    turns = joined("turns", np.int32)
    is_new = np.concatenate([np.diff(row.sentences, prepend=-1) != 0 for row in rows])
    offsets = offsets_of(joined("lengths", np.int64))
    return Gold(
        columns.corpus(joined("tokens", np.int32), offsets, ages[transcripts]),
        joined("predicates", np.int32),
        joined("roles", np.uint8),
        np.where(turns == NOT_IN_SPEECH, turns, starts[transcripts] + turns).astype(np.int32),
        transcripts,
        approximate,
        np.cumsum(is_new, dtype=np.int32) - 1,
    )
