"""A config made ready to run: what all its children share."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...agents.learner import Learner
from ...corpora.annotation.word_classes import ENGLISH
from ...corpora.corpus import UNKNOWN_AGE, Corpus
from ...environment.annotation import Truth, tags_of
from ...environment.doses import FamilyDoses
from ...environment.heard import pieces
from ...environment.selection import OLDEST
from ...environment.stream import Stream
from ...errors import ChildsimError
from ..configuration.config import FIRST_MONTH, LAST_MONTH, Config
from ..configuration.idle import idle_notes
from ..measures.lab import Lab
from ..measures.probe import Probe
from ..training import check_training
from .inputs import Inputs, read_inputs
from .learners import learner_factory

FEW_UTTERANCES = 1_000
RUN_TOGETHER = 12  # words in the mean utterance: over twice as many as children hear


class Setup:
    """Unless it is `scored`, no probe is set and no meaning is marked."""

    def __init__(
        self, config: Config, inputs: Inputs | None = None, *, scored: bool = True
    ) -> None:
        self.config, self.scored = config, scored
        self.inputs = inputs = inputs or read_inputs(config)
        self.months = self._months()
        self.test_months = config.ages or self.months
        self.scored_months = self.months
        self.stream = self.stream_of(None)
        self.training = inputs.training if config.training else None
        if self.training:
            check_training(self.training, config, self.months, tested=scored)
        self.new_learner = learner_factory(config, inputs)
        self.stimuli = inputs.stimuli(config.lab)
        most = max((len(design.conditions) for design in inputs.designs), default=0)
        if config.lab.assignment == "between" and config.children < most:
            raise ChildsimError(
                f"Between children, {most} conditions need {most} children at least."
            )
        self.speech = "synthetic" if inputs.speech.synthetic else "real"

    def stream_of(self, part: NDArray[np.int64] | None) -> Stream:
        """The speech that is drawn from these utterances, or from all."""
        speech, parameters = self.inputs.speech, self.config.input
        if self._doses:
            transcripts = speech.transcript_of if part is None else speech.transcript_of[part]
            dose = {"utterances_per_month": self._doses.dose(transcripts)}
            parameters = parameters.model_copy(update=dose)
        return Stream(speech.corpus.ages, self.months, parameters, self.config.seed, part)

    @cached_property
    def _doses(self) -> FamilyDoses | None:
        config, inputs = self.config, self.inputs
        if not config.input.family_doses or not inputs.corpus:
            return None
        return FamilyDoses(inputs.corpus, config.corpus, inputs.doses, config.input)

    @cached_property
    def untaught(self) -> Learner:
        """A learner that has heard nothing, and never will."""
        return self.new_learner(0)

    @cached_property
    def lab(self) -> Lab:
        return Lab(self.config, self.stimuli, self.untaught)

    @cached_property
    def agent_probe(self) -> tuple[Probe, Any] | None:
        probe = self.inputs.agent_probe if self.scored else None
        return (probe, self.encoded(probe.sentences, probe.predicates)) if probe else None

    @cached_property
    def class_probe(self) -> tuple[Corpus, Any] | None:
        """Only the child has classes to learn."""
        sentences = self.inputs.class_probe if self.scored and self._is_child else None
        return (sentences, self.encoded(sentences, None)) if sentences else None

    @cached_property
    def truth(self) -> Truth | None:
        """The built-in world's words are English, and would match another language's by chance."""
        foreign = self.config.meanings.world.lower() == "child" and self.inputs.language != ENGLISH
        if foreign or not self._is_child or not self.scored:
            return None
        givens = self.inputs.givens(self.config.meanings.odd_fillers)

        def number(word: str) -> int | None:
            stem = givens.stems.stem(pieces(word)[0])
            return None if stem in givens.seeds else givens.numbers.get(stem)

        return Truth(self.inputs.world, number)

    @property
    def _is_child(self) -> bool:
        return self.config.learner == "child"

    def encoded(self, sentences: Corpus, predicates: Any) -> Any:
        tagged = self.config.lexicon.classes == "tags"
        tags = tags_of(sentences) if tagged else np.zeros(0, np.uint8)
        return self.untaught.encode(sentences, predicates, tags)

    def notes(self) -> Iterator[str]:
        """What the input was, and whatever else a reader of the results must know."""
        inputs, config = self.inputs, self.config
        ages = inputs.speech.corpus.ages
        dated = ages[ages != UNKNOWN_AGE]
        span = f", addressed to ages {dated.min()} to {dated.max()} months" if len(dated) else ""
        yield f"Input: {inputs.source}; {len(ages):,} utterances{span}."
        yield from idle_notes(config)
        yield from inputs.speech.notes
        yield from self.stream.notes()
        if self._doses:
            yield from self._doses.notes(self.stream.parameters.utterances_per_month)
        if self.training:
            yield f"In training, the children {self.training}."
        if self.scored:
            yield from self._probe_notes()
        if config.probe and config.caregiver.word_order != "SVO":
            yield f"The speech was {config.caregiver.word_order}; the probe keeps its own order."
        if len(ages) < FEW_UTTERANCES:
            yield "This corpus is too small for its results to say anything about children."
        if self._is_child and (mean := len(inputs.speech.corpus.words) / len(ages)) > RUN_TOGETHER:
            yield (
                f"These utterances average {mean:.0f} words, where speech to children has about 5. "
                "If a line holds several sentences, punctuate it or split it."
            )
        if self.months[0] != FIRST_MONTH and not self.stream.replays:
            yield (
                f"The children start from nothing at {self.months[0]} months. The defaults were "
                f"fitted for a start at {FIRST_MONTH}, so these ages are not children's ages."
            )
        if self._is_child and config.recovery.account == "maturation":
            yield f"Recovery is imposed at {config.recovery.maturation_age:g} months, not learned."
        if self._is_child and config.lexicon.classes == "tags":
            yield "A control: these children are given the corpus's tags for nouns and verbs."
        if self._is_child and config.roles.seen_share:
            yield f"These children see the true roles in {config.roles.seen_share:.1%} of speech."
        if self.truth and self.speech == "synthetic":
            yield (
                "Scores of meanings are circular here: the built-in caregiver draws on the world "
                "that marks them."
            )
        spoken = (inputs.language, config.caregiver.word_order)
        for design in inputs.designs:
            if (design.language, design.word_order) != spoken:
                yield (
                    f"Design '{design.name}' is marked {design.language} {design.word_order}, "
                    f"and the children heard {' '.join(spoken)}."
                )

    def _probe_notes(self) -> Iterator[str]:
        inputs = self.inputs
        if self.class_probe:
            whose = "the probe's" if inputs.probe else "a sample of the input's"
            yield f"noun_f1 and verb_f1 are scored against {whose} tags."
        if not inputs.gold or not (probe := inputs.agent_probe):
            yield "agent_f1 is not scored: there are no unheard gold sentences. Give a --probe."
            return
        scored, gold = len(probe.predicates), inputs.gold
        yield (
            f"agent_f1 is scored on {scored:,} propositions: {inputs.gold_source}"
            + ", with approximate roles from their dependencies" * gold.approximate
            + f" ({len(gold) - scored:,} more are left out because the input holds the same words)"
            * (scored < len(gold))
            + ". Given the tags and the verb, always naming the last noun before it would score "
            f"{probe.f1(probe.last_before_verb):.2f}."
        )

    def _months(self) -> range:
        config, ages = self.config, self.inputs.speech.corpus.ages
        first, last = config.months or (FIRST_MONTH, LAST_MONTH)
        dated = ages[ages != UNKNOWN_AGE]
        if not config.months and config.input.mode == "replay" and len(dated):
            first, last = int(dated.min()), min(int(dated.max()), OLDEST)
        if config.ages and config.ages[0] < first:
            raise ChildsimError(
                f"The children cannot be tested at {config.ages[0]} months: they start at {first}."
            )
        return range(first, (config.ages[-1] if config.ages else last) + 1)
