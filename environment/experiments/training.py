"""What a training file may hold: sentences that a child hears, and cues that it loses."""

from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from ...corpora.access.files import read_text, read_toml
from ...corpora.text.dialogue import adult_sentences
from ...corpora.text.sentences import check_spaced, words_of
from ...errors import ChildsimError, within
from ...parameter import ParameterGroup, parameter
from ...validation import validate
from ..selection import OLDEST, Month, Names
from .schema import Texts

MOST_HEARINGS, MOST_PHASES = 1_000_000, 50


class Phase(ParameterGroup):
    """It takes place after the ordinary speech of each of its months, and before any test."""

    age: Month
    sentences: Texts = ()
    times: int = parameter(1, "Hearings of each sentence, in all", low=1, high=MOST_HEARINGS)
    months: int = parameter(1, "Over which the hearings are spread", low=1, high=OLDEST)
    cues_off: Names = ()

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.sentences and not self.cues_off:
            raise ValueError("Training needs `sentences`, a `file` of them, or `cues_off`")
        if not self.sentences and (self.times, self.months) != (1, 1):
            raise ValueError("`times` and `months` are for sentences. A cue is lost for good")
        if self.times < self.months:
            raise ValueError(
                f"`times` counts all the hearings of a sentence, so {self.times} cannot be spread "
                f"over {self.months} months"
            )
        if self.count * self.times > MOST_HEARINGS:
            raise ValueError(f"Sentences × times is over the limit of {MOST_HEARINGS:,}")
        return self

    @property
    def count(self) -> int:
        return len(self.sentences)

    @cached_property
    def spoken(self) -> list[list[str]]:
        return list(map(words_of, self.sentences))

    @property
    def last_month(self) -> int:
        return self.age + self.months - 1

    def times_in(self, month: int) -> int:
        """As even a share as whole hearings allow."""
        if not self.sentences or not self.age <= month <= self.last_month:
            return 0
        return len(range(month - self.age, self.times, self.months))

    def __str__(self) -> str:
        span = f"from {self.age} to {self.last_month}" if self.months > 1 else f"at {self.age}"
        heard = f"heard {self.count:,} sentence{'s' * (self.count > 1)} × {self.times:,}"
        events = [heard] * bool(self.sentences)
        events += [f"lost {', '.join(self.cues_off)}"] * bool(self.cues_off)
        return f"{' and '.join(events)} {span} months"


class Training(ParameterGroup):
    phases: tuple[Phase, ...] = Field(min_length=1, max_length=MOST_PHASES)

    @property
    def first_month(self) -> int:
        return min(phase.age for phase in self.phases)

    @property
    def last_month(self) -> int:
        return max(phase.last_month for phase in self.phases)

    def __str__(self) -> str:
        return ", then ".join(map(str, sorted(self.phases, key=lambda phase: phase.age)))


def load_training(name: str) -> Training | None:
    """One phase stands at the top of the file, and several under [[phases]]."""
    if not name:
        return None
    values = read_toml(path := Path(name))
    listed = [value for key, value in values.items() if key.strip().lower() == "phases"]
    with within(name):
        if listed and (len(values) > 1 or not isinstance(listed[0], list)):
            raise ChildsimError("With several phases, every key goes under its own [[phases]].")
        phases = [_phase(phase, path.parent) for phase in (listed[0] if listed else [values])]
        return validate(Training, {"phases": phases})


def _phase(values: Any, folder: Path) -> Phase:
    if not isinstance(values, dict):
        raise ChildsimError("Write each phase as a table: [[phases]], then age = 21.")
    keys = {key.strip().lower(): key for key in values}
    if "file" in keys:
        if "sentences" in keys:
            raise ChildsimError("Give `sentences` or a `file` of them, not both.")
        file = folder / str(values.pop(keys["file"]))
        values["sentences"] = _sentences(read_text(file), file.name)
    elif isinstance(typed := values.get(keys.get("sentences")), str | list):
        lines = [typed] if isinstance(typed, str) else typed
        if all(isinstance(line, str) for line in lines):
            values[keys["sentences"]] = _sentences("\n".join(lines), "sentences")
    return validate(Phase, values)


def _sentences(text: str, place: str) -> list[str]:
    """As a corpus is read: without labels, and without the child's own lines."""
    sentences = [sentence for _, sentence in adult_sentences(text, place)]
    check_spaced(map(words_of, sentences), place)
    return sentences
