"""One transcript as a reader gives it, before many are packed into columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ..errors import ChildsimError
from .annotation.dependencies import Parse
from .annotation.gold import Role
from .corpus import WordClass
from .metadata.languages import ENGLISH
from .metadata.selection import Selection
from .metadata.speakers import Speaker
from .text.chat_words import WORD_CACHE

NO_CHILD = "no child takes part"
NOT_TO_A_CHILD = "not addressed to a child"
MAX_WORDS = 1_000
MAX_CHARACTERS = 30_000  # of an utterance with its markup
IN_FULL = {
    "gonna": "going to",
    "wanna": "want to",
    "hafta": "have to",
    "hasta": "has to",
    "gotta": "got to",
    "lemme": "let me",
    "gimme": "give me",
    "dunno": "do n't know",
    "cannot": "can not",
    "cha": "you",
    "ya": "you",
}
_PIECES_IN_FULL = {"gon": "going", "wan": "want", "haf": "have", "na": "to", "ta": "to"}


class Token(NamedTuple):
    word: str
    lemma: str
    word_class: WordClass
    parts: tuple[tuple[str, WordClass], ...] = ()  # host and clitics in order, if it has clitics


class Turn(NamedTuple):
    line: int
    role: str
    tokens: tuple[Token, ...]
    parse: Parse | None = None
    is_foreign: bool = False  # marked as not in the transcript's language
    switched: frozenset[str] = frozenset()  # single words that are so marked


class Proposition(NamedTuple):
    predicate: int
    roles: tuple[Role, ...]


class LabelledSentence(NamedTuple):
    line: int
    tokens: tuple[Token, ...]
    propositions: tuple[Proposition, ...]
    approximate: bool = False


@dataclass
class Recording:
    file: str  # as the user would find it, for messages
    format: str
    child: str
    age: int
    language: str
    part: str = ""  # tells apart the transcripts of one file
    is_sample: bool = False  # of scattered sentences, as treebanks hold
    machine_tagged: bool = False
    seconds: float = 0.0
    place: str = ""  # its path within the corpus
    named_by_folder: bool = False
    child_facts: dict[str, str] = field(default_factory=dict)  # such as sex, birth and id
    has_no_child: bool = False  # by its own list of participants
    lacks_tags: bool = False
    skipped_parts: list[tuple[str, str]] = field(default_factory=list)  # its file's other sheets
    turns: list[Turn] = field(default_factory=list)
    labelled: list[LabelledSentence] = field(default_factory=list)
    speakers: set[Speaker] = field(default_factory=set)
    dropped: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        file = self.file.replace("\\", "/").rpartition("/")[2]
        return f"{file}#{self.part}" if self.part else file

    @property
    def has_gold(self) -> bool:
        return any(not sentence.approximate for sentence in self.labelled[:1])

    def listens(self, speaker: Speaker, selection: Selection, turns: int = 1) -> bool:
        """Whether this speaker's turns are wanted. Those that are not are counted as dropped."""
        self.speakers.add(speaker)
        if selection.hears(speaker):
            return True
        reason = "speaker not chosen" if selection.speakers else "speaker not a known adult"
        self.dropped[f"{reason} ({speaker.kind})"] += turns
        return False

    def add(
        self,
        line: int,
        speaker: Speaker,
        tokens: Sequence[Token],
        parse: Parse | None = None,
        language: str = "",
        switched: frozenset[str] = frozenset(),
    ) -> None:
        """`language` is given where the utterance is marked with its own."""
        if tokens:
            check_length(len(tokens), self.file, line)
            is_foreign = bool(language) and language != (self.language or ENGLISH)
            self.turns.append(Turn(line, speaker.role, tuple(tokens), parse, is_foreign, switched))
        else:
            self.dropped["no word left after cleaning"] += 1

    def leave_out(self, reason: str) -> None:
        self.dropped[reason] += len(self.turns)
        self.turns, self.labelled = [], []


def check_characters(said: str, file: str, line: int) -> None:
    if len(said) > MAX_CHARACTERS:
        raise ChildsimError(
            f"{file}, line {line}: an utterance is over the limit of {MAX_CHARACTERS:,} "
            "characters. Put each utterance on a line of its own."
        )


def check_length(words: int, file: str, line: int) -> None:
    if words > MAX_WORDS:
        raise ChildsimError(
            f"{file}, line {line}: an utterance of {words:,} words is over the limit of "
            f"{MAX_WORDS:,}. Put each utterance on a line of its own."
        )


@lru_cache(WORD_CACHE)
def untagged(word: str) -> Token:
    return Token(word, word, WordClass.UNTAGGED)


def joined(word: str, pieces: Sequence[Token], host: int = 0) -> Token:
    """The word that a host and its clitics make together."""
    parts = tuple((piece.lemma, piece.word_class) for piece in pieces) if len(pieces) > 1 else ()
    return Token(word, pieces[host].lemma, pieces[host].word_class, parts)


@lru_cache(WORD_CACHE)
def letters(word: str) -> str:
    """What stays the same when editions differ in case, compounds and contractions."""
    word = word.casefold()
    return "".join(filter(str.isalnum, IN_FULL.get(word) or _PIECES_IN_FULL.get(word, word)))


def spelling(tokens: Iterable[Token]) -> str:
    return "".join([letters(token.word) for token in tokens])
