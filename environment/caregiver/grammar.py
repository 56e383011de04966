"""The caregiver's data files, compiled into the arrays of a weighted phrase grammar."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpora.access.files import read_toml
from ...parameter import DATA
from ..world.files import load_world
from .lexicon import Lexicon, Word

FILES = DATA / "caregiver"
OPTION = re.compile(r"(?:\[[^\]]*\]|[^|\[])*(?:\||$)")
ITEM = re.compile(r"(?:(\w+):)?(<[^>]*>|\[[^\]]*\]|\S+)")
PRIOR = re.compile(r"([\d.]+)?\s*(.*)")
PIVOT_MONTH = 24  # the age at which the weights hold as written
DEEPEST = 20


class Function(IntEnum):
    """What a phrase does in its clause."""

    NONE = 0
    SUBJ = 1
    OBJ = 2
    OBL = 3
    PRED = 4
    AUX = 5
    VERB = 6
    EVENT = 7  # a verb whose subject is no agent
    MOD = 8
    COMP = 9
    THEN = 10
    END = 11
    GAP = 12  # a question word that is the object of the complement's verb
    IOBJ = 13  # the first of two objects, or the person who is told or shown
    PASSIVE = 14  # a verb whose subject is its patient
    BY = 15  # the agent of a passive


Item = tuple[int, Function]  # a symbol's number, or the complement (~) of a word's


class Option(NamedTuple):
    """One way to say a symbol."""

    items: tuple[Item, ...]
    weight: float
    rule: tuple[str, str] | None = None  # its rule and text; None when drawn from the lexicon


class Rules(NamedTuple):
    """Symbol `s` has the options `options[s]:options[s + 1]`, and so an option its `items`."""

    options: NDArray[np.int64]
    items: NDArray[np.int64]
    symbols: NDArray[np.int64]
    functions: NDArray[np.int64]


class Grammar:
    def __init__(self, weights: Mapping[str, Any]) -> None:
        self.weights = weights
        self._texts = read_toml(FILES / "grammar.toml")
        self._verbs = read_toml(FILES / "verbs.toml")
        verbs = [v for table in self._verbs["lists"].values() for vs in table for v in vs.split()]
        self.lexicon = Lexicon(read_toml(FILES / "lexicon.toml"), verbs, load_world("child"))
        self.numbers: dict[Word, int] = {}
        self.priors: dict[tuple[str, str], float] = {}
        self._symbols: dict[str, int] = {}
        self._definitions: list[Callable[[], Iterator[Option]]] = []
        self._shares: dict[int, float] = {}
        self._word_weights: dict[Word, float] = {}
        self.starts = {name: self._call(name) for name in self._texts["starts"]}
        # Reading a definition adds the symbols that it names to the end of the list.
        self._options = [[o for o in options() if o.weight > 0] for options in self._definitions]
        for table in ("before_vowel", "clitics", "plural_agreement"):
            for text in self.lexicon.data[table].values():
                self.number(self.lexicon.word(text))
        self.words = tuple(self.numbers)
        self.options = [option for options in self._options for option in options]
        items = np.array([item for option in self.options for item in option.items], np.int64)
        self.rules = Rules(
            np.cumsum([0, *map(len, self._options)]),
            np.cumsum([0, *(len(option.items) for option in self.options)]),
            items[:, 0].copy(),
            items[:, 1].copy(),
        )
        self.owners = np.repeat(np.arange(len(self._options)), np.diff(self.rules.options))

    def number(self, word: Word) -> int:
        return self.numbers.setdefault(word, len(self.numbers))

    def respelled(self, spellings: Mapping[str, str]) -> NDArray[np.int64]:
        """For each word, the word that this table turns it into, or else itself."""
        changed = {form: self.numbers[self.lexicon.word(new)] for form, new in spellings.items()}
        return np.array([changed.get(word.form, n) for n, word in enumerate(self.words)])

    def chances(self, months: NDArray[np.integer]) -> NDArray[np.float64]:
        """Each option's probability at each age: longer ones and rarer words gain with age."""
        weights = np.array([option.weight for option in self.options])
        drawn = np.array([option.rule is None for option in self.options])
        growth = self._texts["growth"]
        gain = growth["length"] * self._lengths(self._normalised(weights))
        gain -= growth["rarity"] * np.log(weights) * drawn
        return self._normalised(weights * np.exp(np.outer((months - PIVOT_MONTH) / 12, gain)))

    def _normalised(self, weights: NDArray[np.float64]) -> NDArray[np.float64]:
        running = np.cumsum(np.insert(weights, 0, 0, axis=-1), axis=-1)
        return weights / np.diff(running[..., self.rules.options])[..., self.owners]

    def _lengths(self, chances: NDArray[np.float64]) -> NDArray[np.float64]:
        """The expected number of words in each option."""
        symbols = self.rules.symbols
        option_of = np.repeat(np.arange(len(chances)), np.diff(self.rules.items))
        lengths = np.zeros(len(chances))
        for _ in range(DEEPEST):
            expected = np.bincount(self.owners, chances * lengths, len(self._options))
            of_items = np.where(symbols < 0, 1, expected[np.maximum(symbols, 0)])
            lengths = np.bincount(option_of, of_items, len(chances)).astype(np.float64)
        return lengths

    def _define(self, name: str, options: Callable[[], Iterator[Option]]) -> int:
        if name not in self._symbols:
            self._symbols[name] = len(self._definitions)
            self._definitions.append(options)
        return self._symbols[name]

    def _call(self, call: str) -> int:
        if call in self._symbols:
            return self._symbols[call]
        name, *arguments = call.split()
        draws: dict[str, Callable[..., Iterator[Option]]] = {
            "noun": self._draw_noun,
            "described": self._draw_described,
            "adjective": self._draw_adjective,
            "verb": self._draw_verb,
            "any": self._draw_any,
        }
        if name not in draws:
            text = self._texts["rules"][name]
            return self._define(call, partial(self._written, name, text, arguments))
        symbol = self._define(call, partial(draws[name], *arguments))
        if name in ("noun", "described"):
            self._shares[symbol] = self._share(*arguments)
        return symbol

    def _written(self, rule: str, text: str, arguments: Sequence[str] = ()) -> Iterator[Option]:
        fitted = self.weights["rules"].get(rule, {})
        for prior, option in _alternatives(text):
            filled = re.sub(r"\$(\d)", lambda place: arguments[int(place[1]) - 1], option)
            items = tuple(self._item(rule, *parts) for parts in ITEM.findall(filled))
            self.priors[rule, option] = prior
            weight = fitted.get(option, prior)
            for symbol, _ in items:
                weight *= self._shares.get(symbol, 1)
            yield Option(items, weight, (rule, option))

    def _item(self, rule: str, function: str, text: str) -> Item:
        if text.startswith("<"):
            symbol = self._call(text[1:-1])
        elif text.startswith("["):
            choice = f"{rule} {text}"
            symbol = self._define(choice, partial(self._written, choice, text[1:-1]))
        else:
            symbol = ~self.number(self.lexicon.word(text))
        return symbol, Function[function.upper() or "NONE"]

    def _weight(self, word: Word) -> float:
        if word not in self._word_weights:
            self._word_weights[word] = self.weights["words"].get(word.key, 1)
        return self._word_weights[word]

    def _drawn(self, word: Word, *rest: Item, function: Function = Function.NONE) -> Option:
        return Option(((~self.number(word), function), *rest), self._weight(word))

    def _concept(self, name: str) -> int:
        return self.lexicon.world.hierarchy.numbers[name]

    def _share(self, concept: str, number: str) -> float:
        """How much of the talk of a concept has this number: "a" suits toys more than drinks."""
        if number == "name":
            return 1
        part, whole = (self.lexicon.nouns(self._concept(concept), n) for n in (number, "any"))
        return sum(map(self._weight, part)) / sum(map(self._weight, whole))

    def _draw_noun(self, concept: str, number: str) -> Iterator[Option]:
        return map(self._drawn, self.lexicon.nouns(self._concept(concept), number))

    def _fitting_adjectives(self, name: str) -> Iterator[tuple[Word, int]]:
        """Each adjective for things of this concept, with the narrower of the two concepts."""
        concept, hierarchy = self._concept(name), self.lexicon.world.hierarchy
        for adjective, described in self.lexicon.adjectives():
            if hierarchy.is_a(concept, described) or hierarchy.is_a(described, concept):
                yield adjective, max(concept, described)

    def _draw_described(self, concept: str, number: str) -> Iterator[Option]:
        alone = self.lexicon.data["never_before_a_noun"].split()
        for adjective, described in self._fitting_adjectives(concept):
            if adjective.form not in alone and self.lexicon.nouns(described, number):
                name = self.lexicon.world.hierarchy.names[described]
                yield self._drawn(adjective, (self._call(f"noun {name} {number}"), Function.NONE))

    def _draw_adjective(self, concept: str) -> Iterator[Option]:
        bound = self.lexicon.data["only_before_a_noun"].split()
        return (self._drawn(w) for w, _ in self._fitting_adjectives(concept) if w.form not in bound)

    def _draw_verb(self, form: str, *lists: str) -> Iterator[Option]:
        for name in lists:
            function = Function[self._verbs["functions"].get(name, "verb").upper()]
            for verbs, text in self._verbs["lists"][name].items():
                rule = f"{name}: {verbs}"
                frames = self._define(rule, partial(self._written, rule, text)), Function.NONE
                for verb in verbs.split():
                    yield self._drawn(self.lexicon.verb(verb, form), frames, function=function)

    def _draw_any(self, name: str) -> Iterator[Option]:
        return (self._drawn(self.lexicon.word(w)) for w in self.lexicon.data["lists"][name].split())


@cache
def fitted_grammar() -> Grammar:
    return Grammar(read_toml(FILES / "weights.toml"))


@cache
def _alternatives(text: str) -> list[tuple[float, str]]:
    """The ways to say a rule, each with its weight before fitting."""
    options = OPTION.findall(text.strip().replace("\n", "|") + "|")[:-1]
    parts = (PRIOR.findall(option[:-1].strip())[0] for option in options)
    return [(float(prior or 1), option) for prior, option in parts]
