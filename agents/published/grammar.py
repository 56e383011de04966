"""Plain sentences parsed by a feature grammar, which tells an unknown word's class and slot."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from nltk.featstruct import TYPE
from nltk.grammar import FeatureGrammar, Production
from nltk.parse import FeatureChartParser
from nltk.parse.chart import EdgeI, LeafEdge

from ...corpora.access.files import read_toml
from ...corpora.text.sentences import words_of
from ...environment.world.files import DATA, Senses, World
from ...errors import ChildsimError

MAX_WORDS = 30
OBLIQUE = "oblique"  # stands for any preposition's slot that a world does not name
NOUN, VERB, MODIFIER, NUMBER, UNKNOWN = "<noun>", "<verb>", "<modifier>", "<number>", "<unknown>"
PARTICIPLE = "<participle>"
NO_VERB = -1
KIND_OF_LABEL = {"N": "noun", "Pronoun": "noun", "V": "verb"}


class Word(NamedTuple):
    form: str
    lemma: str
    kind: str  # noun, verb or other
    unknown: bool


class Filler(NamedTuple):
    verb: int  # a position in the sentence
    slot: str
    filler: int


@dataclass(frozen=True)
class Parse:
    words: tuple[Word, ...]
    fillers: tuple[Filler, ...]


class Phrase(NamedTuple):
    label: str
    start: int
    cost: int
    parts: tuple["Phrase", ...]  # none for a word
    slot: str = ""

    def leaves(self) -> Iterator["Phrase"]:
        if not self.parts:
            yield self
        for part in self.parts:
            yield from part.leaves()


class Grammar:
    def __init__(self, world: World) -> None:
        self._world = world
        self._language = _language()
        self._function_words = {
            word for rule in _rules().productions() for word in rule.rhs() if isinstance(word, str)
        }

    def parse(self, sentence: str) -> Parse | None:
        """The cheapest parse, or None where the grammar has none."""
        forms = list(self._split(sentence))
        terminals = tuple(self._terminals(form) for form in forms)
        if len(forms) > MAX_WORDS:
            raise ChildsimError(f"{len(forms)} words are over the limit of {MAX_WORDS} a sentence.")
        tree = _cheapest_tree(terminals)
        if tree is None:
            return None
        words = tuple(
            self._word(form, KIND_OF_LABEL.get(leaf.label, "other"), UNKNOWN in choices)
            for form, choices, leaf in zip(forms, terminals, tree.leaves(), strict=True)
        )
        return Parse(words, tuple(self._in_this_world(_fillers(tree, _first_verb(tree)))))

    def _split(self, sentence: str) -> Iterator[str]:
        for word in words_of(sentence):
            clitic = next((c for c in self._language["clitics"] if word.endswith(c)), None)
            if clitic and word not in self._function_words:
                yield from (word.removesuffix(clitic), clitic)
            else:
                yield word

    def _terminals(self, form: str) -> tuple[str, ...]:
        nouns, is_function_word = self._world.nouns, form in self._function_words
        possible = {
            form: is_function_word,
            NOUN: form in nouns if is_function_word else self._lemma(form, nouns) is not None,
            VERB: self._lemma(form, self._world.verbs) is not None,
            MODIFIER: form in self._world.modifiers,
            NUMBER: form[0].isdigit(),
        }
        terminals = tuple(terminal for terminal in possible if possible[terminal]) or (UNKNOWN,)
        if form.endswith(self._language["participle"]) and {VERB, UNKNOWN} & set(terminals):
            return (*terminals, PARTICIPLE)
        return terminals

    def _lemma(self, form: str, lexicon: Senses) -> str | None:
        stems = [
            form.removesuffix(ending) + replacement
            for ending, replacement in self._language["endings"]
            if form.endswith(ending)
        ]
        undoubled = [stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]]
        candidates = (form, self._language["irregular"].get(form), *stems, *undoubled)
        return next((lemma for lemma in candidates if lemma in lexicon), None)

    def _word(self, form: str, kind: str, unknown: bool) -> Word:
        if kind == "other":
            return Word(form, form, kind, unknown)
        lexicon = self._world.nouns if kind == "noun" else self._world.verbs
        lemma = self._lemma(form, lexicon) or (self._stem(form, kind) if unknown else form)
        return Word(form, lemma, kind, unknown)

    def _stem(self, form: str, kind: str) -> str:
        for pattern, replacement in self._language[f"{kind}_stems"]:
            if re.search(pattern, form):
                return re.sub(pattern, replacement, form)
        return form

    def _in_this_world(self, fillers: Iterator[tuple[Filler, bool]]) -> Iterator[Filler]:
        slots = self._world.hierarchy.slots
        for filler, prepositional in fillers:
            if filler.slot in slots:
                yield filler
            elif prepositional and OBLIQUE in slots:
                yield filler._replace(slot=OBLIQUE)


@cache
def _language() -> dict[str, Any]:
    return read_toml(DATA / "grammars" / "english.toml")


@cache
def _rules() -> FeatureGrammar:
    return FeatureGrammar.fromstring(_language()["rules"])


@lru_cache(maxsize=10_000)
def _cheapest_tree(terminals: tuple[tuple[str, ...], ...]) -> Phrase | None:
    """Each word comes as the terminals that it may be, so sentences of one shape share a parse."""
    rules = _rules()
    productions = [rule for rule in rules.productions() if rule.is_nonlexical()] + [
        Production(rule.lhs(), [choices])
        for choices in dict.fromkeys(terminals)
        for terminal in choices
        for rule in rules.productions(rhs=terminal)
    ]
    chart = FeatureChartParser(FeatureGrammar(rules.start(), productions)).chart_parse(terminals)

    @cache
    def cheapest(edge: EdgeI) -> Phrase:
        readings = (phrases(edge, children) for children in chart.child_pointer_lists(edge))
        parts = min(readings, key=_cost)
        cost = edge.lhs().get("COST", 0) + _cost(parts)
        return Phrase(edge.lhs()[TYPE], edge.start(), cost, parts)

    def phrases(edge: EdgeI, children: tuple[EdgeI, ...]) -> tuple[Phrase, ...]:
        return tuple(
            cheapest(child)._replace(slot=wanted.get("SLOT", ""))
            for wanted, child in zip(edge.rhs(), children, strict=True)
            if not isinstance(child, LeafEdge)
        )

    whole = chart.select(start=0, end=len(terminals), is_complete=True, lhs=rules.start())
    return min(map(cheapest, whole), key=lambda phrase: phrase.cost, default=None)


def _cost(parts: tuple[Phrase, ...]) -> int:
    return sum(part.cost for part in parts)


def _first_verb(phrase: Phrase) -> int:
    return next((leaf.start for leaf in phrase.leaves() if leaf.label == "V"), NO_VERB)


def _heads(phrase: Phrase) -> list[int]:
    if phrase.label == "VP":
        return [_first_verb(phrase)]
    leaves = list(phrase.leaves())
    quantities = {leaf.start - 1 for leaf in leaves if leaf.label == "Of"}
    nouns = [leaf.start for leaf in leaves if KIND_OF_LABEL.get(leaf.label) == "noun"]
    return [noun for noun in nouns if noun not in quantities]


def _fillers(phrase: Phrase, verb: int) -> Iterator[tuple[Filler, bool]]:
    """Each slot's filler, and whether a preposition brought it."""
    if phrase.label == "VP":
        verb = _first_verb(phrase)
    for part in phrase.parts:
        if part.slot and verb != NO_VERB:
            for head in _heads(part):
                yield Filler(verb, part.slot, head), phrase.label == "PP"
        yield from _fillers(part, verb)
