"""Packs recordings into the columns of one `Speech`."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from .corpus import Corpus, WordClass, spans
from .gold import NOT_IN_SPEECH, Gold
from .linking import linked
from .recording import LabelledSentence, Recording, Token
from .speech import Details, Speech, Transcript

_FILE_STRIDE = 1 << 32


def pack(recordings: Sequence[Recording], files: Sequence[str]) -> Speech:
    """`files` lists the recordings' files in the order that an export shows them."""
    turns = [turn for recording in recordings for turn in recording.turns]
    sizes = [len(recording.turns) for recording in recordings]
    transcript_of = np.repeat(np.arange(len(recordings), dtype=np.int32), sizes)
    ages = np.array([recording.age for recording in recordings], np.int16)
    rank = {file: place for place, file in enumerate(files)}
    file_starts = np.array([rank[recording.file] for recording in recordings]) * _FILE_STRIDE

    spoken = _Tokens([turn.tokens for turn in turns])
    labels = _Labels(recordings, spoken)
    labelled = _Tokens(labels.sentences)
    ids = _vocabulary(spoken.kinds + labelled.kinds)
    corpus = spoken.corpus(ids, ages[transcript_of])
    details = Details(
        spoken.with_clitics(ids, corpus),
        np.array([turn.role for turn in turns], object),
        file_starts[transcript_of] + np.array([turn.line for turn in turns]),
    )
    approximate = any(sentence.approximate for one in recordings for sentence in one.labelled)
    sentences = labelled.corpus(ids, ages[labels.transcripts])
    gold = labels.gold(sentences, approximate) if labels.sentences else None
    transcripts = tuple(
        Transcript(one.name, one.child, one.language, one.format, one.machine_tagged)
        for one in recordings
    )
    return Speech(corpus, gold, transcripts, transcript_of, details=details)


def _vocabulary(tokens: Sequence[Token]) -> dict[str, int]:
    names = {name for token in tokens for name in (token.word, token.lemma)}
    names.update(lemma for token in tokens for lemma, _ in token.parts)
    return {name: place for place, name in enumerate(sorted(names))}


class _Tokens:
    """Utterances as numbers into the list of their distinct tokens."""

    def __init__(self, utterances: Sequence[Sequence[Token]]) -> None:
        self.counts = Counter(chain.from_iterable(utterances))
        self.kinds = list(self.counts)
        number = {token: place for place, token in enumerate(self.kinds)}
        self.numbers = np.fromiter(map(number.get, chain.from_iterable(utterances)), np.int64)
        self.offsets = _offsets(list(map(len, utterances)))

    def corpus(self, ids: dict[str, int], ages: np.ndarray) -> Corpus:
        return Corpus(
            tuple(ids),
            np.array([ids[token.word] for token in self.kinds], np.int32)[self.numbers],
            np.array([ids[token.lemma] for token in self.kinds], np.int32)[self.numbers],
            np.array([token.word_class for token in self.kinds], np.uint8)[self.numbers],
            self.offsets,
            ages,
        )

    def with_clitics(self, ids: dict[str, int], corpus: Corpus) -> Corpus:
        parts = [token.parts or ((token.lemma, token.word_class),) for token in self.kinds]
        positions, word_offsets = spans(_offsets(list(map(len, parts))), self.numbers)
        lemmas = np.array([ids[lemma] for lemma, _ in chain(*parts)], np.int32)[positions]
        classes = np.array([kind for _, kind in chain(*parts)], np.uint8)[positions]
        offsets = word_offsets[self.offsets]
        return Corpus(corpus.vocabulary, lemmas, lemmas, classes, offsets, corpus.ages)

    def usual_lemmas(self) -> dict[str, str]:
        by_rising_count = reversed(self.counts.most_common())
        return {
            token.word: token.lemma
            for token, _ in by_rising_count
            if token.word_class != WordClass.UNTAGGED
        }


def _offsets(lengths: list[int]) -> np.ndarray:
    return np.cumsum([0, *lengths], dtype=np.int64)


class _Labels:
    """The gold rows of all recordings, one for each proposition."""

    def __init__(self, recordings: Sequence[Recording], spoken: _Tokens) -> None:
        self.sentences: list[tuple[Token, ...]] = []
        self.predicates: list[int] = []
        self.roles: list[int] = []
        self.utterances: list[int] = []
        self.transcripts: list[int] = []
        self.sentence_ids: list[int] = []
        usual = spoken.usual_lemmas()
        first = 0
        for transcript, recording in enumerate(recordings):
            for place, sentence in linked(recording):
                if place != NOT_IN_SPEECH:
                    self._add(sentence, first + place, transcript)
                else:
                    tokens = [t._replace(lemma=usual.get(t.word, t.lemma)) for t in sentence.tokens]
                    self._add(sentence._replace(tokens=tuple(tokens)), place, transcript)
            first += len(recording.turns)

    def _add(self, sentence: LabelledSentence, utterance: int, transcript: int) -> None:
        sentence_id = self.sentence_ids[-1] + 1 if self.sentence_ids else 0
        for predicate, roles in sentence.propositions:
            self.sentences.append(sentence.tokens)
            self.predicates.append(predicate)
            self.roles += roles
            self.utterances.append(utterance)
            self.transcripts.append(transcript)
            self.sentence_ids.append(sentence_id)

    def gold(self, sentences: Corpus, approximate: bool) -> Gold:
        return Gold(
            sentences,
            np.array(self.predicates, np.int32),
            np.array(self.roles, np.uint8),
            np.array(self.utterances, np.int32),
            np.array(self.transcripts, np.int32),
            approximate,
            np.array(self.sentence_ids, np.int32),
        )
