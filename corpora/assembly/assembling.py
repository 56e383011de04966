"""Reads each source, and makes one body of speech of them all, with an account of it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...errors import ChildsimError, NotATranscript, suggestion
from ..corpus import UNKNOWN_AGE, WordClass
from ..readers import Source, plain_text, read_source
from ..recording import Recording
from ..selection import Selection, folded, names_of
from ..speakers import is_only_a_name
from ..speech import Speech
from ..tagging import tag_where_needed
from .compact import TokenTable, compact
from .packing import pack
from .repeats import count_once


def assemble(sources: list[Source], selection: Selection) -> Speech:
    everything, notes = _read_all(sources, selection)
    _check_selection(everything, selection)
    unusable = tag_where_needed([one for one in everything if one.turns])
    table = TokenTable()
    compacts = [compact(one, table) for one in everything if one.turns]
    if compacts and (repeats := count_once(compacts, table)):
        notes.append(
            f"Speech that was given twice is counted once: {repeats[0][0]} repeats {repeats[0][1]}."
        )
    dropped: Counter[str] = Counter()
    for recording in everything:
        dropped.update(recording.dropped)
    compacts = sorted(
        filter(len, compacts), key=lambda one: (one.about.age == UNKNOWN_AGE, one.about.age)
    )
    if not compacts:
        raise ChildsimError(_why_empty(everything, dropped))
    recordings = [one.about for one in compacts]
    speech = pack(compacts, table, [source.path for source in sources])
    notes += [
        *_notes(speech),
        *_presumed_adults(recordings, selection),
        *([unusable] if unusable else []),
    ]
    reasons = tuple((reason, count) for reason, count in dropped.most_common() if count)
    return replace(speech, notes=tuple(notes), dropped=reasons, unusable=unusable)


def _read_all(sources: list[Source], selection: Selection) -> tuple[list[Recording], list[str]]:
    recordings: list[Recording] = []
    distinct = {source.digest: source for source in reversed(sources)}
    skipped: list[str] = []
    for source in sources:
        try:
            if distinct[source.digest] is source:
                recordings += read_source(source, selection)
        except NotATranscript as error:
            if source.named or len(skipped) + 1 == len(distinct):
                raise
            skipped.append(str(error).replace(source.path, source.name))
    notes = [f"Skipped: {reason}" for reason in skipped[:5]]
    if len(skipped) > 5:
        notes.append(f"{len(skipped) - 5:,} more files were skipped as not transcripts.")
    if copies := [source.name for source in sources if distinct[source.digest] is not source]:
        notes.append(f"{len(copies):,} file(s) given twice, such as {copies[0]}, are counted once.")
    return recordings, notes


def _check_selection(recordings: list[Recording], selection: Selection) -> None:
    children = {folded(recording.child) for recording in recordings} - {""}
    speakers = {name for one in recordings for who in one.speakers for name in names_of(who)}
    for kind, chosen, present in [
        ("child", selection.children, children),
        ("speaker", selection.speakers, speakers),
    ]:
        for name in sorted(set(chosen) - present):
            known = ", ".join(sorted(present)[:20]) or "none by name"
            hint = suggestion(name, present) or f" It has: {known}."
            raise ChildsimError(f"The corpus has no {kind} '{name}'.{hint}")


def _why_empty(recordings: list[Recording], dropped: Counter[str]) -> str:
    files = {recording.file for recording in recordings}
    where = files.pop() if len(files) == 1 else "The corpus"
    reasons = "; ".join(f"{count:,} × {reason}" for reason, count in dropped.most_common(4))
    return f"{where} has no utterance to hear" + (f". Left out: {reasons}." if reasons else ".")


def _presumed_adults(recordings: list[Recording], selection: Selection) -> Iterator[str]:
    typed = (one for one in recordings if one.format in ("spreadsheet", plain_text.FORMAT))
    roles = {who.role for one in typed for who in one.speakers if is_only_a_name(who)}
    if not selection.speakers and (unknown := sorted(roles)):
        yield f"These speakers were taken for adults: {', '.join(unknown[:10])}."


def _notes(speech: Speech) -> Iterator[str]:
    corpus, transcripts = speech.corpus, speech.transcripts
    if unknown := int((corpus.ages == UNKNOWN_AGE).sum()):
        yield f"The child's age is unknown for {unknown:,} of {len(corpus):,} utterances."
    if texts := [one.name for one in transcripts if one.format == plain_text.FORMAT]:
        yield f"{len(texts):,} file(s), such as {texts[0]}, were read as an utterance a line."
    if tagged := sum(one.machine_tagged for one in transcripts):
        yield f"{tagged:,} transcript(s) lacked word classes and were tagged by HanTa."
    if (untagged := (corpus.classes == WordClass.UNTAGGED).mean()) >= 0.05:
        yield f"{untagged:.0%} of the words have no class: tags are missing or do not pair up."
    if len(languages := sorted({one.language for one in transcripts} - {""})) > 1:
        yield f"The corpus mixes languages: {', '.join(languages)}."
    if speech.gold and speech.gold.approximate:
        yield "Roles from dependencies are approximate: every active subject counts as an agent."
