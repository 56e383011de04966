"""A child's state, put into words and tables. Each number comes from its own kernels."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...environment.experiments.stimuli import Stimuli
from ...environment.world.hierarchy import NO_CONCEPT
from ...kernels import compiled
from ..learner import Meanings, Parse, Vocabulary
from ..lexicon.contexts import EDGE, FIRST_WORD
from ..lexicon.frames import ENDING, WORD_BEFORE, frames_of, trust
from ..meanings.entries import judge_nouns, transitivity
from ..meanings.nouns import noun_hypotheses
from ..meanings.parameters import MeaningParameters
from ..meanings.senses import Hypothesis
from ..meanings.verbs import Verbs
from ..memory import KINDS, NEITHER, NONE, NOUN, OTHER, ROLES, VERB
from ..roles import cues
from ..roles.arguments import TRUST, find_nouns
from ..roles.babysrl import AS_AGENT, BabySRL
from ..trial.readings import Said, list_readings, new_said, perceive_words, read_as
from .givens import Givens
from .hearing import Mind, Tallies, read_roles

SHOWN_WORDS = 40  # cues.csv has the cues that name one of this many commonest forms
UNPLACED = "neither"
OFTEN = 0.25  # a word that is taken for a verb in this share of its hearings shows a verb's entry


class Word(NamedTuple):
    """What a child has of one word."""

    word: str
    kind: str
    known: float  # the probability that it recognises the word
    hearings: int
    noun: float  # the share of hearings in which it took the word for a noun
    verb: float
    is_seed: bool
    hypotheses: list[Hypothesis]
    transitive: float  # of a verb: the share of its uses that had a patient
    fillers: dict[str, dict[str, float]]  # of a verb: by role, each category's share of its nouns


def vocabulary(entries: NDArray[np.void]) -> Vocabulary:
    nouns, verbs = entries["as_noun"], entries["as_verb"]
    content = np.maximum(nouns, verbs) > entries["hearings"] - nouns - verbs
    kinds = np.where(content, np.where(nouns >= verbs, NOUN, VERB), OTHER)
    return Vocabulary(entries["known"] >= 0.5, kinds.astype(np.uint8))


def meanings(entries: NDArray[np.void], words: Vocabulary, verbs: Verbs) -> Meanings:
    known, kinds = words
    concepts, sure = np.full(len(entries), NO_CONCEPT), np.full(len(entries), np.nan)
    nouns = np.flatnonzero(known & (kinds == NOUN))
    beliefs = entries["belief"][nouns]
    sure[nouns], categories = beliefs.max(axis=1), verbs.categories
    placed = sure[nouns] > 1.001 / len(categories)
    concepts[nouns] = np.where(placed, categories.concepts[beliefs.argmax(axis=1)], NO_CONCEPT)
    if len(verbs.verbs):
        concepts[verbs.verbs], sure[verbs.verbs] = verbs.best()
    seeds = known & (entries["concept"] != NONE)
    concepts[seeds], sure[seeds] = entries["concept"][seeds], 1
    return Meanings(concepts, np.where(concepts == NO_CONCEPT, np.nan, sure))


def word(
    name: str,
    row: int,
    mind: Mind,
    givens: Givens,
    parameters: MeaningParameters,
    judged: Callable[[int], Verbs],
) -> Word:
    """`judged` gives the child's verbs, with this row among them."""
    entry, categories = mind.entries[row], givens.categories
    own = mind.entries[[row]]  # a copy
    kind, heard = vocabulary(own).kinds[0], max(entry["hearings"], 1)
    names = [categories.hierarchy.names[concept] for concept in categories.concepts]
    is_verb = kind == VERB or entry["as_verb"] > OFTEN * heard
    hypotheses: list[Hypothesis] = []
    if entry["concept"] != NONE:
        hypotheses = [Hypothesis(int(entry["concept"]), 1.0)]
    elif kind == NOUN:
        # One that is hardly known has not been judged yet.
        judge_nouns(mind.slots, own, np.zeros(1, np.int64))
        hypotheses = noun_hypotheses(own["belief"][0], categories, parameters)
    elif is_verb:
        verbs = judged(row)
        hypotheses = verbs.hypotheses(int(np.searchsorted(verbs.verbs, row)))
    fillers = {
        role: dict(zip(names, (counts / counts.sum()).tolist(), strict=False))
        for role, counts in zip(ROLES, entry["fillers"], strict=True)
        if is_verb and counts.sum() >= 1
    }
    return Word(
        name,
        KINDS[kind],
        float(entry["known"]),
        round(float(entry["hearings"])),
        float(entry["as_noun"] / heard),
        float(entry["as_verb"] / heard),
        bool(entry["concept"] != NONE),
        hypotheses,
        float(transitivity(entry)) if is_verb else np.nan,
        fillers,
    )


