"""A child to talk to: one child, raised and questioned in text and DataFrames."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import pandas as pd

from ...agents.memory import KINDS
from ...agents.mind.child_learner import ChildLearner
from ...environment.experiments import Design, load_design
from ...errors import ChildsimError
from ...sim.configuration.config import Config, configure
from ...sim.upbringing import Upbringing
from ...validation import validate
from .command import USUAL_AGE, one_sentence
from .explanation import Explanation
from .sentence import explain_sentence
from .word import explain_word


def raise_child(
    age: float = USUAL_AGE,
    *,
    child: int | None = None,
    config: Config | str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    **options: Any,
) -> "RaisedChild":
    """`child` is a number, as in the tables of `run`: by default the cohort's typical one.

    Options are `corpus`, `learner`, `seed` and the others of `run`.
    """
    return RaisedChild(Upbringing(configure(config, settings, **options), child)).grow_to(age)


class RaisedChild:
    """`grow_to`, `hear` and `cut` change the child, and return it. Nothing else changes it."""

    def __init__(self, raised: Upbringing) -> None:
        self._raised = raised

    @property
    def age(self) -> int:
        return self._raised.month

    @property
    def number(self) -> int:
        return self._raised.number

    @property
    def notes(self) -> tuple[str, ...]:
        """What `run` would say of the input."""
        return tuple(self._raised.setup.notes())

    def grow_to(self, age: float) -> Self:
        """Go on hearing the input, until this age in months."""
        self._raised.grow_to(age)
        return self

    def hear(self, text: str | Iterable[str], times: int = 1) -> Self:
        """Learn from these sentences as from any speech. Their words may be new."""
        self._raised.child.hear(text, times)
        return self

    def cut(self, *cues: str) -> Self:
        """From now on it neither uses nor learns these cues, named as in `roles.cues_off`."""
        learner = self._raised.child.learner
        if not isinstance(learner, ChildLearner):
            raise ChildsimError("Only the learner 'child' has cues that can be cut.")
        learner.without_cues(cues)
        return self

    def copy(self) -> "RaisedChild":
        """A second child with the same past, who would also hear the same speech in future."""
        return RaisedChild(self._raised.copy())

    def word(self, word: str) -> Explanation:
        """What it has of a word: the tables `words`, `hypotheses` and `fillers`."""
        if len(one_sentence(word)) > 1:
            raise ChildsimError("`word` takes one word. For a sentence, use `read`.")
        return explain_word(word, self._raised)

    def read(self, sentence: str) -> Explanation:
        """How it reads a sentence: the tables `words`, `cues`, `roles` and `looking`."""
        one_sentence(sentence)
        return explain_sentence(sentence, self._raised)

    def sit(self, design: str | Path | Mapping[str, Any]) -> pd.DataFrame:
        """Its trials in a built-in design, a design file, or a dict with such a file's keys."""
        own = (
            validate(Design, {"name": "own", **design})
            if isinstance(design, Mapping)
            else load_design(design)
        )
        trials = self._raised.sit(own)
        for place, (column, said) in enumerate(_in_words(own).items(), 4):
            trials.insert(place, column, trials["condition"].map(said))
        return trials

    def vocabulary(self) -> pd.DataFrame:
        """The words that it is more likely to know than not, and the class of each."""
        learner = self._raised.child.learner
        known, kinds = learner.vocabulary()
        words = pd.DataFrame({"word": learner.words, "class": [KINDS[kind] for kind in kinds]})
        return words[known].reset_index(drop=True)

    def cues(self) -> pd.DataFrame:
        """Its main cues' weights. Above 0 speaks for an agent."""
        weights = self._raised.child.learner.cue_weights()
        return pd.DataFrame(weights.items(), columns=["cue", "weight"])

    def __copy__(self) -> "RaisedChild":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> "RaisedChild":
        return self.copy()

    def __repr__(self) -> str:
        return (
            f"Child {self.number}, {self.age} months old, knows {len(self.vocabulary()):,} words "
            f"after {self._raised.child.utterances_heard:,} utterances. It is raised on "
            f"{self._raised.setup.inputs.source}."
        )


def _in_words(design: Design) -> dict[str, dict[str, str]]:
    """For each added column, each condition's entry."""
    rows = {c.name: (c.described(), *design.choices(c), c.adult) for c in design.conditions}
    columns = ["sentence", "target", "other", "adult"]
    return {name: {c: row[n] for c, row in rows.items()} for n, name in enumerate(columns)}
