"""Speech as people type it: an utterance a line, in ordinary spelling and punctuation."""

import re

from ...errors import ChildsimError
from ..corpus import UNKNOWN_AGE
from ..languages import precode
from ..recording import Recording, check_characters, untagged
from ..selection import Selection
from ..speakers import ADULT, UNIDENTIFIED, Speaker, cannot_tell, is_a_role, labelled
from .chat_words import spoken_words

FORMAT = "plain text"
_QUOTED = re.compile(r"(?<!\w)['‘](\w[^\n]{0,300}?[\w.!?,])['’](?!\w)")
_BREAK = re.compile(
    r"(\[[^\[\]]*\])|[—–…]|(?<=\w\w)/|--+|\.{2,}|[.!?](?=[^\W\d]{2})|(?<!\S)[*#@$+-]{1,3}(?=\w)"
)
_ASIDE = re.compile(
    r"(?<!\w)\({1,2}[^()]*\){1,2}(?!\w)"  # not "(be)cause"
    r"|(?<!&)\{[^{}]*\}"
    r"|<[^<>\[\]]*>(?!\s*\[(?:\W|e\]|x ))"  # not the scope of a CHAT code
)
_LABEL = re.compile(
    r"\s*(?:[\[(]?[\d:.]{1,12}[\])]?\s+)?\*{0,2}"  # a time or a number may come first
    r"([^\W\d_][\w-]{0,19}(?: \w{1,20})?) ?(?::(?![\d/])\*{0,2}|\t(?=\s*\S))"
)
_TABLE_ROW = re.compile(r"^(?!\d+\.\t)[\d;.]{1,8} ?[\t,;|]|^[^\t\n]*\t+[\d:.]+\t[^\t\n]*\t", re.M)
LEAST_LABELLED = 0.2  # in fewer lines than this, a word and a colon are speech: "Look: a hen"


def without_asides(text: str) -> str:
    """Less the transcriber's remarks: (laughs), {noise}, <unintelligible>."""
    return _ASIDE.sub(" ", text)


def typed_words(text: str) -> list[str]:
    """CHAT's markup is understood too, since such lines are often pasted in."""
    text = _QUOTED.sub(r"\1", without_asides(text))
    return spoken_words(_BREAK.sub(lambda match: match[1] or " ", text))[0]


def names_a_speaker(text: str) -> bool:
    """Whether the text is a dialogue, by a label such as "MOT:" on some line."""
    labels = filter(None, map(_LABEL.match, text.split("\n")))
    return any(is_a_role(label[1]) for label in labels)


def turns(text: str, file: str, selection: Selection) -> list[tuple[int, Speaker, str]]:
    """Each line's number, speaker, and what is said. Speakers who may be the child are refused."""
    found = _turns(text, file, 1)
    if not selection.speakers and (doubt := cannot_tell(speaker for _, speaker, _ in found)):
        raise ChildsimError(f"{file}: {doubt}.")
    return found


def _turns(text: str, file: str, first: int) -> list[tuple[int, Speaker, str]]:
    """A line without a label is the last speaker's."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), first) if line.strip()]
    if 2 * len(_TABLE_ROW.findall(text)) > len(lines):
        raise ChildsimError(f"{file} looks like a table. Give it the header: age_months,utterance")
    labels = [_LABEL.match(line) for _, line in lines]
    names = [label[1] for label in labels if label]
    is_dialogue = any(map(is_a_role, names)) or len(names) >= max(2, LEAST_LABELLED * len(lines))
    speaker = UNIDENTIFIED if is_dialogue and len(names) > 1 else ADULT
    found = []
    for (number, line), label in zip(lines, labels, strict=True):
        if label and (is_dialogue or not labelled(label[1]).is_of_unknown_age):
            speaker, line = labelled(label[1]), line[label.end() :]
        found.append((number, speaker, line))
    return found


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    recording = Recording(file, FORMAT, "", UNKNOWN_AGE, "")
    listen(recording, text, selection)
    return [recording]


def listen(recording: Recording, text: str, selection: Selection, first_line: int = 1) -> None:
    for line, speaker, said in _turns(text, recording.file, first_line):
        hear(recording, line, speaker, said, selection)


def hear(
    recording: Recording, line: int, speaker: Speaker, said: str, selection: Selection
) -> None:
    check_characters(said, recording.file, line)
    if recording.listens(speaker, selection):
        tokens = list(map(untagged, typed_words(said)))
        recording.add(line, speaker, tokens, language=precode(said))
