"""CHAT transcripts: their headers, and each turn with its %mor tier."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat
from operator import attrgetter

from ...errors import ChildsimError, NotATranscript
from ..annotation.dependencies import Parse
from ..corpus import UNKNOWN_AGE, WordClass
from ..metadata import ages
from ..metadata.languages import language_code, precode
from ..metadata.selection import Selection
from ..metadata.speakers import ROLE_OF_CODE, Speaker, are_all_grown, is_a_role, target_child
from ..recording import Recording, Token, check_characters, untagged
from ..text.chat_words import spoken_words, switched_words
from . import mor

Header = tuple[int, str, str]  # line, name, value
_TIER_STARTS = {"*", "%", "@"}
_INDENTED = re.compile(r"\*[A-Z0-9]+:\s|%[a-z]+:\s|@[A-Z][\w ]*:\t|@End$")
_MARKED = re.compile(r"^(?:[*%@]|@ID:[^|\n]*\|[^|\n]*\|)([\w ]+)[:|](?<!@ID:)", re.M)
_UNMARKED = re.compile(r" *(?:(\w[\w ]{0,30}):(\s|$)|([A-Z][A-Z\d]+)[:\t]|End\s*$)")
_USUAL_TIERS = {"mor", "xmor", "gra", "xgra", "com", "act", "pho", "sit", "ID", "Date", "Comment"}
_BULLET = re.compile(r"[\x15•·](?:%[^\x15]*?_)?([0-9]{1,10})_([0-9]{1,10})[\x15•·]")
_RECENT_UTTERANCES = 1 << 14
_VERB, _CLASS_OF = WordClass.VERB, attrgetter("word_class")
_SETTING = ("begin", "participants", "id", "language", "date", "age of", "birth of")


def read(text: str, file: str, selection: Selection) -> list[Recording]:
    """A file holds several transcripts if it begins again, or if the child's age changes."""
    headers, turns, morphology, grammar = _tiers(text, file)
    if not turns and not any(name == "participants" for _, name, _ in headers):
        raise NotATranscript(f"{file} is not a CHAT transcript: it has no *speaker lines.")
    recordings: dict[tuple[int, str, int], Recording] = {}
    timed: dict[int, list[Header]] = defaultdict(list)
    for began, in_force, part in _parts(headers, turns):
        speakers = _participants(in_force, file)
        counts = Counter(code for _, code, _ in part)
        speakers |= {code: Speaker(code) for code in counts if code not in speakers}
        child = target_child(speakers.values())
        language = _language(in_force) or _language(headers)
        number = str(len(recordings) + 1) if recordings else ""
        recording = recordings.setdefault(
            (began, child.name, child.age),
            Recording(file, "CHAT", child.name, child.age, language, number),
        )
        if any(name in ("participants", "id") for _, name, _ in in_force):
            recording.has_no_child = are_all_grown(speakers.values())
        recording.child_facts = _facts(in_force, child.code)
        timed[id(recording)] += part
        heard = {who for who, n in counts.items() if recording.listens(speakers[who], selection, n)}
        for line, code, said in part:
            if code in heard:
                check_characters(said, file, line)
                own = precode(said)
                tokens, parse = _analysed(
                    _without_last_bullet(said),
                    morphology.get(line, ""),
                    grammar.get(line, ""),
                    own or recording.language,
                )
                recording.add(line, speakers[code], tokens, parse, own, switched_words(said))
    for recording in recordings.values():
        recording.seconds = _seconds(timed[id(recording)])
    return list(recordings.values())


def _seconds(turns: list[Header]) -> float:
    """From the first bullet to the last."""
    first, last = (
        next(filter(None, (_BULLET.findall(said) for _, _, said in order)), None)
        for order in (turns, reversed(turns))
    )
    return max(int(last[-1][1]) - int(first[0][0]), 0) / 1000 if first and last else 0.0


def _facts(headers: list[Header], child: str) -> dict[str, str]:
    facts = {}
    for _, name, value in headers:
        fields = value.lower().split("|")
        if name == "id" and len(fields) > 4 and fields[2].strip() == child.lower():
            facts["sex"] = fields[4].strip()
        elif name == f"birth of {child.lower()}":
            facts["birth"] = value.lower()
    return facts


def _parts(
    headers: list[Header], turns: list[Header]
) -> Iterator[tuple[int, list[Header], list[Header]]]:
    """The turns up to each restated header, with their transcript's first line and headers."""
    in_force: dict[tuple[str, ...], Header] = {}
    began = done = 0
    for header in headers:
        line, name, value = header
        if not name.startswith(_SETTING):
            continue
        key = (name, *value.upper().replace(" ", "").split("|")[2:3])
        before = bisect(turns, header)
        if key in in_force or (name == "begin" and before):
            if before > done:
                yield began, list(in_force.values()), turns[done:before]
                done = before
            if name in ("begin", "participants") and before:
                began, in_force = line, {}
        if name == "date" and key in in_force and before:
            in_force["later date",] = (line, "later date", value)
        in_force[key] = header
    yield began, list(in_force.values()), turns[done:]


