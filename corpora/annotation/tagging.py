"""Decides what becomes of speech without tags: it is tagged, or the user is told why not."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from importlib.util import find_spec

from ..metadata.languages import UNDETERMINED
from ..recording import Recording, Turn, untagged
from . import tagger
from .word_classes import ENGLISH

ENOUGH_TAGGED = 0.5
_ENGLISH_MARKERS = frozenset(
    "the you and that what it this your are with there it's that's what's don't".split()  # noqa: SIM905
)
_SHARE_OF_MARKERS = 0.05  # they make up a fifth of English speech to children
_SHARE_OF_ACCENTED = 0.25
_WORDS_TO_JUDGE = 40


def tag_where_needed(recordings: Sequence[Recording]) -> None:
    """Tags one file's untagged English in place. If the file names no language, its words do."""
    bare = defaultdict(list)
    for recording in recordings:
        own = [turn for turn in recording.turns if not turn.is_foreign]
        recording.lacks_tags = sum(map(_is_tagged, own)) < ENOUGH_TAGGED * len(own)
        if recording.lacks_tags:
            bare[recording.language].append(recording)
    for declared, group in bare.items():
        language = declared or _language_of(group)
        for recording in group:
            recording.language = language
            if language == ENGLISH and find_spec("HanTa"):
                _tag(recording)


def why_unusable(recordings: Sequence[Recording], sizes: Sequence[int]) -> str:
    """Why learners that need tags cannot use these transcripts of so many utterances, if so."""
    heard, bare = Counter[str](), Counter[str]()
    for recording, size in zip(recordings, sizes, strict=True):
        heard[recording.language] += size
        bare[recording.language] += size * recording.lacks_tags
    problem = "has too few word classes for learners that need tags"
    if bare[ENGLISH] or bare[""]:
        return (
            f"Some of the speech {problem}. "
            "For English, install the tagger: pip install '.[tag]' in childsim's folder."
        )
    for language in sorted(heard):
        if bare[language] > (1 - ENOUGH_TAGGED) * heard[language]:
            which = "that is not English" if language == UNDETERMINED else f"in '{language}'"
            return (
                f"The speech {which} {problem}. Only English can be tagged here: add a %mor tier "
                "(CLAN or Batchalign), or give CoNLL-U or a table with a 'classes' column."
            )
    return ""


def _is_tagged(turn: Turn) -> bool:
    return bool(turn.tokens[0].word_class) or any(token.word_class for token in turn.tokens)


def _language_of(recordings: list[Recording]) -> str:
    turns = (turn for one in recordings for turn in one.turns if not turn.is_foreign)
    words = [token.word.lower() for turn in turns for token in turn.tokens]
    if sum(word in _ENGLISH_MARKERS for word in words) > _SHARE_OF_MARKERS * len(words):
        return ENGLISH
    if sum(not word.isascii() for word in words) > _SHARE_OF_ACCENTED * len(words):
        return UNDETERMINED
    if find_spec("HanTa"):
        return ENGLISH if tagger.could_be_english(words) else UNDETERMINED
    return UNDETERMINED if len(words) >= _WORDS_TO_JUDGE else ""


def _tag(recording: Recording) -> None:
    recording.machine_tagged, recording.lacks_tags = True, False
    recording.turns = [
        turn if turn.is_foreign or _is_tagged(turn) else _tagged(turn) for turn in recording.turns
    ]


def _tagged(turn: Turn) -> Turn:
    tokens = tagger.tag(tuple([token.word for token in turn.tokens]))
    if turn.switched:
        tokens = tuple(untagged(t.word) if t.word in turn.switched else t for t in tokens)
    return turn._replace(tokens=tokens, parse=None)