def cue_weights(srl: BabySRL, givens: Givens) -> dict[str, float]:
    labels, owners, weights = _shown_cues(givens)
    shown = zip(labels, srl.weights[weights, AS_AGENT].tolist(), srl.attends[owners], strict=True)
    return {label: weight for label, weight, attended in shown if attended}


@lru_cache(maxsize=1)
def _shown_cues(givens: Givens) -> tuple[list[str], NDArray[np.int64], NDArray[np.int64]]:
    spelling = _spelling(givens)
    is_pronoun = givens.entries["is_pronoun"][givens.forms["entry"][: len(givens.heard)]]
    function_words = np.flatnonzero(givens.seed_kinds()[:SHOWN_WORDS] == 0)
    shown = [
        (cue.label(value, spelling), number, cues.FIRST_WEIGHT[number] + value)
        for number, cue in enumerate(cues.CUES)
        for value in cue.shown(
            cues.Common(function_words, np.flatnonzero(is_pronoun), givens.endings)
        )
    ]
    labels, owners, weights = zip(*shown, strict=True)
    return list(labels), np.array(owners), np.array(weights)


def _spelling(givens: Givens) -> cues.Spelling:
    return cues.Spelling(givens.heard.forms, ("", *givens.heard.stems.endings))


def taken_for(copy: Mind, tallies: Tallies, stimuli: Stimuli) -> NDArray[np.float64]:
    found = np.zeros((len(stimuli.tokens), len(KINDS)))
    _take_all(copy, tallies, new_said(stimuli.longest), stimuli.tokens, stimuli.starts, found)
    return found


@compiled
def _take_all(
    mind: Mind, tallies: Tallies, said: Said, tokens: Any, starts: Any, found: Any
) -> None:
    for line in range(len(starts) - 1):
        words = tokens[starts[line] : starts[line + 1]]
        perceive_words(mind, tallies, said, words, True, 0)
        for place, token in enumerate(words):
            row = found[starts[line] + place]
            row[0] = mind.entries[mind.forms[token.form].entry].known
            row[NOUN] = said.reading.chances[place, NOUN]
            row[VERB] = said.reading.chances[place, VERB] * said.reading.chances[place, TRUST]


