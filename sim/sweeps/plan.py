"""A study checked from end to end, and cut into batches that any machine can compute."""

import hashlib
import json
import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ... import __version__
from ...corpora.access.files import read_bytes
from ...environment.caregiver import CaregiverParameters
from ...environment.experiments import Design, Training
from ...errors import ChildsimError, within
from ..cohort import raise_cohort
from ..configuration.config import BUILT_IN_LEARNERS, PATH_KEYS, Config
from ..preparation.halves import Sample
from ..preparation.inputs import Inputs, files_key, inputs_key, read_inputs
from ..preparation.setup import Setup
from .probes import NO_PROBE, Probes
from .study import Study

# The most utterances and children in a batch, and the fewest batches that a study aims for.
BATCH_UTTERANCES, BATCH_CHILDREN, BATCHES_WANTED = 50_000_000, 50, 128
SPLITS, FEWEST_SPLITS = 8, 2


class Batch(NamedTuple):
    """Some children of one cell. The cut depends on the study alone, never on who computes it."""

    cell: int
    children: range

    @property
    def name(self) -> str:
        return f"{self.cell + 1}-{self.children[0]}"


class CellPlan(NamedTuple):
    sources: str  # into `Plan.sources`
    inputs: int  # cells that share a number share their inputs
    utterances: int  # that the median child hears
    speech: str
    monthly: bool  # whether the designs are sat every month
    probe: int  # cells that share a number are scored on the same sentences
    designs: tuple[Design, ...]
    training: Training | None
    corpus: int  # cells that share a number hear the same transcripts
    sample: Sample | None  # None for the built-in speech
    replays: bool
    given_probe: bool
    splits: int  # 0 unless corpora are compared


@dataclass(frozen=True)
class Plan:
    study: Study
    cells: list[CellPlan]
    sources: dict[str, bytes]  # pickled, by a hash of their content
    batches: list[Batch]
    identity: dict[
        str, str
    ]  # hashes of all that decides the rows, under the names errors give them
    unscored: dict[int, tuple[int, ...]]  # by probe, the propositions that any of its cells hears
    probed_on: str  # "real" or "synthetic" sentences

    @property
    def probes_differ(self) -> bool:
        return len({cell.probe for cell in self.cells} - {NO_PROBE}) > 1

    @cached_property
    def compares_corpora(self) -> bool:
        return any(cell.splits for cell in self.cells)

    def inputs(self, cell: int) -> Inputs:
        """Of a cell with a real corpus."""
        return pickle.loads(self.sources[self.cells[cell].sources])


def plan(study: Study, read: Callable[[Config], Inputs] = read_inputs) -> Plan:
    checker, cells, parameters = _Checker(read), [], hashlib.sha256()
    for cell in range(len(study.cells)):
        with within(f"cell {cell + 1} ({study.describe(cell)})"):
            config = study.config(cell)
            cells.append(checker.check(config))
        parameters.update(repr([v for v in config.settings().items() if _by_value(*v)]).encode())
    parameters.update(study.cells.to_csv(lineterminator="\n").encode())
    if len({cell.corpus for cell in cells}) == 1:
        cells = [cell._replace(splits=0) for cell in cells]
    elif any(cell.sample and cell.splits < FEWEST_SPLITS for cell in cells):
        raise ChildsimError(f"To compare corpora, input.splits must be {FEWEST_SPLITS} or more.")
    batches = list(_batches(cells, study.children))
    identity = {
        "version of childsim": __version__,
        "study": _digest([parameters.hexdigest(), [batch.name for batch in batches]]),
        "corpus, design, learner or other input file": _digest([cell.sources for cell in cells]),
    }
    unscored, probed_on = checker.probes.left_out(), " and ".join(sorted(checker.probes.kinds))
    return Plan(study, cells, checker.pickled, batches, identity, unscored, probed_on)


