"""A study checked from end to end, and cut into batches that any machine can compute."""

import hashlib
import json
import pickle
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from ... import __version__
from ...corpora.files import read_bytes
from ..cohort import raise_cohort
from ..config import BUILT_IN_LEARNERS, PATH_KEYS, Config
from ..materials import Materials, Sources, assemble, materials_key, read_sources, sources_key
from ..setting import Setting
from .study import Study, within

# A batch is some seconds' work, in a study with enough of them to keep many workers busy.
BATCH_UTTERANCES, BATCH_CHILDREN, BATCHES_WANTED = 50_000_000, 50, 128


class Batch(NamedTuple):
    """Some children of one cell. The cut depends on the study alone, never on who computes it."""

    cell: int
    children: range

    @property
    def name(self) -> str:
        return f"{self.cell + 1}-{self.children[0]}"


class CellPlan(NamedTuple):
    sources: str  # into `Plan.sources`
    materials: int  # cells that share a number share their materials
    utterances: int  # that the median child hears
    speech: str
    monthly: bool  # whether the designs are sat every month


@dataclass(frozen=True)
class Plan:
    study: Study
    cells: list[CellPlan]
    sources: dict[str, bytes]  # pickled, by a hash of their content
    batches: list[Batch]
    identity: dict[str, str]  # all that decides the rows, by what a user would call it


def plan(study: Study) -> Plan:
    checker, cells, parameters = _Checker(), [], hashlib.sha256()
    for cell in range(len(study.cells)):
        with within(f"cell {cell + 1} ({study.describe(cell)})"):
            config = study.config(cell)
            cells.append(checker.check(config))
        parameters.update(repr([v for v in config.settings().items() if _by_value(*v)]).encode())
    parameters.update(study.cells.to_csv(lineterminator="\n").encode())
    batches = list(_batches(cells, study.children))
    identity = {
        "version of childsim": __version__,
        "study": _digest([parameters.hexdigest(), [batch.name for batch in batches]]),
        "corpus, design, learner or other input file": _digest([cell.sources for cell in cells]),
    }
    return Plan(study, cells, checker.pickled, batches, identity)


class _Checker:
    """Reads every file, and sets up each kind of cell once. A mere quantity makes no new kind."""

    def __init__(self) -> None:
        self.pickled: dict[str, bytes] = {}
        self.fingerprints: dict[str, str] = {}
        self.numbers: dict[str, int] = {}
        self.kinds: dict[str, tuple[int, int, str]] = {}
        self.rehearsed = set[str]()
        self.latest: tuple[str, Materials] | None = None

    def check(self, config: Config) -> CellPlan:
        files = sources_key(config)
        if files not in self.fingerprints:
            sources = _portable(read_sources(config))
            self.fingerprints[files] = _digest([_names(config), *_contents(sources, config)])
            self.pickled[self.fingerprints[files]] = pickle.dumps(sources)
        fingerprint = self.fingerprints[files]
        kind = repr([v for v in config.settings().items() if type(v[1]) not in (int, float)])
        if kind not in self.kinds:
            setting = Setting(config, self._materials(config, fingerprint))
            replayed = len(setting.stream.ages) * setting.stream.replays
            self.kinds[kind] = len(setting.months), replayed, setting.speech
            self._rehearse(setting)
        months, replayed, speech = self.kinds[kind]
        number = self.numbers.setdefault(materials_key(config), len(self.numbers))
        heard = replayed or months * config.input.utterances_per_month
        return CellPlan(fingerprint, number, heard, speech, not config.ages)

    def _rehearse(self, setting: Setting) -> None:
        """A moment of one childhood, so that a kernel is compiled here and not by every worker."""
        learner, month = setting.config.learner.lower(), setting.months[0]
        if learner in BUILT_IN_LEARNERS and learner not in self.rehearsed:
            self.rehearsed.add(learner)
            brief = {"months": (month, month), "ages": (), "input.utterances_per_month": 3_000}
            config = setting.config.changed(brief)
            raise_cohort(Setting(config, setting.materials), children=[0], workers=1)

    def _materials(self, config: Config, fingerprint: str) -> Materials:
        if not self.latest or self.latest[0] != materials_key(config):
            sources = pickle.loads(self.pickled[fingerprint])
            self.latest = materials_key(config), assemble(sources, config)
        return self.latest[1]


def _batches(cells: list[CellPlan], children: int) -> Iterator[Batch]:
    most = min(BATCH_CHILDREN, len(cells) * children // BATCHES_WANTED)
    for number, cell in enumerate(cells):
        size = max(min(most, BATCH_UTTERANCES // max(cell.utterances, 1)), 1)
        count = -(-children // size)
        for batch in range(count):
            yield Batch(number, range(children * batch // count, children * (batch + 1) // count))


def _portable(sources: Sources) -> Sources:
    speech, probe = (s and replace(s, details=None) for s in (sources.speech, sources.probe))
    return replace(sources, speech=speech, probe=probe)


def _by_value(name: str, value: Any) -> bool:
    """Files count by their content, so that a study may be moved, or mounted elsewhere."""
    return name not in PATH_KEYS or (isinstance(value, str) and not Path(value).is_absolute())


def _names(config: Config) -> list[str]:
    """The notes quote these, and the transcripts' names."""
    return [Path(path).name for path in (*config.corpus, *config.probe)]


def _contents(sources: Sources, config: Config) -> Iterator[Any]:
    for speech in (sources.speech, sources.probe):
        yield speech and [speech.fingerprint, speech.notes]
    yield [design.model_dump(mode="json") for design in sources.designs]
    yield sources.plugin and [sources.plugin.name, sources.plugin.module, sources.plugin.source]
    yield sorted(sources.animacy.items())
    for name in (config.meanings.world, config.meanings.seed_lexicon):
        yield hashlib.sha256(read_bytes(name)).hexdigest() if Path(name).is_absolute() else name


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
