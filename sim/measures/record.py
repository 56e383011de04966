"""What is measured of each child each month, and the tidy tables that hold it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...agents.child import Child
from ...agents.learner import Learner, Meanings, Vocabulary
from ...agents.meanings import spelled
from ...agents.memory import KINDS, NOUN, VERB
from ...environment.world import NO_CONCEPT
from ..results import Results
from ..setting import Setting
from ..tables import text
from .lab import Sitting
from .probe import class_f1


class Record:
    def __init__(self, number: int, setting: Setting) -> None:
        self.number, self.setting = number, setting
        self.measures: dict[int, dict[str, float]] = {}
        self.cues: dict[int, dict[str, float]] = {}
        self.sittings: list[Sitting] = []
        self.words = pd.DataFrame()
        self._learned = np.full(len(setting.untaught.words), -1, np.int16)

    def measure(self, child: Child, month: int) -> None:
        learner, lab = child.learner, self.setting.lab
        vocabulary = learner.vocabulary()
        # A word counts as learned from the month since which it has been known.
        learned = np.append(
            self._learned, np.full(len(learner.words) - len(self._learned), -1, np.int16)
        )
        self._learned = np.where(vocabulary.known, np.where(learned < 0, month, learned), -1)
        self.measures[month] = {
            "utterances_heard": child.utterances_heard,
            **(self._knowledge(learner, vocabulary) if month in self.setting.scored_months else {}),
        }
        self.cues[month] = learner.cue_weights()
        if month in self.setting.test_months and lab.stimuli.trials:
            evidence, words = learner.sit(lab.prepared), learner.taken_for(lab.prepared)
            self.sittings.append(lab.sitting(child.number, month, evidence, words))

    def concluded(self, child: Child) -> "Record":
        """With each word that the child knows, and what it now takes the word to mean."""
        learner, hierarchy = child.learner, self.setting.inputs.world.hierarchy
        known = np.flatnonzero(self._learned >= 0)
        none = Meanings(
            np.full(len(learner.words), NO_CONCEPT), np.full(len(learner.words), np.nan)
        )
        meanings = learner.meanings() or none
        concepts, probabilities = meanings.concepts[known], meanings.probabilities[known]
        self.words = pd.DataFrame(
            {
                "word": text(learner.words, known),
                "class": text(KINDS, learner.vocabulary().kinds[known]),
                "meaning": text([*hierarchy.names, ""], concepts),
                "path": text([*map(hierarchy.path, range(len(hierarchy))), ""], concepts),
                "child": self.number,
                "month_learned": self._learned[known].astype(int),
                "probability": probabilities.round(4),
            }
        )
        refined = {
            word: " or ".join(
                spelled(h, hierarchy)[0] for h in {h.sense: h for h in found[::-1]}.values()
            )
            for word, found in learner.refinements().items()
        }
        self.words["refined"] = pd.Series(
            [refined.get(word, "") for word in known.tolist()], dtype=str
        )
        return self

    def _knowledge(self, learner: Learner, vocabulary: Vocabulary) -> dict[str, float]:
        setting = self.setting
        by_kind = np.bincount(vocabulary.kinds[vocabulary.known], minlength=len(KINDS))
        measures = {
            "words_known": by_kind.sum(),
            "nouns_known": by_kind[NOUN],
            "verbs_known": by_kind[VERB],
        }
        if setting.class_probe:
            sentences, encoded = setting.class_probe
            measures |= class_f1(sentences, learner.answer(encoded).kinds)
        if setting.truth and (meanings := learner.meanings()):
            nouns, verbs = (vocabulary.known & (vocabulary.kinds == kind) for kind in (NOUN, VERB))
            measures |= setting.truth.scores(meanings.concepts, nouns, verbs)
        if setting.agent_probe:
            probe, encoded = setting.agent_probe
            measures["agent_f1"] = probe.f1(learner.answer(encoded).agents)
        return measures


def tabulate(records: Sequence[Record], setting: Setting) -> Results:
    sittings = [sitting for record in records for sitting in record.sittings]
    tables = {
        "trajectory": _long({r.number: r.measures for r in records}, "measure", "value"),
        "trials": setting.lab.trials(sittings),
        "words": pd.concat([record.words for record in records], ignore_index=True),
        "cues": _long({r.number: r.cues for r in records}, "cue", "weight"),
        "input": setting.stream.table(),
        "design_words": setting.lab.design_words(sittings),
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
        (child, month, row) for child, months in values.items() for month, row in months.items()
    ]
    sizes = [len(row) for *_, row in rows]
    table = pd.DataFrame(
        {
            "child": np.repeat([child for child, *_ in rows], sizes).astype(int),
            "month": np.repeat([month for _, month, _ in rows], sizes).astype(int),
            name: pd.Series([key for *_, row in rows for key in row], dtype=str),
            value: np.array([number for *_, row in rows for number in row.values()], float),
        }
    )
    return table.dropna(ignore_index=True)
