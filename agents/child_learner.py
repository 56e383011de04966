"""The default learner: a lexicon, a BabySRL and a word learner that feed each other."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..corpora.corpus import Corpus
from ..environment.experiments.stimuli import Stimuli
from ..environment.heard import Utterances, encode
from ..environment.world.hierarchy import NO_CONCEPT
from ..randomness import deviates, key, keys, trait
from ..validation import validate
from . import introspection, listening
from .compiled import ZERO, single
from .givens import Controls, Givens
from .hearing import Mind, Tallies, new_tallies, new_utterance
from .learner import Answers, Learner, Meanings, Parse, Vocabulary
from .lexicon.classes import new_classes, revise_classes
from .lexicon.frames import FRAMES, TAUGHT, TOKENS
from .lexicon.knowing import Exposure, exposure, frame_strength, word_odds
from .lexicon.parameters import LexiconParameters
from .meanings.entries import new_slots
from .meanings.nouns import revise_nouns
from .meanings.parameters import MeaningParameters
from .meanings.senses import Hypothesis
from .meanings.verbs import Verbs
from .memory import KINDS, NONE, NOUN, OTHER, VERB
from .roles.babysrl import new_babysrl, shrink
from .roles.parameters import RecoveryParameters, RoleParameters
from .trial.copying import Excerpt
from .trial.sitting import sit_trials

FIRST_STRETCH = 4_000  # utterances before the first consolidation; each later one doubles them
CERTAIN = 1e6  # odds


class Parameters(Protocol):
    seed: int
    lexicon: LexiconParameters
    roles: RoleParameters
    recovery: RecoveryParameters
    meanings: MeaningParameters


class _Probe(NamedTuple):
    speech: Utterances
    starts: NDArray[np.int64]  # of each written word, among the forms
    tags: NDArray[np.uint8]
    predicates: NDArray[np.int64]


class ChildLearner(Learner):
    def __init__(
        self, givens: Givens, controls: Controls, parameters: Parameters, number: int
    ) -> None:
        self.givens, self.controls, self.parameters = givens, controls, parameters
        self.number, self.words = number, givens.words
        self.form_rows, self.word_rows = givens.heard.numbers, givens.numbers
        lexicon = parameters.lexicon
        self.mind = Mind(
            givens.forms.copy(),
            givens.entries.copy(),
            new_classes(givens.class_kinds, givens.endings, lexicon.class_mixing),
            np.zeros((FRAMES, len(KINDS)), np.float32),
            new_babysrl(parameters.roles),
            new_slots(givens.categories, parameters.meanings),
            ZERO,
            ZERO,
        )
        self.tallies = new_tallies(len(givens.forms))
        self.ability = lexicon.child_spread * trait(parameters.seed, number, "aptitude")
        self.luck = self._luck(givens.keys)
        self._strength = np.zeros(len(self.words))
        self._frames = np.zeros(self.tallies.frames.shape)
        self._chance = np.array([key(parameters.seed, number, "readings")], np.uint64)
        self._heard, self._matured = 0, False
        self._verbs: Verbs | None = None

    def hear(self, utterances: NDArray[np.int64], efficiency: float) -> None:
        share, speech = self.parameters.lexicon.analysed_share, self.givens.heard.utterances
        while len(utterances):
            stretch = max(self._heard, FIRST_STRETCH)
            now, utterances = utterances[:stretch], utterances[stretch:]
            self._listen(speech, self.controls, now, share, efficiency)

    def hear_words(self, sentences: Sequence[Sequence[str]], efficiency: float) -> None:
        """Hear word forms that need not be in the input."""
        self._make_room([form for sentence in sentences for form in sentence])
        forms = np.array([self.form_rows[f] for sentence in sentences for f in sentence], np.int32)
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
        stands_for, worth = len(utterances) / analysed, efficiency * np.exp(self.ability)
        joining = worth * stands_for / recovery.conjunction_hearings
        self.mind = self.mind._replace(
            step=single(roles.learning_rate * stands_for * worth / (worth + roles.half_efficiency)),
            joining=single(joining * (recovery.account == "conjunction")),
        )
        listening.listen(
            self.mind,
            self.tallies,
            new_utterance(),
            speech,
            controls,
            utterances,
            analysed,
            self._chance,
        )
        self._heard += len(utterances)
        shrink(self.mind.srl, roles.shrinkage * self.mind.step * analysed)
        self._consolidate(efficiency, stands_for)
        fading = np.exp(-analysed / self.parameters.lexicon.class_memory)
        self.tallies.class_neighbours[:] *= single(fading)

    def _consolidate(self, efficiency: float, stands_for: float) -> None:
        """What was tallied takes effect: words and frames grow known, and meanings are revised."""
        mind, tallies, parameters = self.mind, self.tallies, self.parameters
        hearings = np.bincount(mind.forms["entry"], tallies.hearings, len(mind.entries))
        mind.entries["hearings"] += hearings
        self._strength += efficiency * hearings
        self._frames[..., TOKENS] += stands_for * tallies.frames[..., TOKENS]
        self._frames[..., TAUGHT] += stands_for * efficiency * tallies.frames[..., TAUGHT]
        tallies.hearings[:] = tallies.frames[:] = 0

        odds = word_odds(self.exposure(), self.ability + self.luck, parameters.lexicon)
        mind.entries["odds"] = odds = np.minimum(odds, CERTAIN)
        mind.entries["known"] = odds / (1 + odds)
        self._trust_frames()
        revise_classes(mind.classes, mind.forms, tallies.class_neighbours)
        categories = self.givens.categories
        revise_nouns(
            mind.entries, tallies.noun_neighbours, mind.slots, categories, parameters.meanings
        )
        self._verbs = None

    def _trust_frames(self) -> None:
        lexicon, recovery = self.parameters.lexicon, self.parameters.recovery
        rates = self._frames[..., TOKENS] / max(self.mind.entries["hearings"].sum(), 1)
        odds = frame_strength(self._frames[..., TAUGHT], rates, lexicon) * np.exp(self.ability)
        odds[:, NOUN] /= lexicon.noun_frame_hearings
        if recovery.account == "verb_finding":
            odds[:, VERB] /= recovery.verb_frame_hearings
        else:
            odds[:, VERB] = CERTAIN * self._matured * (odds[:, VERB] > 0)
        self.mind.frame_odds[:-1] = np.minimum(odds[:-1] ** lexicon.frame_steepness, CERTAIN)

    def exposure(self) -> Exposure:
        hearings = self.mind.entries["hearings"].astype(float)
        return exposure(self.mind.entries, self._strength.copy(), hearings / max(hearings.sum(), 1))

    def mature(self) -> None:
        self._matured = True

    def vocabulary(self) -> Vocabulary:
        entries = self.mind.entries
        nouns, verbs = entries["as_noun"], entries["as_verb"]
        content = np.maximum(nouns, verbs) > entries["analysed"] - nouns - verbs
        kinds = np.where(content, np.where(nouns >= verbs, NOUN, VERB), OTHER)
        return Vocabulary(entries["known"] >= 0.5, kinds.astype(np.uint8))

    def encode(
        self, sentences: Corpus, predicates: NDArray[np.int32] | None, tags: NDArray[np.uint8]
    ) -> _Probe:
        numbers = dict(self.givens.heard.numbers)
        speech, starts = encode(sentences, numbers)
        rows = np.array([self.givens.row_of(form) for form in numbers], np.int32)
        speech = speech._replace(forms=rows[speech.forms])
        verbs = starts[:0] if predicates is None else starts[sentences.offsets[:-1] + predicates]
        return _Probe(speech, starts, tags, verbs)

    def answer(self, probe: _Probe) -> Answers:
        kinds = np.zeros(len(probe.speech.forms), np.uint8)
        agents = np.full(len(probe.predicates), NONE)
        listening.answer(
            self.mind,
            self.tallies,
            new_utterance(),
            probe.speech,
            probe.tags,
            probe.predicates,
            kinds,
            agents,
        )
        words = np.searchsorted(probe.starts, agents[agents != NONE], side="right") - 1
        return Answers(kinds[probe.starts], words)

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
        rows = excerpt.rows(self.form_rows, self.word_rows)
        return excerpt.copy(self.mind, rows), new_tallies(0, company=False)

    def cue_weights(self) -> dict[str, float]:
        return introspection.cue_weights(self.mind.srl, self.givens)

    def meanings(self) -> Meanings:
        entries, (known, kinds) = self.mind.entries, self.vocabulary()
        concepts, sure = np.full(len(entries), NO_CONCEPT), np.full(len(entries), np.nan)
        nouns = np.flatnonzero(known & (kinds == NOUN))
        beliefs = entries["belief"][nouns]
        sure[nouns], categories = beliefs.max(axis=1), self.givens.categories
        placed = sure[nouns] > single(1.001 / len(categories))
        concepts[nouns] = np.where(placed, categories.concepts[beliefs.argmax(axis=1)], NO_CONCEPT)
        if len((verbs := self.verbs()).verbs):
            concepts[verbs.verbs], sure[verbs.verbs] = verbs.best()
        seeds = known & (entries["concept"] != NONE)
        concepts[seeds], sure[seeds] = entries["concept"][seeds], 1
        return Meanings(concepts, np.where(concepts == NO_CONCEPT, np.nan, sure))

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
        counts, categories = self.tallies.verb_neighbours, self.givens.categories
        return Verbs(self.mind.entries, counts, verbs, categories, self.parameters.meanings)

    def refinements(self) -> dict[int, list[Hypothesis]]:
        return self.verbs().refinements()

    def word(self, form: str) -> introspection.Word | None:
        """What it has of this word, or None if it could never have heard it."""
        row = self.word_rows.get(self._word_of(form))
        return None if row is None else introspection.word(self, row)

    def without_cues(self, names: Sequence[str]) -> None:
        """From now on it neither reads nor learns these cues."""
        roles = validate(RoleParameters, {"cues_off": names})
        self.mind.srl.attends[:] &= roles.attends_to()

    def __deepcopy__(self, memo: dict[int, Any]) -> "ChildLearner":
        """Its memory is copied. What it was given is shared."""
        copy = object.__new__(ChildLearner)
        shared = (self.givens, self.controls, self.parameters, self.form_rows, self.word_rows)
        memo |= {id(own): own for own in (*shared, self.words)}
        vars(copy).update(deepcopy(vars(self) | {"_verbs": None}, memo))
        return copy

    def _word_of(self, form: str) -> str:
        stems = self.givens.heard.stems
        return stem if (stem := stems.stem(form)) in self.givens.numbers else stems.trunk(form)

    def _make_room(self, spoken: Sequence[str]) -> None:
        new = [form for form in dict.fromkeys(spoken) if form not in self.form_rows]
        words = [w for w in dict.fromkeys(map(self._word_of, new)) if w not in self.word_rows]
        mind, givens = self.mind, self.givens
        self.form_rows = self.form_rows | {f: n for n, f in enumerate(new, len(mind.forms))}
        self.word_rows = self.word_rows | {w: n for n, w in enumerate(words, len(mind.entries))}
        self.words, forms = (*self.words, *words), givens.new_forms(new)
        forms["entry"] = [self.word_rows[self._word_of(form)] for form in new]
        self.mind = mind._replace(
            forms=np.concatenate([mind.forms, forms], dtype=forms.dtype),
            entries=np.concatenate(
                [mind.entries, givens.new_entries(words)], dtype=mind.entries.dtype
            ),
        )
        self.tallies = self.tallies._replace(hearings=np.zeros(len(self.mind.forms), np.int32))
        self.luck = np.append(self.luck, self._luck(keys(words)))
        self._strength = np.append(self._strength, np.zeros(len(words)))

    def _luck(self, words: NDArray[np.uint64]) -> NDArray[np.float64]:
        luck = deviates(self.parameters.seed, self.number, "luck with words", words)
        return self.parameters.lexicon.word_spread * luck
