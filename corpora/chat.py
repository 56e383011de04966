"""CHAT transcripts: their headers, and each turn with its %mor tier."""

import re
from collections import Counter
from collections.abc import Iterator

from . import ages, mor
from .chat_words import spoken_words
from .corpus import UNKNOWN_AGE
from .errors import ChildsimError, NotATranscript
from .languages import language_code
from .recording import Recording, Token, check_characters, untagged
from .selection import Selection
from .speakers import Speaker, is_a_role, target_child

Header = tuple[int, str, str]  # line, name, value
_TIER_STARTS = ("*", "%", "@")
_INDENTED = re.compile(r"\*[A-Z0-9]+:\s|%[a-z]+:\s|@[A-Z][\w ]*:\t|@End$")


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    headers, turns, morphology = _tiers(text, file)
    if not turns and not any(name == "participants" for _, name, _ in headers):
        raise NotATranscript(f"{file} is not a CHAT transcript: it has no *speaker lines.")
    speakers = _participants(headers, file)
    counts = Counter(code for _, code, _ in turns)
    speakers |= {code: Speaker(code) for code in counts if code not in speakers}
    child = target_child(speakers.values())
    recording = Recording(file, "CHAT", child.name, child.age, _language(headers))
    heard = {code for code, n in counts.items() if recording.listens(speakers[code], selection, n)}
    for line, code, said in turns:
        if code in heard:
            check_characters(said, file, line)
            tokens = _tokens(said, morphology.get(line, ""), recording.language)
            recording.add(line, speakers[code], tokens)
    return [recording]


def _tokens(text: str, tier: str, language: str) -> list[Token]:
    words, excluded = spoken_words(text)
    items = list(filter(mor.stands_for_a_word, tier.split()))
    if excluded and len(items) == len(words) - len(excluded):
        for place in sorted(excluded):
            items.insert(place, f"?|{words[place]}")
    if len(items) != len(words):
        return list(map(untagged, words))
    return list(map(mor.tagged, words, items, [language] * len(words)))


def _tiers(text: str, file: str) -> tuple[list[Header], list[Header], dict[int, str]]:
    """Headers, turns, and the %mor tier of each turn by the turn's line."""
    headers: list[Header] = []
    turns: list[Header] = []
    morphology: dict[int, str] = {}
    for line, tier in _unfolded(text):
        if tier[0] == "*":
            code, colon, said = tier[1:].partition(":")
            if not colon or len(code.split()) != 1:
                raise ChildsimError(f"{file}, line {line}: a turn must start like '*MOT:'.")
            turns.append((line, code.strip().upper(), said))
        elif tier[0] == "@":
            name, _, value = tier[1:].partition(":")
            headers.append((line, " ".join(name.lower().split()), value.strip()))
        elif turns and tier.startswith("%mor:"):
            morphology[turns[-1][0]] = tier[5:]
        elif turns and tier.startswith(("%xmor:", "%umor:", "%trn:")):
            morphology.setdefault(turns[-1][0], tier.partition(":")[2])
    return headers, turns, morphology


def _unfolded(text: str) -> Iterator[tuple[int, str]]:
    """Each tier with its continuation lines joined on, and the number of its first line."""
    start, tier = 0, ""
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith(_TIER_STARTS) or (line := line.strip()) and _INDENTED.match(line):
            if start:
                yield start, tier
            start, tier = number, line
        else:
            tier += " " + line
    if start:
        yield start, tier


def _participants(headers: list[Header], file: str) -> dict[str, Speaker]:
    values = {name: (line, value) for line, name, value in reversed(headers)}
    names, roles, stated_ages = {}, {}, {}
    for entry in values.get("participants", (0, ""))[1].split(","):
        if fields := entry.split():
            code = fields[0].upper()
            names[code], roles[code] = "_".join(fields[1:-1]), "".join(fields[1:][-1:])
    for line, name, value in headers:
        fields = [field.strip() for field in value.split("|")] + [""] * 8
        if name == "id" and (code := fields[2].upper()):
            if fields[7] and not names.get(code) and roles.get(code, fields[7]) != fields[7]:
                names[code] = "" if is_a_role(roles[code]) else roles[code]  # "CHI Tovi"
            roles[code] = fields[7] or roles.get(code, "")
            stated_ages[code] = (line, fields[3])
    speakers = {}
    for code, role in roles.items():
        line, stated = stated_ages.get(code, (0, ""))
        if not stated.strip(";."):
            line, stated = values.get(f"age of {code.lower()}", (0, ""))
        age = _age(stated, Speaker(code, role), f"{file}, line {line}")
        if age == UNKNOWN_AGE and {f"birth of {code.lower()}", "date"} <= values.keys():
            age = ages.months_between(values[f"birth of {code.lower()}"][1], values["date"][1])
        speakers[code] = Speaker(code, role, names.get(code, ""), age)
    return speakers


def _age(stated: str, speaker: Speaker, place: str) -> int:
    try:
        if ages.number(stated) is not None:
            raise ValueError(f"the age '{stated}' must be written as years;months.days")
        return ages.months(stated)
    except ValueError as error:
        if target_child([speaker]) != speaker:
            return UNKNOWN_AGE
        raise ChildsimError(f"{place}: {error}.") from None


def _language(headers: list[Header]) -> str:
    declared = [value for _, name, value in headers if name in ("languages", "language")]
    declared += [value for _, name, value in headers if name == "id"]
    return language_code(declared[0]) if declared else ""
