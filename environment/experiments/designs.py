"""Preferential-looking designs: the scenes, the sentences, and the files that hold them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ...corpora.files import read_toml
from ...errors import ChildsimError, suggestion
from ...parameter import DATA
from ...validation import validate

MOST_PARTICIPANTS, MOST_WORDS, MOST_DIALOGUE, MOST_CONDITIONS = 4, 30, 200, 500
FOLDER = DATA / "designs"


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+(?:['+-]\w+)*", text.lower().replace("’", "'"))


def phrases_of(text: str) -> list[list[list[str]]]:
    """The words of each sentence, in the stretches that its commas mark off."""
    sentences = re.split(r"[.!?;]+", re.sub(r"\b([A-Z][a-z]{1,2})\.(?= [A-Z])", r"\1", text))
    phrased = ([words_of(phrase) for phrase in re.split("[,:—]", s)] for s in sentences)
    return [list(filter(None, phrases)) for phrases in phrased if any(phrases)]


def sentences_of(text: str) -> list[list[str]]:
    return [[word for phrase in phrases for word in phrase] for phrases in phrases_of(text)]


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Part = Annotated[Literal["agent", "patient", "bystander", "shown"], BeforeValidator(_folded)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_listed)]
SceneName = Annotated[str, BeforeValidator(_folded)]


class Condition(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    name: str = Field(min_length=1)
    sentence: str
    target: SceneName
    other: SceneName
    dialogue: Texts = Field((), max_length=MOST_DIALOGUE)
    published: Texts = ()  # this condition's names in a table of findings

    @model_validator(mode="after")
    def _has_sentences_of_fair_length(self) -> Self:
        if not sentences_of(self.sentence):
            raise ValueError(f"condition '{self.name}' has no words in its sentence")
        for text in (self.sentence, *self.dialogue):
            if any(len(words) > MOST_WORDS for words in sentences_of(text)):
                raise ValueError(f"condition '{self.name}' has a sentence over {MOST_WORDS} words")
        return self


class Design(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    name: str = Field(min_length=1)
    description: str = ""
    study: str = ""  # its name in a table of findings
    language: str = "eng"
    word_order: Literal["SVO", "SOV", "VSO", "free"] = "SVO"
    taught: Texts = ()  # nouns taught first, beside the participants' own
    novel: Texts = ()  # words that no child knows, even if the input holds them
    scenes: dict[SceneName, dict[str, Part]]
    conditions: tuple[Condition, ...] = Field(min_length=1, max_length=MOST_CONDITIONS)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for name, cast in self.scenes.items():
            nouns = {" ".join(words_of(noun)) for noun in cast} - {""}
            if len(nouns) != len(cast) or not 1 <= len(cast) <= MOST_PARTICIPANTS:
                raise ValueError(
                    f"scene '{name}' needs 1 to {MOST_PARTICIPANTS} participants, none twice"
                )
        seen = set()
        for condition in self.conditions:
            if condition.name in seen:
                raise ValueError(f"two conditions are named '{condition.name}'")
            seen.add(condition.name)
            for scene in (condition.target, condition.other):
                if scene not in self.scenes:
                    raise ValueError(
                        f"condition '{condition.name}' shows '{scene}', which is not under "
                        f"[scenes].{suggestion(scene, self.scenes)}"
                    )
        return self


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
    return validate(Design, {"name": path.stem, **read_toml(path)}, path)


def load_designs(names: Sequence[str | Path]) -> list[Design]:
    designs: dict[str, Design] = {}
    for design in map(load_design, names):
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
