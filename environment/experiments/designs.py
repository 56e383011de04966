"""Design files, built in and users' own."""

from collections.abc import Sequence
from pathlib import Path

from ...corpora.access.files import read_toml
from ...errors import ChildsimError, suggestion, within
from ...parameter import DATA
from ...validation import validate
from .schema import BLANK, Design
from .spelling import as_meant

FOLDER = DATA / "designs"
ALL = "all"
STORY = ("gertner-fisher-2012", "gertner-2006", "familiar-nouns")  # what `run` sits by default


def builtin_designs() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def load_design(name_or_path: str | Path) -> Design:
    name = str(name_or_path)
    path = FOLDER / f"{name.lower()}.toml" if name.lower() in builtin_designs() else Path(name)
    if not path.is_file():
        raise ChildsimError(
            f"'{name}' is neither a design file nor a built-in design."
            + (suggestion(name, builtin_designs()) or " `childsim designs` lists them.")
        )
    written = read_toml(path)
    with within(str(path)):
        return _checked_blanks(validate(Design, {"name": path.stem, **as_meant(written)}))


def _checked_blanks(design: Design) -> Design:
    blank = BLANK.search(design.model_dump_json(include={"scenes", "conditions", "taught"}))
    if blank and not design.items:
        raise ChildsimError(f"{blank[0]} is a blank, and there are no 'items' to fill it.")
    if design.items and not blank:
        raise ChildsimError("There are 'items', and no blank such as {noun} for them to fill.")
    return design


def chosen_designs(names: Sequence[str | Path]) -> list[str | Path]:
    """Those that are named one by one."""
    return [name for name in names if str(name).strip().lower() != ALL]


def load_designs(names: Sequence[str | Path]) -> list[Design]:
    designs: dict[str, Design] = {}
    for design in map(load_design, chosen_designs(names)):
        if designs.setdefault(design.name, design) != design:
            raise ChildsimError(f"Two different designs are named '{design.name}'. Rename one.")
    return list(designs.values())


def is_built_in(design: Design) -> bool:
    """Unchanged, too: published findings belong to no edited copy."""
    return design.name in builtin_designs() and design == load_design(design.name)


def designs_for(language: str, word_order: str) -> list[Design]:
    """Every built-in design that a child of this language could sit."""
    return [
        design
        for design in load_designs(builtin_designs())
        if (design.language, design.word_order) == (language, word_order)
    ]
