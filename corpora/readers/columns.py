"""Which column of a researcher's table holds the speech, and which says who speaks."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...errors import ChildsimError, NotATranscript
from ..metadata.speakers import is_a_label, is_a_role, labelled

if TYPE_CHECKING:
    from pandas import DataFrame

_HEADINGS = {
    "child": "child child_name target_child_name target_child child_id subject subject_id",
    "language": "language lang",
    "lemmas": "lemmas",
    "classes": "classes",
    "addressee": "addressee xds addressed_to listener",
    "onset": "onset segment_onset start start_time begin begin_time onset_ms start_ms media_start",
    "offset": "offset segment_offset end end_time stop offset_ms end_ms media_end",
    "recording": "recording_filename recording session session_id file filename transcript_id",
}
_SPEECH = re.compile(
    r"((clean|cleaned|raw|adult|orthographic)_)?"
    r"(utterances?|utt|words|gloss|sentences?|text|speech|transcription|orthography|transcript)"
    r"(_(text|clean|cleaned|raw))?"
)
_SPEAKER = [
    re.compile(f"({names})(_(code|name|type|id|label))?")
    for names in ("(speaker_|participant_)?role", "speaker|spkr?|talker|who", "participant|tier")
]
_SOURCE = re.compile(r"source|src|voice|person|(said_|spoken_)?by")  # of speech, if it holds codes
ADDRESSEE = re.compile(r"(^|_)(addressee|listener|recipient|to)(_|$)")
_NUMBER_OR_ID = re.compile(r"[\W\d_]*|\S*\d\S*|\S+\.(cha|txt|eaf|wav|mp[34])")
_CODE = re.compile(r"\W*[A-Z][A-Z\d]{2}\W*")


def for_speech(columns: list[str]) -> list[str]:
    return list(filter(_SPEECH.fullmatch, columns))


def for_speakers(columns: list[str]) -> list[str]:
    return [column for names in _SPEAKER for column in columns if names.fullmatch(column)]


def choose(table: "DataFrame", file: str) -> dict[str, str]:
    """The heading for each thing that a row can tell, or "" where the table has none."""
    chosen = {
        meaning: next((name for name in names.split() if name in table), "")
        for meaning, names in _HEADINGS.items()
    }
    cells = {
        column: [cell for cell in table[column].unique().tolist() if cell]
        for column in table
        if column not in chosen.values()
    }
    speech = _speech(table, cells, file)
    del cells[speech]
    return {"utterance": speech, "speaker": _speaker(cells, file), **chosen}


def _speech(table: "DataFrame", cells: dict[str, list[str]], file: str) -> str:
    named = for_speech(list(cells))
    worded = [name for name in named if holds_words(cells[name])]
    if not worded:
        raise NotATranscript(
            f"{file}: the column '{named[0]}' holds numbers, identifiers or nothing, not speech. "
            "Name the column of speech 'utterance'."
        )
    if "utterance" in worded:
        return "utterance"
    rivals = [name for name in worded if any(map(_is_a_phrase, cells[name]))]
    if not rivals:
        others = cells.keys() - set(for_speakers(list(cells)))
        rivals = worded + sorted(n for n in others if cells[n] and _mostly(_is_a_phrase, cells[n]))
    if differing := [name for name in rivals if not table[name].equals(table[rivals[0]])]:
        raise ChildsimError(
            f"{file}: the speech could be in the column '{rivals[0]}' or '{differing[0]}'. "
            "Name the right one 'utterance'."
        )
    return rivals[0]


def _speaker(cells: dict[str, list[str]], file: str) -> str:
    """Of several columns, such as an id and a code, the one that tells the child apart."""
    named = [name for name in for_speakers(list(cells)) if cells[name]]
    named += [
        n for n in cells if _SOURCE.fullmatch(n) and cells[n] and _mostly(_is_short, cells[n])
    ]
    for telling in (_is_a_child, is_a_role):
        if found := [name for name in named if any(map(telling, cells[name]))]:
            return found[0]
    for name, labels in cells.items():
        is_of_speakers = _mostly(lambda label: is_a_role(label) or _CODE.fullmatch(label), labels)
        if is_of_speakers and any(map(_is_a_child, labels)) and not ADDRESSEE.search(name):
            raise ChildsimError(
                f"{file}: the column '{name}' seems to say who speaks, and a child is among them. "
                "Name it 'speaker', or remove it if it means something else."
            )
    return named[0] if named else ""


def holds_words(cells: list[str]) -> bool:
    return bool(cells) and _mostly(lambda cell: not _NUMBER_OR_ID.fullmatch(cell), cells)


def _is_a_child(label: str) -> bool:
    return is_a_role(label) and labelled(label).is_child


def _is_short(cell: str) -> bool:
    return len(cell) <= 3 or is_a_label(cell)


def _is_a_phrase(cell: str) -> bool:
    return len(re.findall(r"(?<!\S)[^\W\d_]", cell)) > 1 and not cell[0].isdigit()


def _mostly(holds: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(bool(holds(cell)) for cell in cells) >= len(cells)
