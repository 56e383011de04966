"""What became of every file and utterance, in words.

Notes reach reports, which are sent to others, so they give counts. Only private notes may name a
speaker or a file, whose name is often the child's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..corpus import UNKNOWN_AGE, WordClass
from ..metadata.selection import Selection
from ..metadata.speakers import ADULT, cannot_tell
from ..recording import NO_CHILD, Recording
from ..speech import Speech
from .choosing import NO_AGE
from .repeats import REPEATED
from .sources import EXCLUDED

COPY = "is an exact copy of another file, and is counted once"
NO_ADULT = "no known adult speaks"
MOST_NAMED = 12  # files, for each cause
_TYPED = ("spreadsheet", "plain text", "ELAN", "CoNLL-U", "captions", "Whisper")


@dataclass
class Account:
    recordings: Sequence[Recording]  # heard or not
    selection: Selection
    files: list[tuple[str, str]]  # those that were not read, and why
    repeats: list[tuple[str, str]]  # each copy with its original

    @cached_property
    def dropped(self) -> Counter[str]:
        dropped: Counter[str] = Counter()
        for recording in self.recordings:
            dropped.update(recording.dropped)
        return +dropped

    @cached_property
    def left_out(self) -> dict[str, list[Recording]]:
        """Whole transcripts, by cause."""
        causes = {
            cause: [one for one in self.recordings if one.dropped[cause]]
            for cause in (NO_CHILD, NO_AGE)
        }
        causes[NO_ADULT] = [
            one
            for one in self.recordings
            if not self.selection.speakers
            and one.speakers
            and not any(speaker.is_adult for speaker in one.speakers)
        ]
        return {cause: recordings for cause, recordings in causes.items() if recordings}

    def added_to(self, speech: Speech) -> Speech:
        skipped = self.files + [
            (f"{one.place}#{one.part}".rstrip("#"), f"was left out because {cause}")
            for cause, recordings in self.left_out.items()
            for one in recordings
        ]
        skipped += [part for one in self.recordings for part in one.skipped_parts]
        return replace(
            speech,
            notes=(*self._omissions(), *_cautions(speech)),
            private_notes=(*_naming(skipped), *self._private_notes()),
            skipped=tuple(skipped),
            dropped=tuple(self.dropped.most_common()),
        )

    def why_empty(self) -> str:
        files = {recording.file for recording in self.recordings}
        where = files.pop() if len(files) == 1 else "The corpus"
        speakers = [who for one in self.left_out.get(NO_ADULT, ()) for who in one.speakers]
        if doubt := cannot_tell(speakers):
            return f"{where} has no known adult: {doubt}."
        if len(self.left_out.get(NO_CHILD, ())) == len(self.recordings):
            return (
                f"{where} is left out because {NO_CHILD}. If it is speech to a child, "
                "add 'CHI Target_Child' to its participants."
            )
        reasons = "; ".join(f"{n:,} × {reason}" for reason, n in self.dropped.most_common(4))
        return f"{where} has no utterance to hear" + (f". Left out: {reasons}." if reasons else ".")

    def _omissions(self) -> Iterator[str]:
        causes = Counter(cause for _, cause in self.files)
        if copies := causes.pop(COPY, 0):
            yield f"{copies:,} file(s) that were given twice are counted once."
        if excluded := causes.pop(EXCLUDED, 0):
            yield f"{excluded:,} file(s) were excluded by their paths."
        if causes:
            yield f"{causes.total():,} file(s) were skipped as not transcripts."
        for cause, recordings in self.left_out.items():
            count = self.dropped[cause] or sum(one.dropped.total() for one in recordings)
            what = f"{len(recordings):,} transcript(s) of {count:,} utterances"
            yield f"{what} were left out because {cause}."
        if self.repeats:
            yield (
                f"Speech that was given twice is counted once: {self.dropped[REPEATED]:,} "
                f"utterances of {len(self.repeats):,} transcript(s) were left out."
            )
        automatic = [one for one in self.recordings if one.format in ("captions", "Whisper")]
        if unnamed := sum(one.speakers == {ADULT} for one in automatic):
            yield (
                f"{unnamed:,} recording(s) name no speakers, so all their speech is taken for "
                "adults', though some may be the child's."
            )
        if unknown := sum(
            self.dropped[cause] for cause in self.dropped if "another label" in cause
        ):
            yield f"{unknown:,} utterances were left out because the speaker's role is unknown."

    def _private_notes(self) -> Iterator[str]:
        if self.repeats:
            yield "Among the repeats, {} repeats {}.".format(*self.repeats[0])
        typed = [who for one in self.recordings if one.format in _TYPED for who in one.speakers]
        if not self.selection.speakers and (
            doubt := cannot_tell(w for w in typed if w.role != "Unidentified")
        ):
            yield f"Some speakers are not heard: childsim {doubt}."
        interviews = [one for one in self.recordings if "interview" in one.place.lower()]
        if heard := [one.place for one in interviews if not one.dropped[NO_CHILD]]:
            yield (
                f"{len(heard):,} transcript(s), such as {heard[0]}, may be interviews, but declare "
                "a child. If the adults talk to each other, exclude them by their path."
            )


def _naming(skipped: Sequence[tuple[str, str]]) -> Iterator[str]:
    """A note for each cause, with the files that it applies to."""
    by_cause = defaultdict(list)
    for place, cause in skipped:
        by_cause[cause].append(place)
    for cause, places in by_cause.items():
        named = places[:MOST_NAMED]
        rest = f" and {len(places) - len(named):,} more (`corpus info --all` names them)"
        each = "each " * (len(places) > 1)
        yield f"Skipped {', '.join(named)}{rest * (named != places)}: {each}{cause}."


def _cautions(speech: Speech) -> Iterator[str]:
    corpus, transcripts = speech.corpus, speech.transcripts
    if unknown := int((corpus.ages == UNKNOWN_AGE).sum()):
        yield f"The child's age is unknown for {unknown:,} of {len(corpus):,} utterances."
    if texts := sum(one.format == "plain text" for one in transcripts):
        yield f"{texts:,} file(s) were read as plain text, a sentence to an utterance."
    if tagged := sum(one.machine_tagged for one in transcripts):
        yield f"{tagged:,} transcript(s) lacked word classes and were tagged by HanTa."
    if speech.unusable:
        yield speech.unusable
    elif (untagged := (corpus.classes == WordClass.UNTAGGED).mean()) >= 0.05:
        yield f"{untagged:.0%} of the words have no class: tags are missing or do not pair up."
    if len(languages := sorted({one.language for one in transcripts} - {""})) > 1:
        yield f"The corpus mixes languages: {', '.join(languages)}."
    if speech.gold and speech.gold.approximate:
        yield "Roles from dependencies are approximate: every active subject counts as an agent."
