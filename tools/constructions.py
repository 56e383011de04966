"""The constructions that experiments use, found in tagged English by their words and classes.

The same patterns are counted in real and in built-in speech. They match the surface, not a parse.
"""

import re

import numpy as np
from numpy.typing import NDArray

from childsim.analysis.speech.statistics import NOUNS, final_words, per_utterance
from childsim.corpora.corpus import Corpus, WordClass

Tokens = NDArray[np.bool_]

BE = r"am|is|are|was|were|be|been|being|(is|are|was|were)n't|\w+'(s|re|m)"
DATIVE_VERBS = "give|show|bring|hand|pass|send|offer|lend|read|tell|throw|feed"
CAUSATIVE_VERBS = "break|open|close|roll|spill|move|turn|drop|pop|spin|bounce|stop"
OBJECT_DROPPING_VERBS = "eat|drink|read|draw|sing|cook|paint|write|drive|wash"
NEVER_PASSIVE = "get|go|come|fall|have|be|happen|suppose"
BY_PHRASE = 'after a participle and "by"'
MODIFIERS = (WordClass.DETERMINER, WordClass.ADJECTIVE)


class Words:
    """Tests on each word of a corpus, and on runs of neighbours within an utterance."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.final = corpus, final_words(corpus)
        self.first = np.roll(self.final, 1)
        self.noun, self.verb = self.of(*NOUNS), self.of(WordClass.VERB)
        self._spellings = [word.lower() for word in corpus.vocabulary]

    def of(self, *classes: WordClass) -> Tokens:
        return np.isin(self.corpus.classes, classes)

    def form(self, pattern: str) -> Tokens:
        return self._matching(pattern)[self.corpus.words]

    def verbs(self, lemmas: str) -> Tokens:
        return self.verb & self._matching(lemmas)[self.corpus.lemmas]

    def run(self, *tests: Tokens) -> Tokens:
        """The first word of each run whose words pass these tests in turn."""
        found = tests[-1]
        for test in tests[-2::-1]:
            found = test & ~self.final & np.roll(found, -1)
        return found

    def after(self, test: Tokens) -> Tokens:
        return np.roll(test, 1) & ~self.first

    def participles(self) -> Tokens:
        """Those that can be passive: no object follows."""
        inflected = (self.corpus.words != self.corpus.lemmas) & ~self.form(r".*(ing|s|'.*|na|me)")
        shaped = self.verb & inflected & self.form("[a-z]+") & ~self.verbs(NEVER_PASSIVE)
        return shaped & ~self.run(shaped, self.noun)

    def _matching(self, pattern: str) -> Tokens:
        matches = re.compile(pattern).fullmatch
        return np.array([bool(matches(word)) for word in self._spellings])


def without_modifiers(corpus: Corpus) -> tuple[Corpus, NDArray[np.int64]]:
    """The corpus with a noun phrase cut down to its nouns, and where each word stood before."""
    kept = ~np.isin(corpus.classes, MODIFIERS)
    offsets = np.concatenate([[0], np.cumsum(per_utterance(corpus, kept))])
    columns = corpus.words[kept], corpus.lemmas[kept], corpus.classes[kept]
    return Corpus(corpus.vocabulary, *columns, offsets, corpus.ages), np.flatnonzero(kept)


def constructions(corpus: Corpus) -> dict[str, Tokens]:
    """One word of each instance of each construction."""
    bare, places = without_modifiers(corpus)
    return _wordings(Words(corpus)) | _restored(_frames(Words(bare)), places, corpus)


def marked_places(corpus: Corpus) -> dict[str, Tokens]:
    """The nouns in the places that a function word marks, in utterances with one verb."""
    bare, places = without_modifiers(corpus)
    w = Words(bare)
    be, participle = w.form(BE), w.participles()
    verb = w.verb | w.run(w.of(WordClass.AUXILIARY), w.verb)
    found = {
        'before the verb, after "and"': w.after(w.form("and")) & w.run(w.noun, verb),
        'after "with"': w.after(w.form("with")),
        'after "to"': w.after(w.form("to")),
        'before "be" and a participle': w.run(be, participle) | w.run(w.noun, be, participle),
        BY_PHRASE: w.after(w.form("by") & w.after(participle)),
    }
    one_verb = np.repeat(per_utterance(bare, w.verb) == 1, np.diff(bare.offsets))
    return _restored({name: at & w.noun & one_verb for name, at in found.items()}, places, corpus)


def _wordings(w: Words) -> dict[str, Tokens]:
    ing, the = w.verb & w.form(".*ing"), w.form("the")
    common = w.of(WordClass.NOUN)
    pronouns = ("he", "him", "she", "they", "them")
    possessive = w.run(w.form("her"), common | w.of(WordClass.ADJECTIVE))
    return {
        "gonna + verb": w.run(w.form("gonna"), w.verb),
        "going to + verb": w.run(w.form("going"), w.form("to"), w.verb),
        "is, are or am + -ing": w.run(w.form(r"is|are|am|\w+'(s|re|m)"), ing),
        "was or were + -ing": w.run(w.form("was|were"), ing),
        "verb in -ed": w.verb & w.form(".*[^e]ed"),
        "verb in -s": w.verb & w.form(r"\w*[^s']s"),
        "will": w.form("will"),
        "'ll": w.form(r"\w+'ll"),
        **{pronoun: w.form(rf"{pronoun}('\w+)?") for pronoun in pronouns},
        "her, as an object": w.form("her") & ~possessive,
        "her, as a possessive": possessive,
        "find the": w.run(w.form("find"), the),
        "look at the": w.run(w.form("look"), w.form("at"), the),
        "where's the": w.run(w.form("where's"), the),
        "right here or there": w.run(w.form("right"), w.form("here|there")),
        "over here or there": w.run(w.form("over"), w.form("here|there")),
        "adjective + noun": w.run(w.of(WordClass.ADJECTIVE), common),
        "name": common & np.array([x.istitle() for x in w.corpus.vocabulary])[w.corpus.words],
    }


def _frames(w: Words) -> dict[str, Tokens]:
    noun, verb, auxiliary = w.noun, w.verb, w.of(WordClass.AUXILIARY)
    person = w.form("me|you|him|her|us|them")
    dative, participle, by = w.verbs(DATIVE_VERBS), w.participles(), w.form("by")
    be, get = w.form(BE), w.form("get|gets|got|getting")
    who, what = (w.form(rf"{word}('\w+)?") & w.first for word in ("who", "what"))
    pair = w.run(noun, w.form("and"), noun)
    verb_group = verb | w.run(auxiliary, verb)
    before_verb = w.run(noun, w.form("and"), w.of(WordClass.NOUN) | w.form("i"), verb_group)
    with_object = w.run(verb, noun)
    found = {
        "double-object dative": w.run(dative, person, noun),
        "prepositional dative": w.run(dative, noun, w.form("to"), noun),
        "be-passive": w.run(be, participle),
        "get-passive": w.run(get, participle),
        'passive with "by"': w.run(be | get, participle, by, noun),
        "conjoined subject": before_verb & w.first,
        "conjoined object": w.run(verb, pair & ~w.run(noun, w.form("and"), noun, verb_group)),
        "conjoined nouns": w.run(w.of(WordClass.NOUN), w.form("and"), w.of(WordClass.NOUN)),
        'verb + "with"': w.run(verb, w.form("with"), noun),
        'verb + object + "with"': w.run(verb, noun, w.form("with"), noun),
        '"it" + verb with no object': w.run(w.form(r"it('\w+)?"), verb & ~with_object),
    }
    for name, word in (("who", who), ("what", what)):
        found[f'subject question with "{name}"'] = w.run(word, verb_group)
        inverted = w.run(word, auxiliary, noun, verb) | w.run(word & w.form(".*'.*"), noun, verb)
        found[f'object question with "{name}"'] = inverted
    for name, lemmas in (('"break"', CAUSATIVE_VERBS), ('"eat"', OBJECT_DROPPING_VERBS)):
        found[f"verb like {name}, with an object"] = w.verbs(lemmas) & with_object
        found[f"verb like {name}, with none"] = w.verbs(lemmas) & ~with_object
    return found


def _restored(
    found: dict[str, Tokens], places: NDArray[np.int64], corpus: Corpus
) -> dict[str, Tokens]:
    whole = np.zeros((len(found), len(corpus.words)), np.bool_)
    whole[:, places] = list(found.values())
    return dict(zip(found, whole, strict=True))