def parse(copy: Mind, tallies: Tallies, stimuli: Stimuli, givens: Givens) -> Parse:
    said, length = new_said(stimuli.longest), len(stimuli.tokens)
    found = np.zeros((len(stimuli.tokens), len(KINDS)))
    _take_all(copy, tallies, said, stimuli.tokens, stimuli.starts, found)
    spelled = [stimuli.spelled(token) for token in range(len(stimuli.tokens))]
    words = pd.DataFrame(found, columns=["known", "noun", "verb"]).assign(
        place=range(len(spelled)),
        word=spelled,
        taken_for=[KINDS[kind] if kind else UNPLACED for kind in _surest(found)],
        why=[_why(copy, said, stimuli, place, givens) for place in range(length)],
    )
    beliefs: dict[int, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(ROLES) + 1))
    verbs: dict[int, float] = defaultdict(float)
    weighed: list[tuple[Any, ...]] = []
    arguments: dict[int, int] = {}
    for reading in range(list_readings(said, length)):
        verb = read_as(copy, said, reading, length)
        count = find_nouns(copy.srl.markers, said.reading, length, copy.forms, copy.entries)
        sure = float(said.reading.chances[verb, TRUST]) if verb != NONE else 0.0
        verbs[verb] += said.weights[reading] * sure
        for by, share in ({verb: sure, NONE: 1 - sure} if count else {}).items():
            first, end = read_roles(copy, said.reading, length, count, by)
            for number, noun in enumerate(said.reading.nouns[:count]):
                place, is_own = int(noun["place"]), first <= number < end
                shares = noun["roles"] if is_own else np.arange(len(ROLES)) == NEITHER
                beliefs[place] += said.weights[reading] * share * np.append(shares, 1)
                arguments.setdefault(place, int(noun["number"]))
                if is_own and not reading:
                    cued = _cues(copy, noun, givens)
                    weighed += [(place, spelled[place], *cue, share) for cue in cued]
    roles = [
        (place, spelled[place], arguments[place], *(shares[:-1] / shares[-1]))
        for place, shares in sorted(beliefs.items())
        if shares[-1] >= 0.5
    ]
    main = max(verbs.keys() - {NONE}, key=verbs.__getitem__, default=None)
    return Parse(
        words[["place", "word", "known", "noun", "verb", "taken_for", "why"]],
        pd.DataFrame(weighed, columns=["place", "noun", "cue", "weight", "counts"])
        .groupby(["place", "noun", "cue", "weight"], as_index=False, sort=False)
        .sum(),
        pd.DataFrame(roles, columns=["place", "noun", "argument", "belief", *ROLES[1:]]).eval(
            "own_belief = belief"
        ),
        main,
        0.0 if main is None else float(verbs[main]),
    )


def _surest(found: NDArray[np.float64]) -> NDArray[np.int64]:
    return np.where(found[:, NOUN] > 0.5, NOUN, np.where(found[:, VERB] > 0.5, VERB, 0))


def _cues(mind: Mind, noun: Any, givens: Givens) -> Iterator[tuple[str, float]]:
    for number, cue in enumerate(cues.CUES):
        value, present = int(noun["cues"][number]), float(noun["presence"][number])
        if present > 0.05:
            weight = mind.srl.weights[cues.FIRST_WEIGHT[number] + value, AS_AGENT] * present
            yield cue.label(value, _spelling(givens)), float(weight)


def _why(mind: Mind, said: Said, stimuli: Stimuli, place: int, givens: Givens) -> str:
    """Its standing as a word and, for a noun or verb that is not known, its best frame's."""
    forms = mind.forms[stimuli.tokens["form"]]
    own, known = stimuli.forms[stimuli.tokens["form"][place]], mind.entries["known"][forms["entry"]]
    if own.taught:
        return "taught, as in a lab"
    status = (
        "novel" if own.novel and not known[place] else f"known with probability {known[place]:.2f}"
    )
    kind = VERB if said.reading.chances[place, VERB] >= said.reading.chances[place, NOUN] else NOUN
    if known[place] >= 0.9 or said.reading.chances[place, kind] < 0.2:
        return status
    frames = frames_of(forms[place], int(said.words["before"][place]), mind.classes.common)
    best = int(mind.frame_odds[range(3), frames, kind].argmax())
    if best == WORD_BEFORE and frames[best] == EDGE:
        name = "first word"
    elif best == WORD_BEFORE:
        before = stimuli.forms[stimuli.tokens["form"][place - 1]].form
        name = f"{'' if frames[best] >= FIRST_WORD else 'words like '}{before} _"
    elif best == ENDING:
        name = "_" + givens.heard.stems.endings[frames[best] - 1]
    else:
        name = own.form
    sure = trust(mind.frame_odds, kind, frames, mind.entries["odds"][forms["entry"][place]])
    return f"{status}; it stands like a {KINDS[kind]}; trust in the frame “{name}” is {sure:.2f}"
