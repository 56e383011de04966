"""Everything that decides a run, from a TOML file, from `--set`, or from Python."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from ...agents.lexicon import LexiconParameters, MaturationParameters
from ...agents.meanings import MeaningParameters
from ...agents.roles import RecoveryParameters, RoleParameters
from ...agents.trial import LookingParameters
from ...corpora.access.fetching import downloads
from ...corpora.access.files import read_toml
from ...environment.caregiver.speaking import CaregiverParameters
from ...environment.experiments import LabParameters
from ...environment.selection import Month, SelectParameters, Span, items
from ...environment.stems import StemParameters
from ...environment.stream import InputParameters
from ...errors import ChildsimError
from ...parameter import ParameterGroup, parameter
from ...validation import validate
from .retired import check_not_retired

FIRST_MONTH, LAST_MONTH = 8, 36
BUILT_IN_LEARNERS = ("child", "connor2009")
PATH_KEYS = (
    "corpus",
    "probe",
    "designs",
    "learner",
    "training",
    "input.family_doses",
    "meanings.world",
    "meanings.seed_lexicon",
    "roles.animacy_table",
)


def _paths(value: Any) -> Any:
    listed = value if isinstance(value, list | tuple) else [value]
    return [str(item) if isinstance(item, Path) else item for item in listed]


def _learner(name: str) -> str:
    return name.lower() if name.lower() in BUILT_IN_LEARNERS else name


def _file_or_none(name: Any) -> Any:
    return "" if str(name).strip().lower() == "none" else name


def _nearest_months(value: Any) -> Any:
    if isinstance(value, str) and re.search("[:;]", value):
        raise ValueError(f"Ages are a list of months, such as 21,25, not {value}")
    try:
        return sorted({int(float(age) + 0.5) for age in items(value)})
    except (OverflowError, TypeError, ValueError):
        raise ValueError(f"Ages are months, such as 21,25, not {value}") from None


Paths = Annotated[tuple[str, ...], BeforeValidator(_paths)]


class Config(ParameterGroup):
    seed: int = parameter(1, "Fixes every random draw", low=0, high=2**63 - 1)
    children: int = parameter(32, "Size of the cohort", low=1, high=100_000)
    months: Span = parameter(
        (), "First and last month: 8 to 36 if empty, or in a replay the corpus's own", unit="months"
    )
    ages: Annotated[tuple[Month, ...], BeforeValidator(_nearest_months)] = parameter(
        (), "When the children sit the designs: every month if empty", unit="months"
    )
    corpus: Paths = parameter((), "Files, folders or zips of speech: built-in speech if empty")
    probe: Paths = parameter((), "Sentences with gold roles, on which agent_f1 is scored")
    designs: Paths = parameter(
        (), "Names, files or all. If empty, `run` sits a few, and other commands all that fit"
    )
    learner: Annotated[str, AfterValidator(_learner)] = parameter(
        "child", "child, connor2009, module:Class, or file.py:Class"
    )
    training: Annotated[str, BeforeValidator(_file_or_none)] = parameter(
        "", "A file of sentences that the children hear at some age, or of cues that they lose"
    )
    select: SelectParameters = SelectParameters()
    input: InputParameters = InputParameters()
    caregiver: CaregiverParameters = CaregiverParameters()
    maturation: MaturationParameters = MaturationParameters()
    stems: StemParameters = StemParameters()
    lexicon: LexiconParameters = LexiconParameters()
    roles: RoleParameters = RoleParameters()
    recovery: RecoveryParameters = RecoveryParameters()
    meanings: MeaningParameters = MeaningParameters()
    looking: LookingParameters = LookingParameters()
    lab: LabParameters = LabParameters()

    @model_validator(mode="before")
    @classmethod
    def _names_nothing_retired(cls, values: Any) -> Any:
        check_not_retired(flatten(values) if isinstance(values, Mapping) else ())
        return values

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.corpus and self.caregiver != CaregiverParameters():
            raise ValueError("caregiver.* shapes the built-in speech, and cannot change a corpus")
        if not self.corpus and self.select != SelectParameters():
            raise ValueError("select.* chooses within a corpus, and none was given")
        if self.input.family_doses and (not self.corpus or self.input.mode == "replay"):
            raise ValueError("input.family_doses needs a corpus, sampled and not replayed")
        return self

    def settings(self) -> dict[str, Any]:
        """Every value by its dotted key."""
        return flatten(self.model_dump(mode="json"))

    def changed(self, settings: Mapping[str, Any]) -> "Config":
        return validate(Config, _nest(self.settings() | flatten(settings)))


def configure(
    config: Config | str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    **options: Any,
) -> Config:
    """A file's values, then `settings` by dotted key, then the options that were given."""
    if isinstance(config, str | Path):
        config = from_file(read_toml(config), Path(config))
    if options.pop("between", False):
        options["lab.assignment"] = "between"
    given = flatten(settings or {}) | {k: v for k, v in options.items() if v is not None}
    return (config or Config()).changed(anchor(given, Path()))


def from_file(values: Mapping[str, Any], file: Path) -> Config:
    """Paths in a file are relative to it. Parameters stand in their own tables, or in [set]."""
    flat = {key.removeprefix("set."): value for key, value in flatten(values).items()}
    return validate(Config, _nest(anchor(flat, file.parent)), file)


def parse_settings(assignments: Iterable[str]) -> dict[str, str]:
    settings = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise ChildsimError(f"--set takes KEY=VALUE, such as roles.feedback=3, not '{key}'.")
        settings[key.strip()] = value.strip().strip("\"'")
    return settings


def flatten(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        name = prefix + key.strip().lower()
        flat |= flatten(value, f"{name}.") if isinstance(value, Mapping) else {name: value}
    return flat


def anchor(settings: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Make the paths among these settings absolute, so that a saved run repeats from anywhere."""
    anchored = dict(settings)
    for key in set(PATH_KEYS) & set(settings):
        value = settings[key]
        listed = isinstance(value, list | tuple)
        try:
            paths = [_anchor(key, path, folder) for path in (value if listed else [value])]
        except (OSError, RuntimeError, ValueError) as error:
            raise ChildsimError(f"A path of '{key}' cannot be used: {str(error)[:100]}.") from None
        anchored[key] = paths if listed else paths[0]
    return anchored


def _anchor(key: str, value: Any, folder: Path) -> Any:
    """A name stays a name unless a file of the user's has it, or for a corpus a folder."""
    if not isinstance(value, str | Path) or not str(value).strip():
        return value
    file, colon, name = str(value).partition(".py:")
    path = folder / Path(file + ".py" * bool(colon)).expanduser()
    if key in ("corpus", "probe"):
        is_name = not path.exists() and re.split(r"[/\\]", file)[0] in downloads()
    else:
        is_name = not (colon or path.is_file()) and bool(re.fullmatch(r"[\w-]+|[\w.]+:\w+", file))
    return str(value) if is_name else str(path.resolve()) + f":{name}" * bool(colon)


def _nest(flat: Mapping[str, Any]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for key, value in flat.items():
        group, _, name = key.partition(".")
        if name and group in Config.model_fields and isinstance(nested.setdefault(group, {}), dict):
            nested[group][name] = value
        else:
            nested[key] = value
    return nested
