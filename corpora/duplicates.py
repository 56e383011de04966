"""Speech that is given twice, or both as input and as probe, counts once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import ChildsimError
from .overlap import LEAST_OF_AN_EDITION, Outline, Outlines
from .recording import Recording, letters, spelling
from .speech import Speech

REPEATED = "repeats another transcript"
_PREFERRED = ("TalkBank XML", "CHAT", "childes-db", "spreadsheet", "plain text", "CoNLL-U")


def count_once(recordings: Sequence[Recording]) -> list[str]:
    """Takes repeated turns out of the lesser copies, in place. Returns what to tell the user."""
    known = Outlines()
    recording_of: dict[Outline, Recording] = {}
    repeats = []
    for recording in sorted(recordings, key=_preference):
        spellings = [spelling(turn.tokens) for turn in recording.turns]
        outline = Outline(
            recording.file,
            recording.child,
            recording.age,
            spellings,
            recording.format,
            recording.is_sample,
        )
        if twins := known.twins(outline):
            repeats.append((recording.name, recording_of[twins[0]].name))
            _pass_on_labels(recording, {twin: recording_of[twin] for twin in twins})
            outline = replace(outline, spellings=_drop_repeated(recording, outline, twins))
        if recording.turns:
            known.add(outline)
            recording_of[outline] = recording
    if not repeats:
        return []
    utterances = sum(recording.dropped[REPEATED] for recording in recordings)
    return [
        f"Speech that was given twice is counted once: {utterances:,} utterances of "
        f"{len(repeats):,} transcript(s) were left out ({repeats[0][0]} repeats {repeats[0][1]})."
    ]


def _preference(recording: Recording) -> tuple[bool, bool, bool, int]:
    """Gold roles first, then whole transcripts before samples, then tags."""
    is_tagged = any(turn.tokens[0].word_class for turn in recording.turns)
    return (
        not recording.has_gold,
        recording.is_sample,
        not is_tagged,
        _PREFERRED.index(recording.format),
    )


def _is_another_edition(outline: Outline, twins: list[Outline], unmatched: int) -> bool:
    """Whether the unmatched utterances are only the twins' own, as another format spells them."""
    wholes = [twin for twin in twins if not twin.is_sample and twin.format != outline.format]
    length = len(outline.spellings)
    as_long = sum(len(twin.spellings) for twin in wholes) >= 0.95 * length - 1
    most = length / 3 if outline.is_sample else (1 - LEAST_OF_AN_EDITION) * length
    return bool(wholes) and as_long and unmatched <= most and outline.share_in(wholes) >= 0.5


def _unrepeated(outline: Outline, twins: list[Outline]) -> list[int]:
    heard = Counter(spelling for twin in twins for spelling in twin.spellings)
    kept = []
    for place, spelled in enumerate(outline.spellings):
        heard[spelled] -= 1
        if heard[spelled] < 0:
            kept.append(place)
    return [] if _is_another_edition(outline, twins, len(kept)) else kept


def _drop_repeated(recording: Recording, outline: Outline, twins: list[Outline]) -> list[str]:
    kept = _unrepeated(outline, twins)
    recording.dropped[REPEATED] += len(recording.turns) - len(kept)
    recording.turns = [recording.turns[place] for place in kept]
    spellings = [outline.spellings[place] for place in kept]
    left = set(spellings)
    recording.labelled = [one for one in recording.labelled if spelling(one.tokens) in left]
    return spellings


def _pass_on_labels(sample: Recording, twins: dict[Outline, Recording]) -> None:
    """A treebank's roles go to the whole transcript that is kept in its place, if that has none."""
    for outline, twin in twins.items():
        if sample.is_sample and not outline.is_sample and not twin.has_gold:
            open_turns = Counter(outline.spellings)
            open_turns.subtract(spelling(sentence.tokens) for sentence in twin.labelled)
            for sentence in list(sample.labelled):
                if open_turns[spelled := spelling(sentence.tokens)] > 0:
                    open_turns[spelled] -= 1
                    twin.labelled.append(sentence)
                    sample.labelled.remove(sentence)


def without(speech: Speech, probe: Speech) -> Speech:
    """The input less every transcript that repeats one of the probe, so that it is never heard."""
    if speech.synthetic or probe.synthetic:
        return speech
    probed = Outlines()
    for outline in _outlines(probe, "probe").values():
        probed.add(outline)
    repeated = [n for n, outline in _outlines(speech, "input").items() if probed.twins(outline)]
    if not repeated:
        return speech
    kept = np.flatnonzero(~np.isin(speech.transcript_of, repeated))
    if not len(kept):
        raise ChildsimError(
            "All of the input repeats the probe, so nothing is left to hear. "
            "Give another probe, or none to have a part of the input held out."
        )
    note = (
        f"{len(repeated):,} transcript(s) of the input, such as "
        f"{speech.transcripts[repeated[0]].name}, repeat the probe and are not heard "
        f"({len(speech.corpus) - len(kept):,} utterances)."
    )
    return replace(speech.take(kept), notes=(*speech.notes, note))


def _outlines(speech: Speech, file: str) -> dict[int, Outline]:
    corpus = speech.corpus
    words = np.array([letters(word) for word in corpus.vocabulary], object)[corpus.words].tolist()
    offsets = corpus.offsets.tolist()
    outlines: dict[int, Outline] = {}
    for utterance, number in enumerate(speech.transcript_of.tolist()):
        if number not in outlines:
            transcript, age = speech.transcripts[number], int(corpus.ages[utterance])
            is_sample = transcript.format == "CoNLL-U"
            outlines[number] = Outline(
                file, transcript.child, age, [], transcript.format, is_sample
            )
        spelled = "".join(words[offsets[utterance] : offsets[utterance + 1]])
        outlines[number].spellings.append(spelled)
    return outlines
