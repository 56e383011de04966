"""What is measured of each child each month, and the tidy tables that hold it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...agents.child import Child
from ...agents.learner import Learner
from ...environment.annotation.inventory import KINDS, NOUN_KIND, VERB_KIND
from ...environment.annotation.truth import animacy_accuracy, meanings_right, meanings_scored
from ...environment.world.hierarchy import NO_CONCEPT
from ..results import Results
from ..setting import Setting
from ..tables import text
from .lab import Sitting, design_words, trials


class Record:
    def __init__(self, number: int, setting: Setting) -> None:
        self.number, self.setting = number, setting
        self.measures: dict[int, dict[str, float]] = {}
        self.cues: dict[int, dict[str, float]] = {}
        self.sittings: list[Sitting] = []
        self.month_learned = np.full(len(setting.materials.inventory), -1, np.int16)
        self.meanings: NDArray[np.int32] | None = None

    def measure(self, child: Child, month: int) -> None:
        learner, stimuli = child.learner, self.setting.stimuli
        known = learner.vocabulary()
        self.month_learned[known & (self.month_learned < 0)] = month
        self.measures[month] = {
            "utterances_heard": child.utterances_heard,
            **self._knowledge(learner, known),
        }
        self.cues[month] = learner.cue_weights()
        if month in self.setting.test_months and stimuli.conditions:
            recognised = learner.recognises(stimuli.sentences)
            self.sittings.append(Sitting(child.number, month, child.sit(stimuli), recognised))

    def concluded(self, child: Child) -> "Record":
        """With what the child now takes its words to mean."""
        self.meanings = child.learner.meanings()
        return self

    def _knowledge(self, learner: Learner, known: NDArray[np.bool_]) -> dict[str, float]:
        setting = self.setting
        by_kind = np.bincount(setting.materials.inventory.kinds[known], minlength=len(KINDS))
        measures = {
            "words_known": by_kind.sum(),
            "nouns_known": by_kind[NOUN_KIND],
            "verbs_known": by_kind[VERB_KIND],
        }
        meanings = learner.meanings(verbs=False)
        if meanings is not None and setting.truth and len(setting.truth.nouns):
            measures["meanings_right"] = meanings_right(setting.truth, meanings)
            measures["meanings_scored"] = meanings_scored(setting.truth, known)
            measures["animacy_accuracy"] = animacy_accuracy(setting.truth, meanings, known)
        if setting.probe:
            measures["agent_f1"] = setting.probe.agent_f1(learner)
        return measures


def tabulate(records: Sequence[Record], setting: Setting) -> Results:
    sittings = [sitting for record in records for sitting in record.sittings]
    tables = {
        "trajectory": _long({r.number: r.measures for r in records}, "measure", "value"),
        "trials": trials(sittings, setting),
        "words": _words(records, setting),
        "cues": _long({r.number: r.cues for r in records}, "cue", "weight"),
        "input": setting.stream.table(),
        "design_words": design_words(sittings, setting.stimuli),
    }
    return Results(
        "session" if setting.config.ages else "run",
        {},
        notes=tuple(setting.notes()),
        config=setting.config.model_dump(mode="json"),
        speech=setting.speech,
    ).with_tables(**tables)


def _long(values: dict[int, dict[int, dict[str, float]]], name: str, value: str) -> pd.DataFrame:
    rows = [
        (child, month, key, number)
        for child, months in values.items()
        for month, row in months.items()
        for key, number in row.items()
        if not np.isnan(number)
    ]
    table = pd.DataFrame(rows, columns=["child", "month", name, value])
    return table.astype({"child": int, "month": int, name: str, value: float})


def _words(records: Sequence[Record], setting: Setting) -> pd.DataFrame:
    """Each word that a child came to know, with its best hypothesis at the end."""
    inventory, hierarchy = setting.materials.inventory, setting.materials.world.hierarchy
    learned = np.array([record.month_learned for record in records])
    none = np.full(len(inventory), NO_CONCEPT, np.int32)
    meanings = np.array([none if r.meanings is None else r.meanings for r in records])
    rows, lexemes = np.nonzero(learned >= 0)
    concepts = meanings[rows, lexemes]
    paths = [hierarchy.path(concept) for concept in range(len(hierarchy))]
    return pd.DataFrame(
        {
            "word": text(inventory.lemmas, lexemes),
            "class": text(KINDS, inventory.kinds[lexemes]),
            "meaning": text([*hierarchy.names, ""], concepts),
            "path": text([*paths, ""], concepts),
            "child": np.array([record.number for record in records])[rows],
            "month_learned": learned[rows, lexemes].astype(int),
        }
    )
