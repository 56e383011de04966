"""The built-in caregiver's words: their forms, classes, meanings and weights."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...corpora.corpus import WordClass
from ..annotation.inventory import KIND_OF_CLASS, KINDS
from ..world.files import World

VERB_FORMS = ("base", "s", "ing", "past", "participle")


class Word(NamedTuple):
    form: str
    lemma: str
    word_class: WordClass
    plural: bool = False

    @property
    def key(self) -> str:
        """Its name among the fitted weights."""
        return f"{self.form.lower()}/{KINDS[KIND_OF_CLASS[self.word_class]]}"


class Lexicon:
    def __init__(self, data: Mapping[str, Any], verbs: list[str], world: World) -> None:
        self.data, self.world = data, world
        self._irregular = {
            form: dict(pair.split("=") for pair in pairs.split())
            for form, pairs in data["irregular"].items()
        }
        self._nouns = self._nouns_by_number()
        self._nouns_under: dict[tuple[int, str], list[Word]] = {}
        self._readings: dict[str, list[Word]] = {}
        for word in self._all_words(verbs):
            self._readings.setdefault(word.form, []).append(word)

    def word(self, text: str) -> Word:
        """The word written as `form`, or as `form/class` where that is not its usual class."""
        form, _, named = text.partition("/")
        if not named:
            return self._readings[form][0]
        word_class = WordClass[named.upper()]
        readings = [w for w in self._readings.get(form, ()) if w.word_class == word_class]
        return readings[0] if readings else Word(form, form, word_class)

    def verb(self, lemma: str, form: str) -> Word:
        return Word(self._inflect(lemma, form), lemma, WordClass.VERB)

    def nouns(self, concept: int, number: str) -> list[Word]:
        if (concept, number) not in self._nouns_under:
            self._nouns_under[concept, number] = [
                noun
                for noun in self._nouns[number]
                for sense in self.world.nouns[noun.lemma.lower()]
                if self.world.hierarchy.is_a(sense, concept)
            ]
        return self._nouns_under[concept, number]

    def adjectives(self) -> Iterator[tuple[Word, int]]:
        """Each adjective with a concept that it describes."""
        for concept, adjectives in self.data["adjectives"].items():
            for adjective in adjectives.split():
                form, _, named = adjective.partition("/")
                word_class = WordClass[named.upper()] if named else WordClass.ADJECTIVE
                yield Word(form, form, word_class), self.world.hierarchy.numbers[concept]

    def animacy(self, word: Word) -> int:
        """+1 for an animate noun, -1 for an inanimate one, otherwise 0."""
        senses = self.world.nouns.get(word.lemma.lower())
        if not senses or word.word_class not in (WordClass.NOUN, WordClass.PRONOUN):
            return 0
        return int(self.world.hierarchy.animacy[senses[0]])

    def _inflect(self, lemma: str, form: str) -> str:
        if form == "base":
            return lemma
        if lemma in self._irregular[form]:
            return self._irregular[form][lemma]
        if form == "participle":
            return self._inflect(lemma, "past")
        return next(
            re.sub(pattern, ending, lemma, count=1)
            for pattern, ending in self.data["endings"][form]
            if re.search(pattern, lemma)
        )

    def _nouns_by_number(self) -> dict[str, list[Word]]:
        listed = {
            kind: [Word(noun, noun, WordClass.NOUN, kind == "plural") for noun in nouns.split()]
            for kind, nouns in self.data["nouns"].items()
        }
        one, mass = listed["count"], listed["mass"]
        many = [
            noun._replace(form=self._inflect(noun.lemma, "plural"), plural=True) for noun in one
        ]
        many += listed["plural"]
        return {
            "one": one,
            "mass": mass,
            "many": many,
            "singular": one + mass,
            "any": one + mass + many,
            "name": listed["names"],
        }

    def _all_words(self, verbs: list[str]) -> Iterator[Word]:
        """Every word, a form's usual reading first."""
        plural = self.data["plural_pronouns"].split()
        for named, words in self.data["classes"].items():
            for word in words.split():
                form, _, lemma = word.partition("=")
                yield Word(form, lemma or form, WordClass[named.upper()], form in plural)
        yield from (adjective for adjective, _ in self.adjectives())
        yield from (self.verb(lemma, form) for form in VERB_FORMS for lemma in verbs)
        yield from self._nouns["any"] + self._nouns["name"]
