"""A cohort's whole childhood, raised once, so that the page can go to any month of it."""

from itertools import chain
from threading import Lock
from typing import ClassVar

from ...agents.trial import Gaze
from ...corpora.annotation.word_classes import ENGLISH
from ...corpora.text.sentences import main_sentence
from ...errors import ChildsimError
from ...sim.cohort import Progress, records
from ...sim.configuration.config import Config
from ...sim.measures.record import tabulate
from ...sim.preparation.inputs import Inputs, inputs_key
from ...sim.preparation.setup import Setup
from ...sim.upbringing import Upbringing, typical_child
from ..cohorts.command import describe
from ..display.privacy import Privacy
from ..explain.command import explain_now
from ..explain.explanation import Explanation

USUAL_CHILDREN, MOST_CHILDREN = 8, 200
FIRST_SENTENCE = "The boy and the girl are gorping"
WATCHED = 12  # the children whose gaze is drawn
KEPT_EVERY = 5  # months between the copies from which a child is raised to any other month


class Cohort:
    """`among` is the size of the cohort in which `explain` would seek its typical child."""

    first: ClassVar["Cohort"]  # the one that every page opens on

    def __init__(
        self,
        config: Config,
        inputs: Inputs | None = None,
        *,
        among: int | None = None,
        progress: Progress | None = None,
        show_words: bool = False,
    ) -> None:
        if config.children > MOST_CHILDREN:
            raise ChildsimError(
                f"The dashboard holds up to {MOST_CHILDREN} children. `childsim run` takes more."
            )
        self.config, self.among = config.changed({"ages": ()}), among or config.children
        self.setup = setup = Setup(self.config, inputs)
        setup.lab.followed = WATCHED
        raised = records(setup, progress=progress)
        self.privacy = Privacy(describe(tabulate(raised, setup), setup), show_words)
        self.results = self.privacy.shown()
        self._sittings = [s for record in raised for s in record.sittings]
        self.typical = typical_child(self.config.changed({"children": self.among}))
        self._turn, self._kept = Lock(), self._copies(self.typical)
        self._latest = self._kept[0].copy()

    def first_sentence(self) -> str:
        """Something to say to a child, in its own language."""
        inputs = self.setup.inputs
        if inputs.language == ENGLISH and self.config.caregiver.word_order == "SVO":
            return FIRST_SENTENCE
        filled = (own for design in inputs.designs for own in design.by_item().values())
        sentences = (main_sentence(design.conditions[0].sentence) for design in filled)
        return next(chain(sentences, filter(self.privacy.allows, inputs.heard.forms)), "")

    def changed(self, config: Config, progress: Progress | None = None) -> "Cohort":
        same = inputs_key(config) == inputs_key(self.config)
        return Cohort(
            config,
            self.setup.inputs if same else None,
            among=self.among if config.children == self.config.children else None,
            progress=progress,
            show_words=self.privacy.show_words,
        )

    def gazes(self, trial: int, month: int) -> dict[int, Gaze]:
        """Of each watched child who sits this trial."""
        lab = self.setup.lab
        return {
            sitting.child: lab.gaze(sitting.child, month, sitting.evidence)
            for sitting in self._sittings
            if sitting.month == month
            and sitting.evidence is not None
            and lab.assignment(sitting.child)[0][trial]
        }

    def explain(self, text: str, child: int, month: int) -> Explanation:
        with self._turn:
            if child != self._latest.number:
                self._kept = self._copies(child)
            nearest = [kept for kept in self._kept if kept.month <= month][-1]
            if child != self._latest.number or not nearest.month <= self._latest.month <= month:
                self._latest = nearest.copy()
            self._latest.grow_to(month)
            return explain_now(text, self._latest)

    def _copies(self, child: int) -> list[Upbringing]:
        raised, copies = Upbringing(self.config, child, self.setup.inputs), []
        for month in self.setup.months[::KEPT_EVERY]:
            raised.grow_to(month)
            copies.append(raised.copy())
        return copies