@lru_cache(_RECENT_UTTERANCES)
def _analysed(
    text: str, tier: str, gra: str, language: str
) -> tuple[tuple[Token, ...], Parse | None]:
    words, excluded = spoken_words(text)
    everything = tier.split()
    items = list(filter(mor.stands_for_a_word, everything))
    if excluded and len(items) == len(words) - len(excluded):
        gra = ""
        for place in sorted(excluded):
            items.insert(place, f"?|{words[place]}")
    if len(items) != len(words):
        return tuple(map(untagged, words)), None
    tokens = tuple(map(mor.tagged, words, items, repeat(language)))
    has_roles = gra and _VERB in map(_CLASS_OF, tokens)
    return tokens, mor.parse(everything, gra, language) if has_roles else None


def _without_last_bullet(said: str) -> str:
    """So that an utterance is known when it is said again."""
    return said[: said.rfind("\x15", 0, -1)] if said.endswith("\x15") else said


def _tiers(
    text: str, file: str
) -> tuple[list[Header], list[Header], dict[int, str], dict[int, str]]:
    """Headers, turns, and the %mor and %gra tiers of each turn by the turn's line."""
    headers: list[Header] = []
    turns: list[Header] = []
    morphology: dict[int, str] = {}
    grammar: dict[int, str] = {}
    turn = 0
    for line, tier in _unfolded(text, file).items():
        name, colon, value = tier.partition(":")
        if name == "%mor":
            morphology[turn] = value
        elif name in ("%gra", "%xgra"):
            grammar[turn] = value
        elif name[0] == "*":
            if not colon or not (code := _code(name)):
                raise ChildsimError(f"{file}, line {line}: a turn must start like '*MOT:'.")
            turns.append((turn := line, code, value))
        elif name[0] == "@":
            headers.append((line, " ".join(name[1:].lower().split()), value.strip()))
        elif name in ("%xmor", "%umor", "%trn"):
            morphology.setdefault(turn, value)
    return headers, turns, morphology, grammar


@lru_cache(1024)
def _code(label: str) -> str:
    words = label[1:].upper().split()
    return words[0] if len(words) == 1 else ""


def _unfolded(text: str, file: str) -> dict[int, str]:
    """Each tier with its continuation lines joined on, by the number of its first line."""
    tiers: dict[int, str] = {}
    continued: dict[int, list[str]] = defaultdict(list)
    start = 0
    names = cache(lambda: {*_MARKED.findall(text), *ROLE_OF_CODE, *_USUAL_TIERS})
    for number, line in enumerate(text.split("\n"), 1):
        if line[:1] in _TIER_STARTS or _INDENTED.match(line.strip()):
            tiers[start := number] = line.strip()
        elif start and (label := _UNMARKED.match(line)) and _starts_a_tier(label, names()):
            raise ChildsimError(
                f"{file}, line {number}: '{label[0].strip()}' has lost its *, % or @. "
                "If the line continues the one above, start it with a tab."
            )
        elif start:
            continued[start].append(line.strip())
    for start, lines in continued.items():
        tiers[start] = " ".join([tiers[start], *lines])
    return tiers


def _starts_a_tier(label: re.Match[str], names: set[str]) -> bool:
    """A colon also marks a drawn-out word, so without a tab the name must be a known one."""
    name = label[1] or label[3]
    return not name or label[2] == "\t" or name in names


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
    if "Teacher" in roles.values():  # elsewhere a Student is the investigator's
        roles = {code: "Pupil" if role == "Student" else role for code, role in roles.items()}
    speakers = {}
    for code, role in roles.items():
        line, stated = stated_ages.get(code, (0, ""))
        birth = f"birth of {code.lower()}"
        if not stated.strip(";."):
            line, stated = values.get(f"age of {code.lower()}", (0, ""))
        age = _age(stated, Speaker(code, role), f"{file}, line {line}")
        is_outdated = values.get("later date", (0, ""))[0] > line
        if (age == UNKNOWN_AGE or is_outdated) and {birth, "date"} <= values.keys():
            reckoned = ages.months_between(values[birth][1], values["date"][1])
            age = age if reckoned == UNKNOWN_AGE else reckoned
        speakers[code] = Speaker(code, role, names.get(code, ""), age)
    return speakers


def _age(stated: str, speaker: Speaker, place: str) -> int:
    is_the_child = target_child([speaker]) == speaker and speaker.role != "Target_Adult"
    try:
        if ages.number(stated) is not None:
            raise ValueError(f"the age '{stated}' must be written as years;months.days")
        return ages.childs_months(stated) if is_the_child else ages.months(stated)
    except ValueError as error:
        if not is_the_child:
            return UNKNOWN_AGE
        raise ChildsimError(f"{place}: {error}.") from None


def _language(headers: list[Header]) -> str:
    declared = [value for _, name, value in headers if name in ("languages", "language")]
    declared += [value for _, name, value in headers if name == "id"]
    return language_code(declared[0]) if declared else ""
