"""Speech as people type it: a turn a line, in ordinary spelling and punctuation."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from ..corpus import UNKNOWN_AGE
from ..metadata.languages import precode
from ..metadata.selection import Selection
from ..metadata.speakers import is_not_to_a_child
from ..recording import NOT_TO_A_CHILD, Recording, Token, check_characters, untagged
from ..text import dialogue
from ..text.chat_words import switched_words
from ..text.dialogue import Line
from ..text.sentences import utterances

FORMAT = "plain text"


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    return [recorded(dialogue.transcribed(text, file), file, FORMAT, selection)]


def recorded(lines: Iterable[Line], file: str, form: str, selection: Selection) -> Recording:
    recording = Recording(file, form, "", UNKNOWN_AGE, "")
    for line in lines:
        hear(recording, line, selection)
    return recording


def _untagged(words: list[str]) -> Iterator[Token]:
    return map(untagged, words)


def hear(
    recording: Recording,
    line: Line,
    selection: Selection,
    addressee: str = "",
    tagged: Callable[[list[str]], Iterator[Token]] = _untagged,
) -> None:
    """Each sentence of a turn is an utterance."""
    number, speaker, said = line
    check_characters(said, recording.file, number)
    if not recording.listens(speaker, selection):
        return
    if addressee and is_not_to_a_child(addressee):
        recording.dropped[NOT_TO_A_CHILD] += 1
        return
    spoken = utterances(said)
    tokens = tagged([word for words in spoken for word in words])
    for words in spoken or [[]]:
        own = list(islice(tokens, len(words)))
        recording.add(number, speaker, own, None, precode(said), switched_words(said))