class _Checker:
    """Reads each file once, and sets up once for all the cells that differ only in numbers."""

    def __init__(self, read: Callable[[Config], Inputs]) -> None:
        self.read = read
        self.pickled: dict[str, bytes] = {}
        self.fingerprints: dict[str, str] = {}
        self.inputs: dict[str, dict[str, Any]] = {}
        self.corpora: dict[str, int] = {}
        self.probes = Probes()
        self.kinds: dict[str, tuple[int, int, str, int]] = {}
        self.compiled = set[str]()
        self.latest: tuple[str, Inputs] | None = None

    def check(self, config: Config) -> CellPlan:
        files = files_key(config)
        if files not in self.fingerprints:
            sources = replace(self.read(config), caregiver=CaregiverParameters())
            self.fingerprints[files] = _digest([_names(config), *_contents(sources, config)])
            self.pickled[self.fingerprints[files]] = pickle.dumps(sources)
        fingerprint = self.fingerprints[files]
        kind = repr([v for v in config.settings().items() if type(v[1]) not in (int, float)])
        if kind not in self.kinds:
            setup = Setup(config, self._inputs(config, fingerprint))
            replayed = len(setup.stream.ages) * setup.stream.replays
            dose = setup.stream.parameters.utterances_per_month * bool(config.input.family_doses)
            self.kinds[kind] = len(setup.months), replayed, setup.speech, dose
            self._compile_kernels(setup)
        months, replayed, speech, dose = self.kinds[kind]
        if (key := inputs_key(config)) not in self.inputs:
            inputs = self._inputs(config, fingerprint)
            spoken = inputs.speech.fingerprint if inputs.corpus else ""
            self.inputs[key] = {
                "inputs": len(self.inputs),
                "probe": self.probes.add(inputs),
                "designs": tuple(inputs.designs),
                "training": inputs.training,
                "corpus": self.corpora.setdefault(spoken, len(self.corpora)),
                "sample": inputs.recordings and inputs.recordings.sample,
            }
        return CellPlan(
            sources=fingerprint,
            utterances=replayed or months * (dose or config.input.utterances_per_month),
            speech=speech,
            monthly=not config.ages,
            replays=bool(replayed),
            given_probe=bool(config.probe),
            splits=config.input.splits_or(SPLITS) if config.corpus else 0,
            **self.inputs[key],
        )

    def _compile_kernels(self, setup: Setup) -> None:
        """Raise one child for a month, so that the workers find the kernels compiled."""
        learner, month = setup.config.learner.lower(), setup.months[0]
        if learner in BUILT_IN_LEARNERS and learner not in self.compiled:
            self.compiled.add(learner)
            brief = {"months": (month, month), "ages": (), "input.utterances_per_month": 3_000}
            config = setup.config.changed(brief | {"training": "", "input.family_doses": ""})
            raise_cohort(Setup(config, setup.inputs), children=[0], workers=1)

    def _inputs(self, config: Config, fingerprint: str) -> Inputs:
        if not self.latest or self.latest[0] != inputs_key(config):
            sources = pickle.loads(self.pickled[fingerprint])
            self.latest = inputs_key(config), replace(sources, caregiver=config.caregiver)
        return self.latest[1]


def _batches(cells: list[CellPlan], children: int) -> Iterator[Batch]:
    most = min(BATCH_CHILDREN, len(cells) * children // BATCHES_WANTED)
    for number, cell in enumerate(cells):
        size = max(min(most, BATCH_UTTERANCES // max(cell.utterances, 1)), 1)
        count = -(-children // size)
        for batch in range(count):
            yield Batch(number, range(children * batch // count, children * (batch + 1) // count))


def _by_value(name: str, value: Any) -> bool:
    """Files count by their content, so that a study may be moved, or mounted elsewhere."""
    return name not in PATH_KEYS or (isinstance(value, str) and not Path(value).is_absolute())


def _names(config: Config) -> list[str]:
    """The notes quote these names, so they are part of what a study produces."""
    return [Path(path).name for path in (*config.corpus, *config.probe)]


def _contents(sources: Inputs, config: Config) -> Iterator[Any]:
    for speech in (sources.corpus, sources.probe):
        yield speech and [speech.fingerprint, speech.notes]
    yield [design.model_dump(mode="json") for design in sources.given_designs]
    yield sources.plugin and [sources.plugin.name, sources.plugin.module, sources.plugin.source]
    yield sorted(sources.animacy.items())
    yield sources.training and sources.training.model_dump(mode="json")
    if config.input.family_doses and sources.corpus:
        yield [sources.doses, [(one.child, one.seconds) for one in sources.corpus.transcripts]]
    for name in (config.meanings.world, config.meanings.seed_lexicon):
        yield hashlib.sha256(read_bytes(name)).hexdigest() if Path(name).is_absolute() else name


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
