"""Where the children did not sit the experiment that its designer meant."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from ...corpora.corpus import WordClass
from ...corpora.text.sentences import words_of
from ...environment.experiments import Design
from ...environment.experiments.findings import missed_topics
from ...environment.experiments.reference import Stage
from ...environment.experiments.scripts import ASKED, LANGUAGES, Word, is_form_of
from ...environment.experiments.stimuli import Trial
from ...environment.heard import pieces
from ...environment.world import NO_CONCEPT
from ...sim.preparation.setup import Setup
from ...sim.storage.results import Results
from ..outcomes.looking import FEW_KNOW
from .word_lists import listed_as

SURELY = 0.9  # the share of a word's tags that settles its class
RARE, FEW_TOKENS = 2e-5, 3  # "dax" is below this rate or this count, where a corpus holds it
COMMON_FORMS, FEWEST_TAGS = 300, 5
KINDS = {WordClass.NOUN: "noun", WordClass.VERB: "verb"}
EITHER_WAY = (WordClass.UNTAGGED, WordClass.PRONOUN, WordClass.WH)


class Doubt(NamedTuple):
    """`warning` has a blank for the cases, so that those of one design make one note."""

    warning: str
    case: str
    month: int | None = None


class DesignChecks:
    def __init__(self, results: Results, setup: Setup) -> None:
        self.results, self.setup = results, setup
        self.heard, self.world = setup.inputs.heard, setup.inputs.world
        self.months = setup.config.ages or setup.months[-1:]
        words = results.design_words[results.design_words["month"].isin(self.months)]
        self._taken = {(row.design, row.word, row.month): row for row in words.itertuples()}
        self._slips = cache(self._slip)
        self._topics = missed_topics()
        self._first_tokens = {id(setup.stimuli.words[token]) for token in setup.lab.listed.values()}

    def doubts(self) -> Iterator[tuple[str, Doubt]]:
        """Each with the name of its design."""
        filled = {design.name: design.by_item() for design in self.setup.inputs.designs}
        for design in self.setup.inputs.designs:
            yield from ((design.name, doubt) for doubt in self._paradigm(design))
        for trial in self.setup.stimuli.trials:
            design = filled[trial.design.name][trial.item]
            condition = design.conditions[trial.design.conditions.index(trial.condition)]
            stage = Stage(design, condition, trial.script, self.heard, self.world)
            for check in (
                self._mistaken_words,
                self._novelty,
                self._actions,
                self._absent_nouns,
                self._unknown_pictures,
                self._constructions,
            ):
                yield from ((trial.design.name, doubt) for doubt in check(trial, stage))

    def _mistaken_words(self, trial: Trial, stage: Stage) -> Iterator[Doubt]:
        """A new word counts once, since its first hearing bears on all its forms."""
        heard = set()
        for line in (*trial.script.first, *trial.script.test):
            for before, word in zip([None, *line], line, strict=False):
                form, trunk = word.forms[0], self.heard.stems.trunk(word.forms[0])
                is_primed = word.novel and trunk in heard
                heard.add(trunk)
                if is_primed or word.name or id(word) not in self._first_tokens:
                    continue
                meant = self._meant(word, before, stage.design)
                for month in self.months if meant else ():
                    taken = self._taken[trial.design.name, form, month].taken_for
                    if taken != meant and "noun" in (taken, meant):
                        kind = (
                            "for a noun" if taken == "noun" else "for something other than a noun"
                        )
                        yield Doubt(
                            "most children take {}, which is hardly meant. See design_words.csv.",
                            f"“{form}” {kind}",
                            month,
                        )

    def _novelty(self, trial: Trial, stage: Stage) -> Iterator[Doubt]:
        stems, design = self.heard.stems, stage.design
        declared = {stems.trunk(pieces(word)[0]) for word in words_of(" ".join(design.novel))}
        nouns = tuple(word for seats in stage.seats for seat in seats for word in seat.name.split())
        for word in (word for line in (*trial.script.first, *trial.script.test) for word in line):
            form = word.forms[0]
            if word.name:
                continue
            if stems.trunk(form) in declared:
                if stems.stem(form) in self.heard.numbers:
                    yield Doubt(
                        "the input holds {}, but `novel` has the children hear it as a new word.",
                        f"“{form}”",
                    )
            elif word.novel and (meant := self._slips(form, nouns, trial.design.name)):
                yield Doubt(
                    "a word is new to every child and may be a typing slip: {}. "
                    "If it is meant, list it under `novel`.",
                    f"“{form}” (for “{meant}”?)",
                )
            elif not word.novel and self._is_obscure(form):
                yield Doubt(
                    "the input holds {}, though seldom, so the children may have heard it. "
                    "If it is meant as a new word, list it under `novel`.",
                    f"“{form}”",
                )

    def _actions(self, trial: Trial, stage: Stage) -> Iterator[Doubt]:
        if stage.familiar or stage.scenes[0].action == stage.scenes[1].action:
            return
        spoken = [word for line in trial.script.test for word in line if not word.novel]
        for scene, concept in zip(stage.scenes, stage.actions, strict=True):
            named = any(is_form_of(w.written, scene.action or "?", self.heard) for w in spoken)
            if scene.action and concept == NO_CONCEPT and not named:
                yield Doubt(
                    "the action {} is no concept or verb of the world, so it does not set its "
                    "scene apart. Give the scene a `kind`.",
                    f"“{scene.action}”",
                )

    def _absent_nouns(self, trial: Trial, stage: Stage) -> Iterator[Doubt]:
        for line in trial.script.test:
            for place, word in enumerate(line):
                is_noun = word.name or self._is_noun(word, line[:place], stage)
                if is_noun and word.name != ASKED and not any(map(any, stage.as_noun(word))):
                    yield Doubt(
                        "the noun {} names no participant of its trial's scenes.",
                        f"“{word.spelled}”",
                    )

    def _is_noun(self, word: Word, before: Sequence[Word], stage: Stage) -> bool:
        """Where the tags leave it open ("oh boy"), the world's list decides. That also holds
        "one" and "can", so the word must name one kind of thing and stand where a noun does."""
        form = word.forms[0]
        if tagged := self._tagged(form):
            return tagged == "noun" and not word.novel
        concept = stage.concept_of(form)
        if listed_as(form, self.setup) != "noun" or self.world.hierarchy.heights[concept]:
            return False
        openers = LANGUAGES.get(stage.design.language, {}).get("before_noun", ())
        earlier = [w.written for w in before if w.written in openers or not self._modifies(w)]
        mostly = form in self._tags and self._tags[form].argmax() == WordClass.NOUN
        return not word.novel and bool(mostly or (earlier and earlier[-1] in openers))

    def _modifies(self, word: Word) -> bool:
        return word.written in self.world.modifiers

    def _unknown_pictures(self, trial: Trial, stage: Stage) -> Iterator[Doubt]:
        taught = {" ".join(words_of(noun)) for noun in stage.design.taught}
        for seat in (seat for seats in stage.seats for seat in seats):
            if seat.part == "shown" and not seat.new and seat.name not in taught:
                word = self.heard.stems.stem(pieces(seat.name.split()[-1])[0])
                learned = self._learned.get(word, np.zeros(0))
                for month in self.months:
                    if (learned <= month).sum() < FEW_KNOW * self.setup.config.children:
                        yield Doubt(
                            "most children do not know the name of the picture of {}. "
                            "A picture's noun is taught only if `taught` lists it.",
                            f"“{seat.name}”",
                            month,
                        )

    def _constructions(self, trial: Trial, stage: Stage) -> Iterator[Doubt]:
        sentences = [" ".join(word.written for word in line) for line in trial.script.test]
        target, other = ({seat.name: seat.part for seat in seats} for seats in stage.seats)
        same_roles = not stage.condition.scene and all(
            other.get(name, part) == part for name, part in target.items()
        )
        for missed in LANGUAGES.get(stage.design.language, {}).get("missed", ()):
            # Scenes can teach roles, and roles matter only where the two sides differ in them.
            if missed.get("of_roles") and (self.setup.config.roles.seen_share or same_roles):
                continue
            if any(re.search(missed["pattern"], text) for text in sentences):
                yield Doubt(
                    f"the model is known to miss {missed['name']}, as in {{}}: {missed['why']}.",
                    trial.condition.described(),
                )

    def _paradigm(self, design: Design) -> Iterator[Doubt]:
        if status := self._topics.get(design.topic.strip().lower()):
            yield Doubt(
                f"the paradigm is {{}}, whose published findings the model {status}.",
                f"“{design.topic}”",
            )

    def _meant(self, word: Word, before: Word | None, design: Design) -> str:
        """A word's class, where nobody would doubt it."""
        if not word.novel:
            return self._tagged(word.forms[0])
        hints, earlier = LANGUAGES.get(design.language), before.written if before else ""
        if not hints or earlier in hints["before_noun"]:
            return "noun" * bool(hints)
        is_verb = earlier in hints["before_verb"] or word.written.endswith(
            tuple(hints["verb_endings"])
        )
        return "verb" * is_verb

    def _tagged(self, form: str) -> str:
        if (tags := self._tags.get(form)) is None:
            return ""
        shares = tags / tags.sum()
        sure = [name for tag, name in KINDS.items() if shares[tag] >= SURELY]
        never_noun = shares[[WordClass.NOUN, *EITHER_WAY]].sum() <= 1 - SURELY
        return sure[0] if sure else "other" * bool(never_noun)

    def _slip(self, form: str, nouns: tuple[str, ...], design: str) -> str:
        """A participant or new word that is nearly this, or a common word but for a letter."""
        trunk, novel = self.heard.stems.trunk, self._novel[design]
        others = [
            word for word in novel if novel[word] > novel[form] and trunk(word) != trunk(form)
        ]
        near = get_close_matches(form, [*nouns, *others], 1, 0.8)
        near += [
            common
            for common in (*nouns, *self.heard.forms[:COMMON_FORMS])
            if sorted(common) == sorted(form)
            or _lacks_one(common, form)
            or _lacks_one(form, common)
        ]
        return next((word for word in near if word != form), "")

    def _is_obscure(self, form: str) -> bool:
        stems = self.heard.stems
        stem = stems.stem(form)
        rare = max(RARE, FEW_TOKENS / len(self.heard.utterances.forms))
        is_listed = stem in self.world.nouns or stem in self.world.verbs
        return not is_listed and max(stems.rates.get(own, 0) for own in (form, stem)) < rare

    @cached_property
    def _novel(self) -> dict[str, Counter[str]]:
        """How often each design says each of its new words."""
        counts: dict[str, Counter[str]] = {}
        for trial in self.setup.stimuli.trials:
            lines = (*trial.script.first, *trial.script.test)
            own = counts.setdefault(trial.design.name, Counter())
            own.update(word.forms[0] for line in lines for word in line if word.novel)
        return counts

    @cached_property
    def _learned(self) -> dict[str, Any]:
        words = self.results.words
        months = words["month_learned"].to_numpy()
        return {str(word): months[rows] for word, rows in words.groupby("word").indices.items()}

    @cached_property
    def _tags(self) -> dict[str, Any]:
        """How often the input gives each of the designs' words each tag."""
        corpus, spoken = (
            self.setup.inputs.speech.corpus,
            {w.forms[0] for w in self.setup.stimuli.words},
        )
        size = len(WordClass)
        counts = np.bincount(
            corpus.words.astype(np.int64) * size + corpus.classes,
            minlength=len(corpus.vocabulary) * size,
        ).reshape(-1, size)
        return {
            word: tags
            for word, tags in zip(corpus.vocabulary, counts, strict=True)
            if word in spoken and tags.sum() >= FEWEST_TAGS
        }


def _lacks_one(shorter: str, longer: str) -> bool:
    return len(shorter) + 1 == len(longer) and any(
        longer[:place] + longer[place + 1 :] == shorter for place in range(len(longer))
    )
