"""A corpus together with its gold roles and an account of where it came from."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .annotation.gold import NOT_IN_SPEECH, Gold
from .corpus import Corpus, spans


@dataclass(frozen=True)
class Transcript:
    name: str  # the file's name without its folders, and a transcript's id within a table
    child: str
    language: str  # ISO 639-3, or empty when the file does not say
    format: str = ""
    machine_tagged: bool = False  # by childsim's tagger, for want of tags in the file
    seconds: float = 0.0  # from the first timed utterance to the last, or 0 if none is timed
    named_by_folder: bool = False  # the file itself names no child


@dataclass(frozen=True)
class Details:
    """What summaries and exports show of each utterance, and learners have no use for."""

    analyses: NDArray[np.int32]  # for each word, its row in the ragged array of parts
    part_offsets: NDArray[np.int64]
    part_lemmas: NDArray[np.int32]
    part_classes: NDArray[np.uint8]
    roles: tuple[str, ...]
    speakers: NDArray[np.int32]  # into `roles`
    file_order: NDArray[np.int64]  # sorts the utterances as they stand in their files

    def with_clitics(self, corpus: Corpus) -> Corpus:
        """The same utterances as lemmas, each clitic a word of its own."""
        parts, word_offsets = spans(self.part_offsets, self.analyses)
        lemmas, classes = self.part_lemmas[parts], self.part_classes[parts]
        offsets = word_offsets[corpus.offsets]
        return Corpus(corpus.vocabulary, lemmas, lemmas, classes, offsets, corpus.ages)


@dataclass(frozen=True)
class Speech:
    corpus: Corpus
    gold: Gold | None
    transcripts: tuple[Transcript, ...]
    transcript_of: NDArray[np.int32]  # for each utterance, into `transcripts`
    synthetic: bool = False
    notes: tuple[str, ...] = ()  # what a user must be told, a sentence each. They name nobody
    details: Details | None = None  # only if they were asked for
    dropped: tuple[tuple[str, int], ...] = ()  # why utterances were left out, and how many
    unusable: str = ""  # set only if there are too few tags for the learners that need tags
    private_notes: tuple[str, ...] = ()  # may name files and speakers: never for a report
    skipped: tuple[tuple[str, str], ...] = ()  # each file that was not heard, and why

    def take(self, utterances: NDArray[np.integer]) -> "Speech":
        """These utterances and their gold rows. `transcripts` stays whole.

        A gold row that is not in the speech follows its transcript when all of that is taken.
        """
        return replace(
            self,
            corpus=self.corpus.take(utterances),
            gold=self._gold_of(utterances),
            transcript_of=self.transcript_of[utterances],
            details=None,
        )

    def _gold_of(self, utterances: NDArray[np.integer]) -> Gold | None:
        if self.gold is None:
            return None
        moved = np.full(len(self.corpus) + 1, NOT_IN_SPEECH, np.int32)  # the last is for -1
        moved[utterances[::-1]] = np.arange(len(utterances))[::-1]
        cut = np.isin(self.gold.transcripts, self.transcript_of[moved[:-1] == NOT_IN_SPEECH])
        links = moved[self.gold.utterances]
        kept = np.flatnonzero((links != NOT_IN_SPEECH) | ~cut)
        return replace(self.gold, utterances=links).take(kept) if len(kept) else None

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that a simulation can depend on. File names are no part of it."""
        corpora, arrays = [self.corpus], [self.transcript_of]
        if gold := self.gold:
            corpora.append(gold.sentences)
            arrays += [gold.predicates, gold.roles.astype(np.int32), gold.utterances]
            arrays.append(gold.transcripts)
        digest = hashlib.sha256()
        for corpus in corpora:
            digest.update("\0".join(corpus.vocabulary).encode())
            for column in (corpus.words, corpus.lemmas, corpus.classes, corpus.offsets):
                digest.update(column.tobytes())
            digest.update(corpus.ages.tobytes())
        for array in arrays:
            digest.update(array.tobytes())
        return digest.hexdigest()
