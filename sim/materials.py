"""What a run reads from files, which can be sent to any machine, and what is made of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from ..agents.meanings.word_learner import Evidence, MeaningParameters
from ..agents.plugins.sentences import Speller
from ..corpora.assembly import without
from ..corpora.gold import Gold
from ..corpora.loading import load
from ..corpora.speech import Speech
from ..corpora.word_classes import ENGLISH
from ..environment.annotation.animacy import animacy_table
from ..environment.annotation.inventory import Inventory
from ..environment.caregiver.speaking import CaregiverParameters, speak
from ..environment.experiments.designs import Design, designs_for, load_designs
from ..environment.experiments.stimuli import Stimuli
from ..environment.world.files import SeedLexicon, World, load_seed_lexicon, load_world
from ..errors import ChildsimError
from .config import BUILT_IN_LEARNERS, PATH_KEYS, Config
from .measures.probe import Probe, unheard
from .plugin_source import Plugin, read_plugin

HELD_OUT_EVERY = 10
BUILT_IN_PROBE_SEED, BUILT_IN_PROBE_PER_MONTH = 1, 200
LANGUAGE_KEYS = {"word_order", "case_marking"}
SOURCE_KEYS = (*(key for key in PATH_KEYS if key != "learner"), "select.")


@dataclass(frozen=True)
class Sources:
    """What the files held."""

    speech: Speech | None  # None for the built-in caregiver, who can speak anywhere
    probe: Speech | None
    designs: list[Design]
    world: World
    seeds: SeedLexicon
    animacy: Mapping[str, bool]
    plugin: Plugin | None


@dataclass(frozen=True)
class Materials:
    speech: Speech
    source: str  # where the speech came from, in words
    gold: Gold | None
    gold_source: str
    designs: list[Design]
    world: World
    seeds: SeedLexicon
    animacy: Mapping[str, bool]
    plugin: Plugin | None = None
    _evidence: dict[MeaningParameters, Evidence] = field(default_factory=dict)

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(self.speech.corpus)

    @cached_property
    def stimuli(self) -> Stimuli:
        return Stimuli(self.designs, self.inventory, self.world)

    @cached_property
    def probe(self) -> Probe | None:
        gold = unheard(self.gold, self.inventory) if self.gold else None
        return Probe(gold, self.inventory) if gold else None

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.inventory, self.animacy)

    def evidence(self, parameters: MeaningParameters) -> Evidence:
        """Only the latest is kept, so that a study over these parameters stays flat in memory."""
        if (found := self._evidence.get(parameters)) is None:
            found = Evidence(self.inventory, self.world.hierarchy, self.seeds, parameters)
            self._evidence.clear()
            self._evidence[parameters] = found
        return found


def sources_key(config: Config) -> str:
    """Configs with the same key read the same files."""
    read = [item for item in config.settings().items() if item[0].startswith(SOURCE_KEYS)]
    return repr(read if config.learner in BUILT_IN_LEARNERS else [*read, config.learner])


def materials_key(config: Config) -> str:
    """Configs with the same key gather the same materials."""
    return sources_key(config) + repr(config.caregiver)


def gather(config: Config) -> Materials:
    return assemble(read_sources(config), config)


def read_sources(config: Config) -> Sources:
    plugin = read_plugin(config.learner)
    designs = load_designs(config.designs)
    world = load_world(config.meanings.world)
    seeds = load_seed_lexicon(config.meanings.seed_lexicon, world.hierarchy)
    speech = load(config.corpus, config.select.selection()) if config.corpus else None
    probe = load(config.probe) if config.probe else None
    animacy = animacy_table(config.roles.animacy_table)
    return Sources(speech, probe, designs, world, seeds, animacy, plugin)


def assemble(sources: Sources, config: Config) -> Materials:
    """This reads none of the user's files."""
    if sources.speech:
        speech, source = sources.speech, f"real speech from {_names(config.corpus)}"
    else:
        speech, source = speak(config.caregiver), "synthetic speech from the built-in caregiver"
    speech, gold, gold_source = _with_probe(speech, sources.probe, config)
    return Materials(
        speech,
        source,
        gold,
        gold_source,
        sources.designs or designs_for(language(speech), config.caregiver.word_order),
        sources.world,
        sources.seeds,
        sources.animacy,
        sources.plugin,
    )


def language(speech: Speech) -> str:
    utterances = np.bincount(speech.transcript_of, minlength=len(speech.transcripts))
    spoken: Counter[str] = Counter()
    for transcript, count in zip(speech.transcripts, utterances, strict=True):
        spoken[transcript.language or ENGLISH] += count
    return spoken.most_common(1)[0][0]


def _with_probe(
    speech: Speech, probe: Speech | None, config: Config
) -> tuple[Speech, Gold | None, str]:
    if probe:
        if not probe.gold:
            raise ChildsimError(
                f"The probe {_names(config.probe)} has no gold roles. "
                "Give TalkBank XML with propositions, or CoNLL-U."
            )
        if language(probe) != language(speech):
            raise ChildsimError(
                f"The probe is in '{language(probe)}', and the children hear '{language(speech)}'."
            )
        return without(speech, probe), probe.gold, f"real sentences from {_names(config.probe)}"
    if speech.gold and not speech.synthetic and (split := _hold_out(speech, speech.gold)):
        return *split, "real sentences from a held-out tenth of the corpus"
    if language(speech) != ENGLISH:
        return speech, None, ""
    # The test stays the same whatever the caregiver is made to do, but for the language's grammar.
    usual = CaregiverParameters(**config.caregiver.model_dump(include=LANGUAGE_KEYS))
    probe = speak(usual, seed=BUILT_IN_PROBE_SEED, utterances_per_month=BUILT_IN_PROBE_PER_MONTH)
    return speech, probe.gold, "synthetic sentences from the built-in caregiver"


def _hold_out(speech: Speech, gold: Gold) -> tuple[Speech, Gold] | None:
    """Every tenth transcript with roles, or of a few transcripts every tenth such utterance."""
    transcripts = np.unique(gold.transcripts)
    if len(transcripts) >= HELD_OUT_EVERY:
        held = transcripts[HELD_OUT_EVERY // 2 :: HELD_OUT_EVERY]
        unspoken, rows = np.isin(speech.transcript_of, held), np.isin(gold.transcripts, held)
    else:
        held = np.unique(gold.utterances[gold.utterances >= 0])[1::HELD_OUT_EVERY]
        unspoken, rows = (
            np.isin(np.arange(len(speech.corpus)), held),
            np.isin(gold.utterances, held),
        )
    if not rows.any():
        return None
    return speech.take(np.flatnonzero(~unspoken)), gold.take(np.flatnonzero(rows))


def _names(paths: tuple[str, ...]) -> str:
    return ", ".join(Path(path).name for path in paths)
