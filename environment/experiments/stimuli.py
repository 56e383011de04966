"""Designs as arrays, so that a child can sit every condition at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...errors import ChildsimError, suggestion
from ...randomness import keys
from ..annotation.inventory import NOVEL, Inventory, Sentences, take
from ..world.files import World
from .designs import MOST_PARTICIPANTS, Design, words_of
from .scripts import Token, same_stem, script

NOBODY, AGENT, PATIENT, SHOWN = range(4)
PARTS = {"bystander": NOBODY, "agent": AGENT, "patient": PATIENT, "shown": SHOWN}
ANYONE, SEVERAL = -1, -2
NO_GROUP = -1


@dataclass(frozen=True)
class NounTrial:
    """A condition that shows objects and asks for a novel word."""

    condition: int
    sentences: Sentences
    tokens: NDArray[np.int64]
    in_dialogue: NDArray[np.bool_]  # for each of those
    target: list[int]  # concepts
    other: list[int]


class Stimuli:
    def __init__(self, designs: Sequence[Design], inventory: Inventory, world: World) -> None:
        self.conditions = [(design, c) for design in designs for c in design.conditions]
        self.keys = keys((design.name, condition.name) for design, condition in self.conditions)
        self.nouns: dict[str, int] = {}
        scripts = [script(design, condition, inventory) for design, condition in self.conditions]
        lines = [line for spoken in scripts for line in spoken]
        self.tokens = [token for line in lines for token in line.tokens]
        self.condition = np.repeat(np.arange(len(scripts)), [len(spoken) for spoken in scripts])
        self.in_dialogue = np.array([line.in_dialogue for line in lines], np.bool_)
        self.describes = np.array([line.describes for line in lines], np.bool_)
        self.taught = np.array([bool(token.name) for token in self.tokens], np.bool_)
        self.novel = np.array([token.novel for token in self.tokens], np.bool_)
        self.sentences = self._encode(inventory, [line.tokens for line in lines])
        self.sentence = np.repeat(np.arange(len(lines)), np.diff(self.sentences.offsets))
        animacy = np.array([_animacy(token.name or token.word, world) for token in self.tokens])
        self.characters = self.taught & (animacy >= 0)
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
        return np.where(["plural" in token.uses for token in self.tokens], SEVERAL, named)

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
        return NounTrial(
            condition, heard, tokens, self.in_dialogue[self.sentence[tokens]], target, other
        )

    def _number(self, noun: str) -> int:
        return self.nouns.setdefault(noun, len(self.nouns))


def _animacy(noun: str, world: World) -> int:
    """1 if the world has an animate sense for it, -1 if only inanimate ones, else 0."""
    senses = world.nouns.get(noun.split("'")[0].replace(" ", "_"), ())
    return max((int(world.hierarchy.animacy[sense]) for sense in senses), default=0)
