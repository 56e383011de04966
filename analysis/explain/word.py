"""What one child takes one word to mean."""

from collections import defaultdict

import pandas as pd

from ...agents.child_learner import ChildLearner
from ...agents.learner import Learner
from ...environment.annotation.inventory import KINDS, NOVEL
from ...errors import ChildsimError, suggestion
from ...sim.inputs import Inputs

MOST_NAMED = 3
COLUMNS = ["word", "class", "sense", "meaning", "path", "probability"]


class Word:
    """A typed word is each lexeme that it spells, or else the one that it is a form of."""

    def __init__(self, word: str, inputs: Inputs) -> None:
        self.inventory = inventory = inputs.inventory
        self.hierarchy, self.seeds = inputs.world.hierarchy, inputs.seeds.nouns
        spelled = {inventory.lexemes.get((word, kind), NOVEL) for kind in KINDS}
        usual = int(inventory.lexeme_of_form[inventory.forms.get(word, NOVEL)])
        self.lexemes = sorted({*spelled, usual} - {NOVEL}, key=lambda x: -inventory.frequencies[x])
        if not self.lexemes:
            raise ChildsimError(
                f"The input never holds '{word}', so no child has a meaning for it. Put it in a "
                f"sentence to see what a child guesses.{suggestion(word, inventory.forms)}"
            )

    def words(self, learner: Learner) -> pd.DataFrame:
        known = learner.vocabulary()
        rows = [(*self._named(lexeme), bool(known[lexeme])) for lexeme in self.lexemes]
        return pd.DataFrame(rows, columns=["word", "class", "known"])

    def hypotheses(self, learner: Learner) -> pd.DataFrame:
        names, path = self.hierarchy.names, self.hierarchy.path
        rows = [
            (*self._named(lexeme), sense, names[concept], path(concept), probability)
            for lexeme in self.lexemes
            for (sense, concept), probability in _hypotheses(learner, lexeme)
        ]
        return pd.DataFrame(rows, columns=COLUMNS)

    def account(self, learner: Learner) -> str:
        """In plain words, to follow the child's name."""
        known = learner.vocabulary()
        return " It ".join(self._told(learner, x, bool(known[x])) for x in self.lexemes)

    def _told(self, learner: Learner, lexeme: int, known: bool) -> str:
        lemma, kind = self._named(lexeme)
        word = f"the {'word' if kind == 'other' else kind} “{lemma}”"
        if not known:
            return f"does not know {word} yet."
        if not isinstance(learner, ChildLearner):
            return f"knows {word}; this learner learns no meanings."
        found = [(c, p) for (sense, c), p in _hypotheses(learner, lexeme) if sense == 1]
        if not found:
            why = "; only nouns and verbs get one" if kind == "other" else " yet"
            return f"knows {word}, and has no meaning for it{why}."
        best = [self.hierarchy.names[c] for c, p in found if p > found[0][1] * (1 - 1e-6)]
        named = " or ".join(best[:MOST_NAMED])
        named += f" or {len(best) - MOST_NAMED} more" * (len(best) > MOST_NAMED)
        if kind == "noun" and lemma in self.seeds:
            return f"knows {word} to mean {named}: that was given in its seed lexicon, not learned."
        each = " each" * (len(best) > 1)
        return f"takes {word} to mean {named} (probability {found[0][1]:.2f}{each})."

    def _named(self, lexeme: int) -> tuple[str, str]:
        return self.inventory.lemmas[lexeme], KINDS[self.inventory.kinds[lexeme]]


def _hypotheses(learner: Learner, lexeme: int) -> list[tuple[tuple[int, int], float]]:
    """By sense, best first. A new subconcept counts toward the concept that it narrows."""
    if not isinstance(learner, ChildLearner) or not learner.known[lexeme]:
        return []
    found: dict[tuple[int, int], float] = defaultdict(float)
    for hypothesis in learner.words.beliefs.hypotheses(lexeme):
        found[hypothesis.sense, hypothesis.concept] += hypothesis.probability
    return sorted(found.items(), key=lambda item: (item[0][0], -item[1]))
