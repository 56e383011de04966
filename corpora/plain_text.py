"""Speech as people type it: an utterance a line, in ordinary spelling and punctuation."""

import re

from .chat_words import spoken_words
from .corpus import UNKNOWN_AGE
from .errors import ChildsimError
from .recording import Recording, check_characters, untagged
from .selection import Selection
from .speakers import ADULT, Speaker, is_a_role

FORMAT = "plain text"
_QUOTED = re.compile(r"(?<!\w)['‘](\w[^\n]{0,300}?[\w.!?,])['’](?!\w)")
_BREAK = re.compile(
    r"(\[[^\[\]]*\])|[—–…]|(?<=\w\w)/|--+|\.{2,}|[.!?](?=[^\W\d]{2})|(?<!\S)[*#@$+-]{1,3}(?=\w)"
)
_LABEL = re.compile(r"\s*(\w{2,20}):\s")
_AGE_FIRST = re.compile(r"^[\d;.]{1,8} ?[\t,;|]", re.M)


def typed_words(text: str) -> list[str]:
    """CHAT's markup is understood too, since such lines are often pasted in."""
    text = _BREAK.sub(lambda match: match[1] or " ", _QUOTED.sub(r"\1", text))
    return spoken_words(text)[0]


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if 2 * len(_AGE_FIRST.findall(text)) > len(lines):
        raise ChildsimError(f"{file} looks like a table. Give it the header: age_months,utterance")
    recording = Recording(file, FORMAT, "", UNKNOWN_AGE, "")
    for number, line in lines:
        check_characters(line, file, number)
        speaker = ADULT
        if (label := _LABEL.match(line)) and is_a_role(label[1]):
            speaker, line = Speaker(label[1].upper(), label[1]), line[label.end() :]
        if recording.listens(speaker, selection):
            recording.add(number, speaker, list(map(untagged, typed_words(line))))
    return [recording]
