"""Speech that is given twice, or both as input and as probe, counts once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...errors import ChildsimError
from ..recording import Recording
from ..speech import Speech, Transcript
from .compact import Compact, TokenTable
from .overlap import LEAST_OF_AN_EDITION, Outline, Outlines
from .spellings import spelled_words, spellings, spellings_of

REPEATED = "repeats another transcript"
_PREFERRED = (
    "TalkBank XML",
    "CHAT",
    "childes-db",
    "spreadsheet",
    "ELAN",
    "Whisper",
    "captions",
    "BabyLM",
    "plain text",
    "CoNLL-U",
)


def count_once(recordings: Sequence[Compact], table: TokenTable) -> list[tuple[str, str]]:
    """Takes repeated turns out of the lesser copies, in place. Names each with its original."""
    if not recordings:
        return []
    outlines = {
        one: Outline(
            one.about.file,
            _declared_child(one.about),
            one.about.age,
            one.spellings,
            one.about.format,
            one.about.is_sample,
        )
        for one in sorted(recordings, key=lambda one: _preference(one, table))
    }
    known = Outlines(outlines.values())
    recording_of: dict[Outline, Compact] = {}
    repeats = []
    for recording, outline in outlines.items():
        if twins := known.twins(outline):
            repeats.append((recording.about.name, recording_of[twins[0]].about.name))
            if outline.is_sample:
                _pass_on_roles(recording, [recording_of[twin] for twin in twins], table)
            _keep(recording, _unrepeated(outline, twins))
            outline = replace(outline, spellings=recording.spellings)
        if len(recording):
            known.add(outline)
            recording_of[outline] = recording
    return repeats


def _declared_child(transcript: Recording | Transcript) -> str:
    """A copy may lie in a folder of any name."""
    return "" if transcript.named_by_folder else transcript.child.partition(" (")[0]


def _preference(recording: Compact, table: TokenTable) -> tuple[bool, bool, bool, int]:
    """Gold roles first, then whole transcripts before samples, then tags of their own."""
    about = recording.about
    is_tagged = table.classes_of(recording.tokens).any() and not about.machine_tagged
    return not about.has_gold, about.is_sample, not is_tagged, _PREFERRED.index(about.format)


def _is_another_edition(outline: Outline, twins: list[Outline], unmatched: int) -> bool:
    """Whether the unmatched utterances are only the twins' own, as another format spells them."""
    wholes = [twin for twin in twins if not twin.is_sample and twin.format != outline.format]
    length = len(outline.spellings)
    as_long = sum(len(twin.spellings) for twin in wholes) >= 0.95 * length - 1
    most = length / 3 if outline.is_sample else (1 - LEAST_OF_AN_EDITION) * length
    return bool(wholes) and as_long and unmatched <= most and outline.share_in(wholes) >= 0.5


def _unrepeated(outline: Outline, twins: list[Outline]) -> NDArray[np.bool_]:
    heard = sum((twin.counts for twin in twins), Counter[int]())
    kept = np.zeros(len(outline.spellings), np.bool_)
    for place, spelled in enumerate(outline.spellings.tolist()):
        heard[spelled] -= 1
        kept[place] = heard[spelled] < 0
    return kept & (not _is_another_edition(outline, twins, int(kept.sum())))


def _keep(recording: Compact, turns: NDArray[np.bool_]) -> None:
    about = recording.about
    about.dropped[REPEATED] += int((~turns).sum())
    recording.keep(turns)
    left = set(recording.spellings.tolist())
    labelled = zip(about.labelled, _labelled_spellings(about), strict=True)
    about.labelled = [sentence for sentence, spelled in labelled if spelled in left]


def _labelled_spellings(recording: Recording) -> list[int]:
    return spellings_of([sentence.tokens for sentence in recording.labelled])


def _pass_on_roles(sample: Compact, twins: list[Compact], table: TokenTable) -> None:
    """A treebank's roles go to the transcript that is kept in its place, unless it has gold."""
    sentences = sample.parsed_sentences(table)
    for twin in twins:
        if not twin.about.is_sample and not twin.about.has_gold:
            open_turns = Counter(twin.spellings.tolist())
            open_turns.subtract(_labelled_spellings(twin.about))
            for place in list(sentences):
                if open_turns[spelled := int(sample.spellings[place])] > 0:
                    open_turns[spelled] -= 1
                    twin.about.labelled.append(sentences.pop(place))


def without(speech: Speech, probe: Speech) -> Speech:
    """The input less every transcript that repeats one of the probe, so that it is never heard."""
    if speech.synthetic or probe.synthetic:
        return speech
    tested, heard = _outlines(probe, "probe"), _outlines(speech, "input")
    probed = Outlines([*tested.values(), *heard.values()])
    for outline in tested.values():
        probed.add(outline)
    repeated = [n for n, outline in heard.items() if probed.twins(outline)]
    if not repeated:
        return speech
    kept = np.flatnonzero(~np.isin(speech.transcript_of, repeated))
    if not len(kept):
        raise ChildsimError(
            "All of the input repeats the probe, so nothing is left to hear. "
            "Give another probe, or none to have a part of the input held out."
        )
    note = (
        f"{len(repeated):,} transcript(s) of the input repeat the probe and are not heard "
        f"({len(speech.corpus) - len(kept):,} utterances)."
    )
    return replace(speech.take(kept), notes=(*speech.notes, note))


def _outlines(speech: Speech, file: str) -> dict[int, Outline]:
    corpus = speech.corpus
    words = spelled_words(corpus.vocabulary)
    order = np.argsort(speech.transcript_of, kind="stable")
    numbers, starts = np.unique(speech.transcript_of[order], return_index=True)
    outlines = {}
    for number, utterances in zip(numbers.tolist(), np.split(order, starts[1:]), strict=True):
        transcript, own = speech.transcripts[number], corpus.take(utterances)
        outlines[number] = Outline(
            file,
            _declared_child(transcript),
            int(own.ages[0]),
            spellings(words[own.words], own.offsets),
            transcript.format,
            transcript.format == "CoNLL-U",
        )
    return outlines
