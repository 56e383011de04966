"""What a run reads from files, which can be sent to any machine, and what is made of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...agents.mind.givens import Givens
from ...agents.plugins import Speller
from ...corpora.annotation.gold import Gold
from ...corpora.annotation.word_classes import ENGLISH
from ...corpora.assembly import without
from ...corpora.corpus import Corpus, WordClass
from ...corpora.loading import read
from ...corpora.speech import Speech
from ...environment.annotation import Inventory, animacy_table
from ...environment.caregiver import CaregiverParameters, speak
from ...environment.doses import DoseTable, read_doses
from ...environment.experiments import (
    Design,
    LabParameters,
    Stimuli,
    Training,
    designs_for,
    load_designs,
    load_training,
)
from ...environment.experiments.designs import chosen_designs
from ...environment.heard import Heard
from ...environment.stems import StemParameters
from ...environment.world import SeedLexicon, World, load_seed_lexicon, load_world
from ...errors import ChildsimError
from ..configuration.config import BUILT_IN_LEARNERS, PATH_KEYS, Config
from ..measures.probe import Probe, unheard
from .halves import Recordings
from .plugin_source import Plugin, read_plugin

HELD_OUT_EVERY, MOST_HELD_OUT = 10, 5_000  # propositions, of a corpus's own
BUILT_IN_PROBE_SEED, BUILT_IN_PROBE_PER_MONTH = 1, 200
TAGGED_OF_PROBE, TAGGED_OF_INPUT, FEWEST_TAGGED = 30_000, 3_000, 100  # utterances
FILE_KEYS = (*(key for key in PATH_KEYS if key != "learner"), "select.", "stems.")
LANGUAGE_KEYS = {"word_order", "case_marking"}
OF_SPEECH = {  # what `Inputs` makes from the speech, whatever the designs
    *("_whole", "_held_out", "_gold", "_givens"),
    *("speech", "labelled_speech", "heard", "inventory", "speller"),
}


@dataclass(frozen=True)
class Inputs:
    """The fields are what the files held. All else is made from them when it is first needed."""

    corpus: Speech | None  # None for the built-in caregiver, who can speak anywhere
    probe: Speech | None
    corpus_names: str
    probe_names: str
    given_designs: list[Design]
    world: World
    seeds: SeedLexicon
    animacy: Mapping[str, bool]
    plugin: Plugin | None
    caregiver: CaregiverParameters = field(default_factory=CaregiverParameters)
    unscored: tuple[int, ...] = ()  # the probe's propositions that some cell of a study hears
    training: Training | None = None
    doses: DoseTable = field(default_factory=dict)
    all_designs: bool = False  # every built-in one that fits, beside those given
    stems: StemParameters = field(default_factory=StemParameters)

    @property
    def source(self) -> str:
        if self.corpus:
            return f"real speech from {self.corpus_names}"
        return "synthetic speech from the built-in caregiver"

    @cached_property
    def language(self) -> str:
        return language(self._whole)

    @cached_property
    def speech(self) -> Speech:
        """What the children may hear: all but the probe."""
        return self._less_probe(replace(self._whole, gold=None, details=None))

    @cached_property
    def labelled_speech(self) -> Speech:
        """The same, with its roles."""
        return self._less_probe(replace(self._whole, details=None))

    @cached_property
    def recordings(self) -> Recordings | None:
        return Recordings(self.speech) if self.corpus else None

    @cached_property
    def heard(self) -> Heard:
        return Heard(self.speech.corpus, self.stems)

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(self.speech.corpus)

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.inventory, self.animacy)

    @cached_property
    def designs(self) -> list[Design]:
        if self.given_designs and not self.all_designs:
            return self.given_designs
        fitting = designs_for(self.language, self.caregiver.word_order)
        return list({design.name: design for design in (*fitting, *self.given_designs)}.values())

    @cached_property
    def gold(self) -> Gold | None:
        gold = self._gold[0]
        return gold and gold.take(np.delete(np.arange(len(gold)), self.unscored))

    @property
    def gold_source(self) -> str:
        return self._gold[1]

    @cached_property
    def agent_probe(self) -> Probe | None:
        gold = self.gold and unheard(self.gold, self.speech.corpus)
        return Probe(gold, gold.sentences.classes, gold.sentences.words) if gold else None

    @cached_property
    def class_probe(self) -> Corpus | None:
        """Tagged utterances: the probe's, or else some of the input's, whose tags no child sees."""
        corpus = (self.probe or self.speech).corpus
        tagged = np.add.reduceat(corpus.classes != WordClass.UNTAGGED, corpus.offsets[:-1])
        rows = _evenly(np.flatnonzero(tagged), TAGGED_OF_PROBE if self.probe else TAGGED_OF_INPUT)
        return corpus.take(rows) if len(rows) >= FEWEST_TAGGED else None

    def givens(self, odd_fillers: float) -> Givens:
        """Only the latest is kept, so that a study over this parameter stays flat in memory."""
        if (kept := vars(self).get("_givens")) is None or kept[0] != odd_fillers:
            givens = Givens(self.heard, self.world.hierarchy, self.seeds, odd_fillers)
            kept = vars(self)["_givens"] = odd_fillers, givens
        return kept[1]

    def stimuli(self, lab: LabParameters) -> Stimuli:
        if (kept := vars(self).get("_stimuli")) is None or kept[0] != lab:
            kept = vars(self)["_stimuli"] = lab, Stimuli(self.designs, self.heard, self.world, lab)
        return kept[1]

    def changed(self, **fields: object) -> "Inputs":
        """With other designs or no probe, and the same speech, which is not made again."""
        fields = {"all_designs": self.all_designs and "given_designs" not in fields, **fields}
        other = replace(self, **fields)  # type: ignore[arg-type]
        vars(other).update({name: made for name, made in vars(self).items() if name in OF_SPEECH})
        return other

    @cached_property
    def _whole(self) -> Speech:
        return self.corpus or speak(self.caregiver)

    @cached_property
    def _held_out(self) -> tuple[NDArray[np.int64], Gold] | None:
        if self.probe or not self.corpus or not self.corpus.gold:
            return None
        return _hold_out(self.corpus, self.corpus.gold)

    def _less_probe(self, speech: Speech) -> Speech:
        if self.probe:
            return without(speech, self.probe)
        return speech.take(self._held_out[0]) if self._held_out else speech

    @cached_property
    def _gold(self) -> tuple[Gold | None, str]:
        if self.probe:
            return self.probe.gold, f"real sentences from {self.probe_names}"
        if self._held_out:
            return self._held_out[1], "real sentences from a held-out tenth of the corpus"
        if self.language != ENGLISH:
            return None, ""
        # The test stays the same whatever the caregiver is made to do, but for its grammar.
        usual = CaregiverParameters(**self.caregiver.model_dump(include=LANGUAGE_KEYS))
        probe = speak(
            usual, seed=BUILT_IN_PROBE_SEED, utterances_per_month=BUILT_IN_PROBE_PER_MONTH
        )
        return probe.gold, "synthetic sentences from the built-in caregiver"


def files_key(config: Config) -> str:
    """Configs with the same key read the same files."""
    read = [item for item in config.settings().items() if item[0].startswith(FILE_KEYS)]
    return repr(read if config.learner in BUILT_IN_LEARNERS else [*read, config.learner])


def inputs_key(config: Config) -> str:
    """Configs with the same key have the same inputs."""
    return files_key(config) + repr(config.caregiver)


def read_inputs(config: Config) -> Inputs:
    plugin = read_plugin(config.learner)
    designs = load_designs(config.designs)
    training, doses = load_training(config.training), read_doses(config.input.family_doses)
    world = load_world(config.meanings.world)
    seeds = load_seed_lexicon(config.meanings.seed_lexicon, world.hierarchy)
    corpus = read(config.corpus, config.select.selection()) if config.corpus else None
    probe = read(config.probe) if config.probe else None
    names = (
        ", ".join(Path(path).name for path in paths) for paths in (config.corpus, config.probe)
    )
    inputs = Inputs(
        corpus and replace(corpus, details=None),
        probe and replace(probe, details=None),
        next(names),
        next(names),
        designs,
        world,
        seeds,
        animacy_table(config.roles.animacy_table),
        plugin,
        config.caregiver,
        training=training,
        doses=doses,
        all_designs=len(chosen_designs(config.designs)) < len(config.designs),
        stems=config.stems,
    )
    if probe and not probe.gold:
        raise ChildsimError(
            f"The probe {inputs.probe_names} has no gold roles. "
            "Give TalkBank XML with propositions, CoNLL-U, or CHAT with %gra."
        )
    if probe and language(probe) != (spoken := language(corpus) if corpus else ENGLISH):
        raise ChildsimError(
            f"The probe is in '{language(probe)}', and the children hear '{spoken}'."
        )
    return inputs


def language(speech: Speech) -> str:
    utterances = np.bincount(speech.transcript_of, minlength=len(speech.transcripts))
    spoken: Counter[str] = Counter()
    for transcript, count in zip(speech.transcripts, utterances, strict=True):
        spoken[transcript.language or ENGLISH] += count
    return spoken.most_common(1)[0][0]


def _hold_out(speech: Speech, gold: Gold) -> tuple[NDArray[np.int64], Gold] | None:
    """Every tenth transcript with roles, or of a few transcripts every tenth such utterance.

    Returns the utterances that are left, and the propositions that were held out.
    """
    transcripts = np.unique(gold.transcripts)
    if len(transcripts) >= HELD_OUT_EVERY:
        held = transcripts[HELD_OUT_EVERY // 2 :: HELD_OUT_EVERY]
        unspoken, rows = np.isin(speech.transcript_of, held), np.isin(gold.transcripts, held)
    else:
        held = np.unique(gold.utterances[gold.utterances >= 0])[1::HELD_OUT_EVERY]
        unspoken = np.isin(np.arange(len(speech.corpus)), held)
        rows = np.isin(gold.utterances, held)
    if not rows.any():
        return None
    return np.flatnonzero(~unspoken), gold.take(_evenly(np.flatnonzero(rows), MOST_HELD_OUT))


def _evenly(rows: NDArray[np.int64], most: int) -> NDArray[np.int64]:
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]
