"""What is measured of each child each month."""

from collections.abc import Sequence

import numpy as np

from ...agents.child import Child
from ...agents.learner import Learner, Meanings, Vocabulary
from ...agents.meanings import spelled
from ...agents.memory import KINDS, NOUN, VERB
from ...environment.world import NO_CONCEPT
from ..preparation.setup import Setup
from ..storage.results import Results
from .lab import Sitting
from .probe import class_f1
from .tidy import Monthly, Words, long_table, word_table


class Record:
    def __init__(self, number: int, setup: Setup) -> None:
        self.number, self.setup = number, setup
        self.measures, self.cues = Monthly(), Monthly()
        self.sittings: list[Sitting] = []
        self.words: Words | None = None
        self._learned = np.full(len(setup.untaught.words), -1, np.int16)

    def measure(self, child: Child, month: int) -> None:
        learner, lab = child.learner, self.setup.lab
        vocabulary = learner.vocabulary()
        # A word counts as learned from the month since which it has been known.
        learned = np.append(
            self._learned, np.full(len(learner.words) - len(self._learned), -1, np.int16)
        )
        learned[learned < 0], learned[~vocabulary.known] = month, -1
        self._learned = learned
        scores = self._knowledge(learner, vocabulary) if month in self.setup.scored_months else {}
        self.measures.add(month, {"utterances_heard": child.utterances_heard, **scores})
        self.cues.add(month, learner.cue_weights())
        if month in self.setup.test_months and lab.stimuli.trials:
            evidence, words = learner.sit(lab.prepared), learner.taken_for(lab.prepared)
            self.sittings.append(lab.sitting(child.number, month, evidence, words))

    def concluded(self, child: Child) -> "Record":
        """With each word that the child knows, and what it now takes the word to mean."""
        learner, hierarchy = child.learner, self.setup.inputs.world.hierarchy
        known = np.flatnonzero(self._learned >= 0)
        none = Meanings(
            np.full(len(learner.words), NO_CONCEPT), np.full(len(learner.words), np.nan)
        )
        meanings = learner.meanings() or none
        refined = {
            word: " or ".join(
                spelled(h, hierarchy)[0] for h in {h.sense: h for h in found[::-1]}.values()
            )
            for word, found in learner.refinements().items()
        }
        self.words = Words(
            learner.words,
            known,
            learner.vocabulary().kinds[known],
            meanings.concepts[known],
            self._learned[known],
            meanings.probabilities[known],
            refined,
        )
        return self

    def _knowledge(self, learner: Learner, vocabulary: Vocabulary) -> dict[str, float]:
        setup = self.setup
        by_kind = np.bincount(vocabulary.kinds[vocabulary.known], minlength=len(KINDS))
        measures = {
            "words_known": by_kind.sum(),
            "nouns_known": by_kind[NOUN],
            "verbs_known": by_kind[VERB],
        }
        if setup.class_probe:
            sentences, encoded = setup.class_probe
            measures |= class_f1(sentences, learner.answer(encoded).kinds)
        if setup.truth and (meanings := learner.meanings()):
            nouns, verbs = (vocabulary.known & (vocabulary.kinds == kind) for kind in (NOUN, VERB))
            measures |= setup.truth.scores(meanings.concepts, nouns, verbs)
        if setup.agent_probe:
            probe, encoded = setup.agent_probe
            measures["agent_f1"] = probe.f1(learner.answer(encoded).agents)
        return measures


def tabulate(records: Sequence[Record], setup: Setup) -> Results:
    sittings = [sitting for record in records for sitting in record.sittings]
    tables = {
        "trajectory": long_table({r.number: r.measures for r in records}, "measure", "value"),
        "trials": setup.lab.trials(sittings),
        "words": word_table(
            {r.number: r.words for r in records if r.words}, setup.inputs.world.hierarchy
        ),
        "cues": long_table({r.number: r.cues for r in records}, "cue", "weight"),
        "input": setup.stream.table(),
        "design_words": setup.lab.design_words(sittings),
    }
    return Results(
        "session" if setup.config.ages else "run",
        {},
        notes=tuple(setup.notes()),
        config=setup.config.model_dump(mode="json"),
        speech=setup.speech,
    ).with_tables(**tables)
