"""What is said in a trial, word by word, and when."""

import tomllib
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from ...corpora.text.sentences import sentences_of, words_of
from ...parameter import DATA, ParameterGroup, parameter
from ..heard import Heard, pieces
from .schema import Condition, Design

LANGUAGES = tomllib.loads((DATA / "constructions.toml").read_text("utf-8"))


class LabParameters(ParameterGroup):
    assignment: Literal["within", "between"] = parameter(
        "within", "within: every child sits every condition; between: one condition of each design"
    )
    trials: int = parameter(
        2, "Trials of each condition and item, unless a design says", low=1, high=200
    )
    trial_duration: float = parameter(
        8000.0,
        "How long looking is measured after the last word, unless a design has a window",
        unit="ms",
        low=100,
        high=120_000,
    )
    word_duration: float = parameter(
        400.0, "From one word to the next, unless a design has onsets", unit="ms", low=50, high=5000
    )
    pause: float = parameter(600.0, "Between sentences, likewise", unit="ms", low=0, high=20_000)


@dataclass(frozen=True)
class Word:
    written: str  # of a taught noun of several words ("big bird"), the last
    name: str = ""  # the taught noun that it is
    novel: bool = False
    onset: float = 0.0

    @property
    def forms(self) -> list[str]:
        return pieces(self.written)

    @property
    def spelled(self) -> str:
        return self.name if " " in self.name else self.written


@dataclass(frozen=True)
class Script:
    first: list[list[Word]]  # the dialogue and the familiarisation
    test: list[list[Word]]
    window: tuple[float, float]


def script(design: Design, condition: Condition, heard: Heard, lab: LabParameters) -> Script:
    onsets, end = _onsets(condition, lab)
    test, nouns = [], taught_nouns(design)
    for words in sentences_of(condition.sentence):
        test.append(_words(words, onsets[: len(words)], nouns, design, heard))
        onsets = onsets[len(words) :]
    first = [
        _words(words, [0.0] * len(words), nouns, design, heard)
        for text in condition.heard_first
        for words in sentences_of(text)
    ]
    if condition.ask:
        test = _with_asked_word(test, words_of(condition.ask)[-1])
    return Script(first, test, design.window or (end, end + lab.trial_duration))


def taught_nouns(design: Design) -> list[list[str]]:
    """Longest first. A picture's noun is taught only if `taught` lists it."""
    participants = [
        noun
        for scene in design.scenes.values()
        for noun, participant in scene.cast.items()
        if participant.part != "shown" and not participant.new
    ]
    return sorted(filter(None, map(words_of, [*participants, *design.taught])), key=len)[::-1]


def is_form_of(word: str, noun: str, heard: Heard) -> bool:
    """Whether a word is this noun, perhaps inflected ("ducks", "duck's")."""
    form, bare, stems = _host(word), _host(noun), heard.stems
    return stems.stem(form) == stems.stem(bare) or form.removesuffix(stems.ending(form)) == bare


@lru_cache(maxsize=4096)
def _host(word: str) -> str:
    return pieces(word)[0]


def _onsets(condition: Condition, lab: LabParameters) -> tuple[list[float], float]:
    """Each word's onset, and the end of the last."""
    sentences, onsets = sentences_of(condition.sentence), list(condition.onsets)
    if not onsets:
        numbers = [number for number, words in enumerate(sentences) for _ in words]
        onsets = [
            n * lab.word_duration + sentence * lab.pause for n, sentence in enumerate(numbers)
        ]
    if condition.critical:
        wanted = words_of(condition.critical)[0]
        words = [word for words in sentences for word in words]
        zero = next(t for t, w in zip(onsets, words, strict=True) if wanted in (w, w.split("'")[0]))
        onsets = [onset - zero for onset in onsets]
    return onsets, onsets[-1] + lab.word_duration


def _words(
    written: list[str], onsets: list[float], nouns: list[list[str]], design: Design, heard: Heard
) -> list[Word]:
    withheld = {heard.stems.trunk(pieces(word)[0]) for word in words_of(" ".join(design.novel))}
    words, place = [], 0
    while place < len(written):
        name = next((n for n in nouns if _opens_with(written[place:], n, design, heard)), [])
        last = place + max(len(name), 1) - 1
        form = _host(written[last])
        unheard = heard.stems.stem(form) not in heard.numbers
        novel = not name and (unheard or heard.stems.trunk(form) in withheld)
        words.append(Word(written[last], " ".join(name), novel, onsets[place]))
        place = last + 1
    return words


def _opens_with(words: list[str], noun: list[str], design: Design, heard: Heard) -> bool:
    if len(words) < len(noun) or words[: len(noun) - 1] != noun[:-1]:
        return False
    # Where a brush is taught, "brushes" may be a form of that noun, and "brushing" is not.
    word = words[len(noun) - 1]
    of_verbs = tuple(LANGUAGES.get(design.language, {}).get("verb_endings", ()))
    is_verb = _host(word).endswith(of_verbs) and not _host(noun[-1]).endswith(of_verbs)
    return not is_verb and is_form_of(word, noun[-1], heard)


ASKED = "?"  # the name of the word whose referent the child is asked for


def _with_asked_word(lines: list[list[Word]], asked: str) -> list[list[Word]]:
    return [
        [
            replace(w, name=ASKED, novel=False) if asked in (w.written, w.forms[0]) else w
            for w in line
        ]
        for line in lines
    ]
