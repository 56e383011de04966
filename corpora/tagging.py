"""Decides what becomes of speech without tags: it is tagged, or the user is told why not."""

from collections import defaultdict
from collections.abc import Sequence
from importlib.util import find_spec

from . import tagger
from .recording import Recording, Turn
from .word_classes import ENGLISH

ENOUGH_TAGGED = 0.5


def tag_where_needed(recordings: Sequence[Recording]) -> str:
    """Tags untagged English in place. Returns why the speech cannot be learned from, if so."""
    by_file, by_language = defaultdict(list), defaultdict(list)
    for recording in recordings:
        by_language[recording.language].append(recording)
        if _lacks_tags([recording]):
            by_file[recording.file, recording.language].append(recording)
    untagged_languages = {code for code, group in by_language.items() if _lacks_tags(group)}
    problems = []
    for (_, language), bare in by_file.items():
        file = bare[0].name.partition("#")[0]
        if language not in ("", ENGLISH):
            if language in untagged_languages:
                problems.append(_needs_tags(f"{file} is in '{language}'"))
        elif find_spec("HanTa") is None:
            problems.append(
                f"{file} has too few word classes to learn from. "
                "For English, install the tagger: pip install '.[tag]' in childsim's folder"
            )
        elif language or tagger.looks_english(_words(bare)):
            for recording in bare:
                _tag(recording)
        else:
            problems.append(_needs_tags(f"{file} does not look like English"))
    return problems[0] if problems else ""


def _needs_tags(cause: str) -> str:
    return (
        f"{cause} and has too few word classes to learn from. Only English can be tagged here: "
        "add a %mor tier (CLAN or Batchalign), or give CoNLL-U or a table with a 'classes' column."
    )


def _is_tagged(turn: Turn) -> bool:
    return any(token.word_class for token in turn.tokens)


def _lacks_tags(recordings: Sequence[Recording]) -> bool:
    tagged = [_is_tagged(turn) for recording in recordings for turn in recording.turns]
    return sum(tagged) < ENOUGH_TAGGED * len(tagged)


def _words(recordings: list[Recording]) -> list[str]:
    return [token.word for one in recordings for turn in one.turns for token in turn.tokens]


def _tag(recording: Recording) -> None:
    recording.machine_tagged = True
    recording.turns = [
        turn
        if _is_tagged(turn)
        else turn._replace(tokens=tagger.tag(tuple(token.word for token in turn.tokens)))
        for turn in recording.turns
    ]
