"""A config made ready to run: what all its children share."""

from collections.abc import Iterator

from ..corpora.corpus import UNKNOWN_AGE
from ..corpora.word_classes import ENGLISH
from ..environment.annotation.truth import true_meanings
from ..environment.experiments.designs import builtin_designs
from ..environment.selection import OLDEST
from ..environment.stream import Stream
from ..errors import ChildsimError
from .config import FIRST_MONTH, LAST_MONTH, Config
from .learners import learner_factory
from .materials import Materials, gather, language

FEW_UTTERANCES = 1_000


class Setting:
    def __init__(self, config: Config, materials: Materials | None = None) -> None:
        self.config = config
        self.materials = materials = materials or gather(config)
        self.months = self._months()
        self.test_months = config.ages or self.months
        self.stream = Stream(materials.speech.corpus.ages, self.months, config.input, config.seed)
        self.new_learner = learner_factory(config, materials)
        self.stimuli, self.probe = materials.stimuli, materials.probe
        # The built-in world's words are English, and would match another language's by chance.
        english_world = config.meanings.world.lower() == "child"
        self.truth = (
            None
            if english_world and language(materials.speech) != ENGLISH
            else true_meanings(materials.world, materials.inventory, materials.seeds.nouns)
        )
        most = max((len(design.conditions) for design in materials.designs), default=0)
        if config.lab.assignment == "between" and config.children < most:
            raise ChildsimError(
                f"Between children, {most} conditions need {most} children at least."
            )
        self.speech = "synthetic" if materials.speech.synthetic else "real"

    def notes(self) -> Iterator[str]:
        """What the input was, and whatever else a reader of the results must know."""
        materials, config = self.materials, self.config
        ages = materials.speech.corpus.ages
        dated = ages[ages != UNKNOWN_AGE]
        span = f", addressed to ages {dated.min()} to {dated.max()} months" if len(dated) else ""
        yield f"Input: {materials.source}; {len(ages):,} utterances{span}."
        yield from materials.speech.notes
        yield from self.stream.notes()
        yield self._probe_note()
        if config.probe and config.caregiver.word_order != "SVO":
            yield f"The speech was {config.caregiver.word_order}; the probe keeps its own order."
        if len(ages) < FEW_UTTERANCES:
            yield "This corpus is too small for its results to say anything about children."
        if self.months[0] != FIRST_MONTH and not self.stream.replays:
            yield (
                f"The children start from nothing at {self.months[0]} months. The defaults were "
                f"fitted for a start at {FIRST_MONTH}, so these ages are not children's ages."
            )
        if config.recovery.account == "maturation":
            yield f"Recovery is imposed at {config.recovery.maturation_age:g} months, not learned."
        yield from self._design_notes()
        spoken = (language(materials.speech), config.caregiver.word_order)
        for design in materials.designs:
            if (design.language, design.word_order) != spoken:
                yield (
                    f"Design '{design.name}' is marked {design.language} {design.word_order}, "
                    f"and the children heard {' '.join(spoken)}."
                )

    def _design_notes(self) -> Iterator[str]:
        stimuli = self.stimuli
        noun_trials = {trial.condition for trial in stimuli.noun_trials}
        for number, (design, condition) in enumerate(stimuli.conditions):
            lines, where = stimuli.condition == number, f"In '{design.name}', '{condition.name}'"
            if design.name in builtin_designs():
                continue
            if condition.dialogue and not stimuli.in_dialogue[lines].any():
                yield (
                    f"{where}: the dialogue changes nothing, as it shares no novel word with the "
                    "test. If the input holds your novel word, list it under `novel`."
                )
            if not stimuli.describes[lines].any() and number not in noun_trials:
                yield f"{where}: no sentence describes the scenes, so it is a neutral trial."

    def _probe_note(self) -> str:
        gold = self.materials.gold
        if not self.probe or not gold:
            return "agent_f1 is not scored: there are no unheard gold sentences. Give a --probe."
        scored, baseline = len(self.probe.predicates), self.probe.f1(self.probe.first_nouns)
        return (
            f"agent_f1 is scored on {scored:,} propositions: {self.materials.gold_source}"
            + ", with approximate roles from their dependencies" * gold.approximate
            + f" ({len(gold) - scored:,} more are left out because the input holds the same words)"
            * (scored < len(gold))
            + f". Always naming the first noun would score {baseline:.2f}."
        )

    def _months(self) -> range:
        config, ages = self.config, self.materials.speech.corpus.ages
        first, last = config.months or (FIRST_MONTH, LAST_MONTH)
        dated = ages[ages != UNKNOWN_AGE]
        if not config.months and config.input.mode == "replay" and len(dated):
            first, last = int(dated.min()), min(int(dated.max()), OLDEST)
        if config.ages and config.ages[0] < first:
            raise ChildsimError(
                f"The children cannot be tested at {config.ages[0]} months: they start at {first}."
            )
        return range(first, (config.ages[-1] if config.ages else last) + 1)
