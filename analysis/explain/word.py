"""What one child has of one word."""

from itertools import groupby

import pandas as pd

from ...agents.meanings import Hypothesis, spelled
from ...agents.memory import KINDS
from ...agents.mind.child_learner import ChildLearner
from ...agents.mind.introspection import Word
from ...corpora.text.sentences import words_of
from ...environment.heard import pieces
from ...environment.world import Hierarchy
from ...errors import ChildsimError, suggestion
from ...sim.upbringing import Upbringing
from .explanation import Explanation, explanation

MOST_NAMED = 3
KNOWN = 0.5
HYPOTHESES = ["word", "class", "sense", "meaning", "path", "probability"]
FILLERS = ["word", "role", "category", "share"]


def explain_word(text: str, raised: Upbringing) -> Explanation:
    learner, typed = raised.child.learner, words_of(text)[0]
    if not isinstance(learner, ChildLearner):
        return _without_meanings(text, typed, raised)
    if (word := learner.word(pieces(typed)[0])) is None:
        raise _unheard(typed, raised)
    hierarchy, name = raised.setup.inputs.world.hierarchy, (word.word, word.kind)
    hypotheses = pd.DataFrame(
        [(*name, h.sense, *spelled(h, hierarchy), h.probability) for h in word.hypotheses],
        columns=HYPOTHESES,
    )
    fillers = [
        (word.word, role, category, share)
        for role, shares in word.fillers.items()
        for category, share in sorted(shares.items(), key=lambda item: -item[1])
        if share
    ]
    entry = {"word": word.word, "class": word.kind, "known": word.known, "hearings": word.hearings}
    entry |= {"noun": word.noun, "verb": word.verb, "transitive": word.transitive}
    return explanation(
        text,
        raised,
        f"{_standing(word)} {_meaning(word, hierarchy)}".strip(),
        words=pd.DataFrame([entry]),
        hypotheses=hypotheses,
        fillers=pd.DataFrame(fillers, columns=FILLERS),
    )


def _standing(word: Word) -> str:
    if not word.hearings:
        return f"does not know “{word.word}”: it has not heard it yet."
    named = _named(word.word, word.kind)
    said = f"knows {named}" if word.known >= KNOWN else f"does not know {named} yet"
    hearings = f"{word.hearings:,} hearing{'s' * (word.hearings != 1)}"
    return f"{said} (it recognises it with probability {word.known:.2f}, after {hearings})."


def _meaning(word: Word, hierarchy: Hierarchy) -> str:
    if not word.hypotheses:
        return "Only nouns and verbs get a meaning." * (word.kind == "other" and word.hearings > 0)
    if word.is_seed:
        given = hierarchy.names[word.hypotheses[0].concept]
        return f"Its meaning, {given}, is given in the seed lexicon, not learned."
    senses = [_best(list(own), hierarchy) for _, own in groupby(word.hypotheses, lambda h: h.sense)]
    return f"Its best guess at the meaning is {', and in a second sense '.join(senses)}."


def _best(hypotheses: list[Hypothesis], hierarchy: Hierarchy) -> str:
    most = max(hypothesis.probability for hypothesis in hypotheses)
    best = [hypothesis for hypothesis in hypotheses if hypothesis.probability > most * (1 - 1e-6)]
    if len(best) <= MOST_NAMED:
        named = " or ".join(spelled(hypothesis, hierarchy)[0] for hypothesis in best)
    else:
        above = hierarchy.common_ancestor([hypothesis.concept for hypothesis in best])
        named = f"one of {len(best)} kinds of {hierarchy.names[above]}"
    return f"{named} (probability {most * len(best):.2f}{' in all' * (len(best) > 1)})"


def _without_meanings(text: str, typed: str, raised: Upbringing) -> Explanation:
    """A learner that is given tags has a word for each class of a lemma."""
    learner, inventory = raised.child.learner, raised.setup.inputs.inventory
    usual = inventory.lemmas[inventory.encode_plain([[typed]]).lexemes[0]]
    known, kinds = learner.vocabulary()
    rows = [
        (word, KINDS[kinds[row]], float(known[row]))
        for row, word in enumerate(learner.words)
        if word and word in (typed, usual)
    ]
    if not rows:
        raise _unheard(typed, raised)
    said = [f"{'knows' if sure else 'does not know'} {_named(*word)}" for *word, sure in rows]
    account = f"{', and '.join(said)}. This learner learns no meanings."
    return explanation(
        text, raised, account, words=pd.DataFrame(rows, columns=["word", "class", "known"])
    )


def _named(word: str, kind: str) -> str:
    return f"the {'word' if kind == 'other' else kind} “{word}”"


def _unheard(word: str, raised: Upbringing) -> ChildsimError:
    return ChildsimError(
        f"The input never holds '{word}', so the child has no meaning for it. Put it in a "
        f"sentence to see what it guesses.{suggestion(word, raised.setup.inputs.heard.forms)}"
    )
