"""The default learner: a lexicon, a BabySRL and a word learner that feed each other.

It listens to a stretch of speech, and then consolidates what it tallied. Questions are passed on:
a probe's to `probing`, a trial's to `trial`, and those on its state to `introspection`.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import Corpus
from ...environment.experiments.stimuli import Stimuli
from ...environment.heard import Utterances
from ...randomness import key, keys
from ...validation import validate
from ..learner import Answers, Learner, Meanings, Parse, Vocabulary
from ..lexicon.accumulator import Accumulator
from ..lexicon.classes import founders, new_classes, revise_classes
from ..lexicon.contexts import InContext, in_context, stretch_of
from ..lexicon.frames import ENDING, NO_FRAME
from ..lexicon.knowing import CERTAIN, Exposure
from ..lexicon.parameters import LexiconParameters
from ..meanings.analogy import new_neighbours, note_neighbours
from ..meanings.entries import new_slots
from ..meanings.nouns import revise_nouns
from ..meanings.parameters import MeaningParameters
from ..meanings.senses import Hypothesis
from ..meanings.verbs import Verbs
from ..memory import KINDS, NONE, NOUN, VERB, copied
from ..roles.babysrl import new_babysrl
from ..roles.parameters import RecoveryParameters, RoleParameters
from ..trial.copying import Excerpt
from ..trial.sitting import sit_trials
from . import introspection, probing
from .daily_speech import perceived, understand_all
from .givens import Controls, Givens
from .hearing import Mind, Tallies, new_tallies
from .word_index import WordIndex, word_of


class Parameters(Protocol):
    seed: int
    lexicon: LexiconParameters
    roles: RoleParameters
    recovery: RecoveryParameters
    meanings: MeaningParameters


class ChildLearner(Learner):
    def __init__(
        self, givens: Givens, controls: Controls, parameters: Parameters, number: int
    ) -> None:
        self.givens, self.controls, self.parameters = givens, controls, parameters
        self.number, self.index = number, WordIndex.of(givens)
        lexicon, meanings = parameters.lexicon, parameters.meanings
        self.mind = _newborn(givens, parameters)
        self._speech = givens.speech(lexicon.context_words, controls.tags)
        self._class_neighbours = np.zeros(self.mind.classes.lift.shape)
        self._neighbours = new_neighbours(
            min(meanings.profiled_words, len(givens.numbers)), meanings
        )
        self.accumulator = Accumulator(lexicon, parameters.seed, number, givens.keys)
        self._draws = np.array([key(parameters.seed, number, "readings")], np.uint64)
        self._heard, self._matured = 0, False
        self._vocabulary: Vocabulary | None = None
        self._verbs: Verbs | None = None

    @property
    def words(self) -> Sequence[str]:
        return self.index.words

    @property
    def word_rows(self) -> dict[str, int]:
        return self.index.word_rows

    def hear(self, utterances: NDArray[np.int64], efficiency: float) -> None:
        while len(utterances):
            size = max(self._heard, self.parameters.lexicon.first_stretch)
            self._learn(self._speech, self.controls, utterances[:size], efficiency)
            utterances = utterances[size:]

    def hear_words(self, sentences: Sequence[Sequence[str]], efficiency: float) -> None:
        """Hear word forms that need not be in the input."""
        spoken, unseen = [form for sentence in sentences for form in sentence], Controls()
        self._make_room(spoken)
        forms = np.array([self.index.form_rows[form] for form in spoken], np.int32)
        said = Utterances(np.cumsum([0, *map(len, sentences)], dtype=np.int64), forms)
        speech = in_context(said, self.mind.forms, self.mind.classes.common, unseen.tags)
        self._learn(speech, unseen, np.arange(len(sentences)), efficiency)

    def _learn(
        self,
        speech: InContext,
        controls: Controls,
        utterances: NDArray[np.int64],
        efficiency: float,
    ) -> None:
        """From one stretch of speech."""
        roles, recovery = self.parameters.roles, self.parameters.recovery
        worth, joins = (
            float(efficiency * self.accumulator.in_grammar),
            recovery.account == "conjunction",
        )
        self.mind = mind = self.mind._replace(
            step=roles.learning_rate * worth / (worth + roles.half_efficiency),
            joining=joins * worth / recovery.conjunction_hearings,
        )
        stretch, starts = stretch_of(speech, utterances), speech.offsets[utterances]
        tallies, before = new_tallies(mind), mind.entries["hearings"].copy()
        said, window = perceived(mind, tallies, stretch), self.parameters.meanings.window
        understand_all(mind, said, stretch.offsets, controls, starts, self._draws)
        is_content = (said.kinds == NOUN) | (said.kinds == VERB)
        is_content &= ~mind.entries["is_pronoun"].copy().take(said.words)
        note_neighbours(self._neighbours, stretch.offsets, said.words, is_content, window)
        self._heard += len(utterances)
        self.accumulator.add(mind.entries["hearings"] - before, tallies.frames, efficiency)
        self._class_neighbours += tallies.class_neighbours
        self._consolidate()

    def _consolidate(self) -> None:
        """What was tallied takes effect: words and frames grow known, and meanings are revised."""
        mind, lexicon, meanings = self.mind, self.parameters.lexicon, self.parameters.meanings
        mind.entries["odds"] = odds = self.accumulator.word_odds(mind.entries)
        mind.entries["known"] = odds / (1 + odds)
        self._trust_frames()
        revise_classes(mind.classes, mind.forms, self._class_neighbours, lexicon.class_smoothing)
        revise_nouns(mind.entries, self._neighbours, mind.slots, self.givens.categories, meanings)
        self._vocabulary = self._verbs = None

    def _trust_frames(self) -> None:
        lexicon, recovery = self.parameters.lexicon, self.parameters.recovery
        odds = self.accumulator.frame_strength(self.mind.entries)
        odds[..., NOUN] /= lexicon.noun_frame_hearings
        if recovery.account == "verb_finding":
            odds[..., VERB] /= recovery.verb_frame_hearings
        else:
            odds[..., VERB] = CERTAIN * self._matured * (odds[..., VERB] > 0)
        odds[ENDING:, NO_FRAME] = 0
        self.mind.frame_odds[:] = np.minimum(odds, CERTAIN)

    def exposure(self) -> Exposure:
        return self.accumulator.exposure(self.mind.entries)

    def mature(self) -> None:
        self._matured = True

    def vocabulary(self) -> Vocabulary:
        if self._vocabulary is None:
            self._vocabulary = introspection.vocabulary(self.mind.entries)
        return self._vocabulary

    def encode(
        self, sentences: Corpus, predicates: NDArray[np.int32] | None, tags: NDArray[np.uint8]
    ) -> probing.EncodedProbe:
        return probing.prepare(sentences, predicates, tags, self.givens, self.mind.classes.common)

    def answer(self, probe: probing.EncodedProbe) -> Answers:
        return probing.answers(self.mind, probe)

    def prepare(self, stimuli: Stimuli) -> Excerpt:
        return Excerpt(stimuli, self.givens)

    def sit(self, prepared: Excerpt) -> NDArray[np.float64]:
        return sit_trials(*self._lab_copy(prepared), prepared, self.parameters.meanings)

    def taken_for(self, prepared: Excerpt) -> NDArray[np.float64]:
        return introspection.taken_for(*self._lab_copy(prepared), prepared.stimuli)

    def parse(self, prepared: Excerpt) -> Parse:
        return introspection.parse(*self._lab_copy(prepared), prepared.stimuli, self.givens)

    def _lab_copy(self, excerpt: Excerpt) -> tuple[Mind, Tallies]:
        """Whatever the copy tallies is thrown away."""
        return excerpt.copy(self.mind, self.index), new_tallies(self.mind)

    def cue_weights(self) -> dict[str, float]:
        return introspection.cue_weights(self.mind.srl, self.givens)

    def meanings(self) -> Meanings:
        return introspection.meanings(self.mind.entries, self.vocabulary(), self.verbs())

    def verbs(self, also: int = NONE) -> Verbs:
        """The verbs that it knows and was not given, and perhaps one that it hardly knows yet.

        Judging them teaches it nothing.
        """
        if self._verbs is None:
            entries, (known, kinds) = self.mind.entries, self.vocabulary()
            rows = np.flatnonzero(known & (kinds == VERB) & (entries["concept"] == NONE))
            self._verbs = self._judged(rows)
        rows = self._verbs.verbs
        return self._verbs if also == NONE or also in rows else self._judged(np.union1d(rows, also))

    def _judged(self, verbs: NDArray[np.int64]) -> Verbs:
        neighbours, categories = self._neighbours, self.givens.categories
        return Verbs(self.mind.entries, neighbours, verbs, categories, self.parameters.meanings)

    def refinements(self) -> dict[int, list[Hypothesis]]:
        return self.verbs().refinements()

    def word(self, form: str) -> introspection.Word | None:
        """What it has of this word, or None if it could never have heard it."""
        row = self.word_rows.get(word_of(form, self.givens))
        if row is None:
            return None
        return introspection.word(
            self.words[row], row, self.mind, self.givens, self.parameters.meanings, self.verbs
        )

    def without_cues(self, names: Sequence[str]) -> None:
        """From now on it neither reads nor learns these cues."""
        roles = validate(RoleParameters, {"cues_off": names})
        self.mind.srl.attends[:] &= roles.attends_to()

    def __deepcopy__(self, memo: dict[int, Any]) -> "ChildLearner":
        """Its memory is copied. What it was given, or never changes in place, is shared."""
        copy = object.__new__(ChildLearner)
        shared = (self.givens, self.controls, self.parameters, self.index, self._speech)
        memo |= {id(own): own for own in shared}
        memo |= {id(own): copied(own) for own in (self.mind.forms, self.mind.entries)}
        vars(copy).update(deepcopy(vars(self) | {"_verbs": None}, memo))
        return copy

    def _make_room(self, spoken: Sequence[str]) -> None:
        """Give a row to each of these forms, and to each of their words, that has none."""
        mind, givens = self.mind, self.givens
        self.index, forms, words = self.index.extended(spoken, len(mind.forms), givens)
        if len(forms):
            self.mind = mind._replace(
                forms=copied(mind.forms, forms),
                entries=copied(mind.entries, givens.new_entries(words)),
            )
        self.accumulator.add_words(keys(words))


def _newborn(givens: Givens, parameters: Parameters) -> Mind:
    forms, own = copied(givens.forms), givens.forms[: len(givens.heard)]
    is_pronoun = givens.entries["is_pronoun"][own["entry"]]
    groups = founders(own, givens.heard.rates, givens.is_inflected, is_pronoun, parameters.lexicon)
    for number, (_, group) in enumerate(groups):
        forms["class_counts"][group, number] = 1
    # "Spooning" is a form of a seed noun, but not with an ending that nouns have.
    is_founder = forms["class_counts"][: len(own)].any(axis=1)
    forms["given"][: len(own)] *= is_founder | is_pronoun
    classes = new_classes([kind for kind, _ in groups], givens.endings, parameters.lexicon)
    return Mind(
        forms,
        copied(givens.entries),
        classes,
        np.zeros((3, classes.lift.shape[1], len(KINDS))),
        new_babysrl(parameters.roles),
        new_slots(givens.categories, parameters.meanings),
        0.0,
        0.0,
    )
