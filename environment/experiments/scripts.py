"""What is said in a condition: its words, and which of its sentences describe the scenes."""

import tomllib
from dataclasses import dataclass
from os.path import commonprefix

from ...parameter import DATA
from ..annotation.inventory import NOVEL, Inventory
from .designs import Condition, Design, phrases_of, words_of

PRONOUNS = tomllib.loads((DATA / "pronouns.toml").read_text("utf-8"))
SHORTEST_STEM, LONGEST_SUFFIX = 3, 4


@dataclass(frozen=True)
class Token:
    word: str
    name: str = ""  # the taught noun that it is
    novel: bool = False
    uses: tuple[str, ...] = ()  # as a pronoun: present, others, plural

    @property
    def tells(self) -> bool:
        return bool(self.name) or self.novel or "others" in self.uses


@dataclass(frozen=True)
class Line:
    tokens: list[Token]
    in_dialogue: bool
    describes: bool  # or only calls for attention


def script(design: Design, condition: Condition, inventory: Inventory) -> list[Line]:
    """The test sentences, and those of the dialogue that use their novel words."""
    test = _sentences(condition.sentence, design, inventory)
    asked = [token.word for tokens in test for token in tokens if token.novel]
    # Beside "The duck is gorping the bunny", "Look at the duck!" is only a prompt.
    by_novel_word = any(_describes(tokens) and _has_novel_word(tokens) for tokens in test)
    lines = [
        Line(tokens, False, _describes(tokens) and _has_novel_word(tokens) == by_novel_word)
        for tokens in test
    ]
    return lines + [
        Line(tokens, True, _describes(tokens))
        for text in condition.dialogue
        for tokens in _sentences(text, design, inventory)
        if any(token.novel and same_stem(token.word, word) for token in tokens for word in asked)
    ]


def same_stem(one: str, other: str) -> bool:
    """ "gorped" and "gorping", with no list of any language's endings."""
    stem = len(commonprefix([one, other]))
    longest = max(len(one), len(other))
    return one == other or (stem >= SHORTEST_STEM and longest - stem <= LONGEST_SUFFIX)


def _has_novel_word(tokens: list[Token]) -> bool:
    return any(token.novel for token in tokens)


def _describes(tokens: list[Token]) -> bool:
    """ "Watch this!" and "Do you see gorping?" do not say who does what."""
    someone = any(token.name or "others" in token.uses for token in tokens)
    addressed = any("present" in token.uses for token in tokens)
    return someone or (_has_novel_word(tokens) and not addressed)


def _sentences(text: str, design: Design, inventory: Inventory) -> list[list[Token]]:
    """Without the calls for attention at either end: "Look, ..." and "..., see?"."""
    sentences = []
    for phrases in phrases_of(text):
        parts = [_tokens(words, design, inventory) for words in phrases]
        telling = [n for n, part in enumerate(parts) if any(token.tells for token in part)]
        kept = parts[telling[0] : telling[-1] + 1] if telling else parts
        sentences.append([token for part in kept for token in part])
    return sentences


def _tokens(words: list[str], design: Design, inventory: Inventory) -> list[Token]:
    """A taught noun of several words ("big bird") becomes one token, its last word."""
    participants = [noun for cast in design.scenes.values() for noun in cast]
    nouns = sorted(map(words_of, [*participants, *design.taught]), key=len, reverse=True)
    withheld, pronouns = words_of(" ".join(design.novel)), PRONOUNS.get(design.language, {})
    tokens = []
    while words:
        name = next((noun for noun in nouns if noun and _opens_with(words, noun, inventory)), [])
        word, words = words[max(len(name), 1) - 1], words[max(len(name), 1) :]
        novel = not name and (word in withheld or word not in inventory.forms)
        uses = tuple(use for use, listed in pronouns.items() if word.split("'")[0] in listed)
        tokens.append(Token(word, " ".join(name), novel, uses))
    return tokens


def _opens_with(words: list[str], noun: list[str], inventory: Inventory) -> bool:
    """Whether the words open with this noun, perhaps inflected ("ducks", "duck's")."""
    if len(words) < len(noun) or words[: len(noun) - 1] != noun[:-1]:
        return False
    last = words[len(noun) - 1]
    lexeme = inventory.lexeme_of_form[inventory.forms.get(last, NOVEL)]
    return last.split("'")[0] == noun[-1] or inventory.lexemes.get((noun[-1], "noun")) == lexeme
