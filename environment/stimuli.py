"""Designs as arrays, so that a child can sit every condition at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix

import numpy as np
from numpy.typing import NDArray

from ..corpora.corpus import WordClass
from ..corpora.errors import ChildsimError, suggestion
from .designs import MOST_PARTICIPANTS, Condition, Design, sentences_of, words_of
from .inventory import NOVEL, Inventory, Sentences, take
from .randomness import keys
from .world import World

NOBODY, AGENT, PATIENT, SHOWN = range(4)
PARTS = {"bystander": NOBODY, "agent": AGENT, "patient": PATIENT, "shown": SHOWN}
ANYONE, SEVERAL = -1, -2
NO_GROUP = -1
SHORTEST_STEM, LONGEST_SUFFIX = 3, 4


@dataclass(frozen=True)
class Token:
    word: str
    name: str = ""  # the taught noun that it is, or is part of
    novel: bool = False
    plural: bool = False


@dataclass(frozen=True)
class NounTrial:
    """A condition that shows objects and asks for a novel word."""

    condition: int
    sentences: Sentences
    tokens: NDArray[np.int64]
    target: list[int]  # concepts
    other: list[int]


class Stimuli:
    """Each condition's test sentences, and those of its dialogue that use their novel words."""

    def __init__(self, designs: Sequence[Design], inventory: Inventory, world: World) -> None:
        self.conditions = [(design, c) for design in designs for c in design.conditions]
        self.keys = keys((design.name, condition.name) for design, condition in self.conditions)
        self.nouns: dict[str, int] = {}
        spoken = [
            (number, in_dialogue, tokens)
            for number, (design, condition) in enumerate(self.conditions)
            for in_dialogue, tokens in _script(design, condition, inventory)
        ]
        self.tokens = [token for _, _, tokens in spoken for token in tokens]
        self.condition = np.array([number for number, _, _ in spoken], np.int64)
        self.in_dialogue = np.array([in_dialogue for _, in_dialogue, _ in spoken], np.bool_)
        self.taught = np.array([bool(token.name) for token in self.tokens], np.bool_)
        self.novel = np.array([token.novel for token in self.tokens], np.bool_)
        self.sentences = self._encode(inventory, [tokens for _, _, tokens in spoken])
        self.sentence = np.repeat(np.arange(len(spoken)), np.diff(self.sentences.offsets))
        animacy = np.array([_animacy(token.name or token.word, world) for token in self.tokens])
        self.characters = self.taught & (animacy >= 0)
        # "Watch this!" and "What's happening?" only call for attention.
        telling = self.taught | self.novel | (animacy > 0)
        self.describes = np.bincount(self.sentence, telling, len(spoken)) > 0
        self.names = self._names()
        self.groups = self._groups()
        self.cast, self.parts = self._scenes()
        actors = np.isin(self.parts, [AGENT, PATIENT]).sum(axis=2)
        self.more_actors = np.sign(actors[:, 0] - actors[:, 1]).astype(float)
        self.noun_trials = [
            self._noun_trial(condition, world)
            for condition in np.unique(self.condition[self.sentence[self.novel]]).tolist()
            if (self.parts[condition] == SHOWN).any(axis=1).all()
        ]

    def _encode(self, inventory: Inventory, spoken: list[list[Token]]) -> Sentences:
        sentences = inventory.encode_plain([[token.word for token in tokens] for tokens in spoken])
        for column in (sentences.lexemes, sentences.forms, sentences.classes):
            column[self.novel] = NOVEL
        sentences.lexemes[self.taught & (sentences.classes != WordClass.NOUN)] = NOVEL
        sentences.classes[self.taught] = WordClass.NOUN
        return sentences

    def _names(self) -> NDArray[np.int64]:
        """Whom each token names. A dialogue is about other people, so its nouns fit anyone."""
        names = [self._number(token.name) if token.name else ANYONE for token in self.tokens]
        named = np.where(self.in_dialogue[self.sentence], ANYONE, np.array(names, np.int64))
        return np.where([token.plural for token in self.tokens], SEVERAL, named)

    def _groups(self) -> NDArray[np.int64]:
        """Within a condition, the tokens of one novel word share the number of its first."""
        groups = np.full(len(self.tokens), NO_GROUP, np.int64)
        firsts: dict[int, list[int]] = {}
        for token in np.flatnonzero(self.novel).tolist():
            earlier = firsts.setdefault(self.condition[self.sentence[token]], [])
            word = self.tokens[token].word
            alike = [first for first in earlier if same_stem(self.tokens[first].word, word)]
            groups[token] = alike[0] if alike else token
            earlier += [] if alike else [token]
        return groups

    def _scenes(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """For each condition's target and other scene: who takes part, and as what."""
        shape = (len(self.conditions), 2, MOST_PARTICIPANTS)
        cast, parts = np.full(shape, ANYONE, np.int64), np.full(shape, NOBODY, np.int64)
        for number, (design, condition) in enumerate(self.conditions):
            for side, scene in enumerate((condition.target, condition.other)):
                for seat, (noun, part) in enumerate(design.scenes[scene].items()):
                    cast[number, side, seat] = self._number(" ".join(words_of(noun)))
                    parts[number, side, seat] = PARTS[part]
        return cast, parts

    def _noun_trial(self, condition: int, world: World) -> NounTrial:
        """Shown objects are told apart by the branches of the hierarchy where their paths part."""
        nouns, hierarchy = list(self.nouns), world.hierarchy
        scenes = [
            [nouns[noun].replace(" ", "_") for noun in cast[parts == SHOWN]]
            for cast, parts in zip(self.cast[condition], self.parts[condition], strict=True)
        ]
        for noun in sorted({*scenes[0], *scenes[1]} - set(world.nouns)):
            raise ChildsimError(
                f"Design '{self.conditions[condition][0].name}' shows '{noun}', which is not a "
                f"noun of the world '{world.name}'.{suggestion(noun, world.nouns)}"
            )
        shown = [np.array([world.nouns[noun][0] for noun in scene]) for scene in scenes]
        fork = hierarchy.common_ancestor(np.concatenate(shown).tolist())
        branches = np.flatnonzero(hierarchy.parents == fork)
        target, other = (
            [next(iter(branches[row]), fork) for row in hierarchy.under(concepts, branches)]
            for concepts in shown
        )
        heard = take(self.sentences, np.flatnonzero(self.condition == condition))
        tokens = np.flatnonzero(self.condition[self.sentence] == condition)
        return NounTrial(condition, heard, tokens, target, other)

    def _number(self, noun: str) -> int:
        return self.nouns.setdefault(noun, len(self.nouns))


def same_stem(one: str, other: str) -> bool:
    """ "gorped" and "gorping", with no list of any language's endings."""
    stem = len(commonprefix([one, other]))
    longest = max(len(one), len(other))
    return one == other or (stem >= SHORTEST_STEM and longest - stem <= LONGEST_SUFFIX)


def _animacy(noun: str, world: World) -> int:
    """1 if the world has an animate sense for it, -1 if only inanimate ones, else 0."""
    senses = world.nouns.get(noun.split("'")[0].replace(" ", "_"), ())
    return max((int(world.hierarchy.animacy[sense]) for sense in senses), default=0)


def _script(
    design: Design, condition: Condition, inventory: Inventory
) -> list[tuple[bool, list[Token]]]:
    test = [_tokens(words, design, inventory) for words in sentences_of(condition.sentence)]
    asked = [token.word for tokens in test for token in tokens if token.novel]
    dialogue = [
        _tokens(words, design, inventory)
        for text in condition.dialogue
        for words in sentences_of(text)
    ]
    return [(False, tokens) for tokens in test] + [
        (True, tokens)
        for tokens in dialogue
        if any(token.novel and same_stem(token.word, word) for token in tokens for word in asked)
    ]


def _tokens(words: list[str], design: Design, inventory: Inventory) -> list[Token]:
    """A taught noun of several words ("big bird") becomes one token, its last word."""
    participants = [noun for cast in design.scenes.values() for noun in cast]
    nouns = sorted(map(words_of, [*participants, *design.taught]), key=len, reverse=True)
    withheld, plural = (words_of(" ".join(listed)) for listed in (design.novel, design.plural))
    tokens = []
    while words:
        name = next((noun for noun in nouns if noun and _opens_with(words, noun, inventory)), [])
        word, words = words[max(len(name), 1) - 1], words[max(len(name), 1) :]
        novel = not name and (word in withheld or word not in inventory.forms)
        tokens.append(Token(word, " ".join(name), novel, word in plural))
    return tokens


def _opens_with(words: list[str], noun: list[str], inventory: Inventory) -> bool:
    """Whether the words open with this noun, perhaps inflected ("ducks", "duck's")."""
    if len(words) < len(noun) or words[: len(noun) - 1] != noun[:-1]:
        return False
    last = words[len(noun) - 1]
    lexeme = inventory.lexeme_of_form[inventory.forms.get(last, NOVEL)]
    return last.split("'")[0] == noun[-1] or inventory.lexemes.get((noun[-1], "noun")) == lexeme
