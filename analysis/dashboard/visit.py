"""The state of one open page: the run that it shows, and the changes that are not applied yet."""

from dataclasses import dataclass

import solara

from ...errors import ChildsimError
from ...sim.configuration.config import Config
from ...sim.storage.results import Results
from .cohort import Cohort
from .controls import Control, changed, changes, controls


@dataclass(frozen=True, eq=False)
class Run:
    """Of the run before it, only the tables and the settings are kept."""

    cohort: Cohort
    controls: dict[str, Control]
    previous: Results | None = None
    previous_config: Config | None = None


class Visit:
    def __init__(self) -> None:
        first = Cohort.first
        self.run = solara.reactive(Run(first, controls(first.setup, first.config)))
        self.typed: solara.Reactive[dict[str, str]] = solara.reactive({})
        self.doing, self.problem = solara.reactive(""), solara.reactive("")

    def pending(self) -> dict[str, str]:
        return changes(self.run.value.controls, self.typed.value)

    def type(self, key: str, value: str) -> None:
        self.typed.value = self.typed.value | {key: value}

    def discard(self) -> None:
        self.typed.value, self.problem.value = {}, ""

    def apply(self) -> None:
        """A value that is refused leaves the page on the run that it had."""
        old, applied = self.run.value.cohort, self.pending()
        if not applied or self.doing.value:
            return
        self.doing.value, self.problem.value = "Raising the children…", ""
        try:
            new = old.changed(changed(old.setup, applied), self._progress)
            offered = controls(new.setup, Cohort.first.config)
            self.run.value = Run(new, offered, old.results, old.config)
            self.typed.value = {
                key: value for key, value in self.pending().items() if applied.get(key) != value
            }
        except ChildsimError as error:
            self.problem.value = old.privacy.text(str(error), " ".join(applied.values()))
        finally:
            self.doing.value = ""

    def _progress(self, done: int, children: int) -> None:
        self.doing.value = f"Raising the children: {done} of {children}…"
