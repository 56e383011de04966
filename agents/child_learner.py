"""The default learner: a lexicon, a BabySRL and a word learner that feed each other.

It listens to a stretch of speech, and then consolidates what it tallied. Questions are passed on:
a probe's to `probing`, a trial's to `trial`, and those on its state to `introspection`.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..corpora.corpus import Corpus
from ..environment.experiments.stimuli import Stimuli
from ..environment.heard import Utterances
from ..randomness import key, keys
from ..validation import validate
from . import introspection, listening, probing
from .compiled import ZERO, aligned, single
from .givens import Controls, Givens
from .hearing import Mind, Tallies, new_tallies
from .learner import Answers, Learner, Meanings, Parse, Vocabulary
from .lexicon.accumulator import CERTAIN, Accumulator
from .lexicon.classes import new_classes, revise_classes
from .lexicon.frames import FRAMES
from .lexicon.knowing import Exposure
from .lexicon.parameters import LexiconParameters
from .meanings.entries import new_slots
from .meanings.neighbours import new_neighbours, with_stretch
from .meanings.nouns import revise_nouns
from .meanings.parameters import MeaningParameters
from .meanings.senses import Hypothesis
from .meanings.verbs import Verbs
from .memory import KINDS, NONE, NOUN, VERB, keep_in_range
from .roles.babysrl import new_babysrl, shrink
from .roles.parameters import RecoveryParameters, RoleParameters
from .skimming import new_skimmed
from .trial.copying import Excerpt
from .trial.sitting import sit_trials
from .word_index import WordIndex, word_of

FIRST_STRETCH = 4_000  # utterances before the first consolidation; each later one doubles them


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
        lexicon = parameters.lexicon
        self.mind = Mind(
            aligned(givens.forms),
            aligned(givens.entries),
            new_classes(givens.class_kinds, givens.endings, lexicon.class_mixing),
            np.zeros((FRAMES, len(KINDS)), np.float32),
            new_babysrl(parameters.roles),
            new_slots(givens.categories, parameters.meanings),
            ZERO,
            ZERO,
        )
        self.tallies, self._skimmed = new_tallies(), new_skimmed(givens.forms, givens.entries)
        self._neighbours = {kind: new_neighbours() for kind in (NOUN, VERB)}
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
        lexicon, speech = self.parameters.lexicon, self.givens.heard.utterances
        while len(utterances):
            stretch = max(self._heard, FIRST_STRETCH)
            now, utterances = utterances[:stretch], utterances[stretch:]
            early = np.clip((lexicon.analysed_first - self._heard) / len(now), 0, 1)
            share = early + (1 - early) * lexicon.analysed_share
            self._listen(speech, self.controls, now, share, efficiency)

    def hear_words(self, sentences: Sequence[Sequence[str]], efficiency: float) -> None:
        """Hear word forms that need not be in the input."""
        spoken = [form for sentence in sentences for form in sentence]
        self._make_room(spoken)
        forms = np.array([self.index.form_rows[form] for form in spoken], np.int32)
        speech = Utterances(np.cumsum([0, *map(len, sentences)], dtype=np.int64), forms)
        self._listen(speech, Controls(), np.arange(len(sentences)), 1.0, efficiency)

    def _listen(
        self,
        speech: Utterances,
        controls: Controls,
        utterances: NDArray[np.int64],
        share: float,
        efficiency: float,
    ) -> None:
        roles, recovery = self.parameters.roles, self.parameters.recovery
        analysed = max(round(share * len(utterances)), 1)
        worth = efficiency * self.accumulator.in_grammar
        joining = worth / recovery.conjunction_hearings
        self.mind = self.mind._replace(
            step=single(roles.learning_rate * worth / (worth + roles.half_efficiency)),
            joining=single(joining * (recovery.account == "conjunction")),
        )
        stretch = listening.listen(
            self.mind,
            self.tallies,
            self._skimmed,
            speech,
            controls,
            utterances,
            analysed,
            self._draws,
        )
        weights = {NOUN: 1, VERB: len(utterances) / analysed}  # nouns are noted in skimming too
        self._neighbours = with_stretch(self._neighbours, stretch, weights)
        self._heard += len(utterances)
        shrink(self.mind.srl, roles.shrinkage * self.mind.step * len(utterances))
        self._consolidate(efficiency)
        fading = np.exp(-len(utterances) / self.parameters.lexicon.class_memory)
        self.tallies.class_neighbours[:] *= single(fading)

    def _consolidate(self, efficiency: float) -> None:
        """What was tallied takes effect: words and frames grow known, and meanings are revised."""
        mind, tallies, parameters = self.mind, self.tallies, self.parameters
        hearings = np.bincount(
            mind.forms["entry"], self._skimmed["hearings"][:-1], len(mind.entries)
        )
        mind.entries["hearings"] += hearings
        self.accumulator.add(hearings, tallies.frames, efficiency)
        self._skimmed["hearings"] = tallies.frames[:] = 0

        keep_in_range(mind.entries)
        mind.entries["odds"] = odds = self.accumulator.word_odds(mind.entries)
        mind.entries["known"] = odds / (1 + odds)
        self._trust_frames()
        revise_classes(mind.classes, mind.forms, tallies.class_neighbours)
        categories = self.givens.categories
        revise_nouns(
            mind.entries, self._neighbours[NOUN], mind.slots, categories, parameters.meanings
        )
        self._vocabulary = self._verbs = None

    def _trust_frames(self) -> None:
        lexicon, recovery = self.parameters.lexicon, self.parameters.recovery
        odds = self.accumulator.frame_strength(self.mind.entries)
        odds[:, NOUN] /= lexicon.noun_frame_hearings
        if recovery.account == "verb_finding":
            odds[:, VERB] /= recovery.verb_frame_hearings
        else:
            odds[:, VERB] = CERTAIN * self._matured * (odds[:, VERB] > 0)
        self.mind.frame_odds[:-1] = np.minimum(odds[:-1] ** lexicon.frame_steepness, CERTAIN)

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
    ) -> probing.Probe:
        return probing.prepare(sentences, predicates, tags, self.givens)

    def answer(self, probe: probing.Probe) -> Answers:
        return probing.answers(self.mind, self.tallies, probe)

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
        return excerpt.copy(self.mind, self.index), new_tallies()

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
        neighbours, categories = self._neighbours[VERB], self.givens.categories
        return Verbs(self.mind.entries, neighbours, verbs, categories, self.parameters.meanings)

    def refinements(self) -> dict[int, list[Hypothesis]]:
        return self.verbs().refinements()

    def word(self, form: str) -> introspection.Word | None:
        """What it has of this word, or None if it could never have heard it."""
        row = self.word_rows.get(word_of(form, self.givens))
        if row is None:
            return None
        return introspection.word(self.words[row], row, self.mind, self.givens, self.verbs)

    def without_cues(self, names: Sequence[str]) -> None:
        """From now on it neither reads nor learns these cues."""
        roles = validate(RoleParameters, {"cues_off": names})
        self.mind.srl.attends[:] &= roles.attends_to()

    def __deepcopy__(self, memo: dict[int, Any]) -> "ChildLearner":
        """Its memory is copied. What it was given, or never changes in place, is shared."""
        copy = object.__new__(ChildLearner)
        shared = (self.givens, self.controls, self.parameters, self.index, self._neighbours)
        mind, classes = self.mind, self.mind.classes
        vectors = (mind.forms, mind.entries, *classes[:3], self.tallies.class_neighbours)
        memo |= {id(own): own for own in shared} | {id(own): aligned(own) for own in vectors}
        vars(copy).update(deepcopy(vars(self) | {"_verbs": None}, memo))
        return copy

    def _make_room(self, spoken: Sequence[str]) -> None:
        """Give a row to each of these forms, and to each of their words, that has none."""
        mind, givens = self.mind, self.givens
        self.index, forms, words = self.index.extended(spoken, len(mind.forms), givens)
        self.mind = mind._replace(
            forms=aligned(mind.forms, forms),
            entries=aligned(mind.entries, givens.new_entries(words)),
        )
        before, self._skimmed = self._skimmed[:-1], new_skimmed(self.mind.forms, self.mind.entries)
        self._skimmed[: len(before)] = before
        self.accumulator.add_words(keys(words))
