"""A child's state, put into words and tables. Each number comes from its own kernels."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..environment.experiments.stimuli import Stimuli
from ..environment.world.hierarchy import NO_CONCEPT
from .compiled import ZERO, compiled, single
from .givens import Givens
from .hearing import Mind, Tallies, perceive, read_roles
from .learner import Meanings, Parse, Vocabulary
from .lexicon.classes import EDGE, FRAME_WORDS
from .lexicon.frames import FIRST_ENDING, NO_FRAME, frames_of
from .meanings.entries import judge_nouns, transitivity
from .meanings.senses import Hypothesis
from .meanings.verbs import Verbs
from .memory import KINDS, LONGEST, NEITHER, NONE, NOUN, OTHER, ROLES, VERB
from .roles import cues
from .roles.arguments import find_nouns
from .roles.babysrl import AS_AGENT, OWN_SHARE, BabySRL
from .trial.readings import list_readings, new_readings, read_as
from .trial.sitting import take_in
from .utterance import Utterance, new_utterance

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
    content = np.maximum(nouns, verbs) > entries["analysed"] - nouns - verbs
    kinds = np.where(content, np.where(nouns >= verbs, NOUN, VERB), OTHER)
    return Vocabulary(entries["known"] >= 0.5, kinds.astype(np.uint8))


def meanings(entries: NDArray[np.void], words: Vocabulary, verbs: Verbs) -> Meanings:
    known, kinds = words
    concepts, sure = np.full(len(entries), NO_CONCEPT), np.full(len(entries), np.nan)
    nouns = np.flatnonzero(known & (kinds == NOUN))
    beliefs = entries["belief"][nouns]
    sure[nouns], categories = beliefs.max(axis=1), verbs.categories
    placed = sure[nouns] > single(1.001 / len(categories))
    concepts[nouns] = np.where(placed, categories.concepts[beliefs.argmax(axis=1)], NO_CONCEPT)
    if len(verbs.verbs):
        concepts[verbs.verbs], sure[verbs.verbs] = verbs.best()
    seeds = known & (entries["concept"] != NONE)
    concepts[seeds], sure[seeds] = entries["concept"][seeds], 1
    return Meanings(concepts, np.where(concepts == NO_CONCEPT, np.nan, sure))


def word(name: str, row: int, mind: Mind, givens: Givens, judged: Callable[[int], Verbs]) -> Word:
    """`judged` gives the child's verbs, with this row among them."""
    entry, categories = mind.entries[row], givens.categories
    own = mind.entries[[row]]  # a copy
    kind, analysed = vocabulary(own).kinds[0], max(entry["analysed"], 1)
    names = [categories.hierarchy.names[concept] for concept in categories.concepts]
    is_verb = kind == VERB or entry["as_verb"] > OFTEN * analysed
    hypotheses: list[Hypothesis] = []
    if entry["concept"] != NONE:
        hypotheses = [Hypothesis(int(entry["concept"]), 1.0)]
    elif kind == NOUN:
        # One that is hardly known has not been judged yet.
        judge_nouns(mind.slots, own, np.zeros(1, np.int64))
        beliefs = zip(categories.concepts.tolist(), own["belief"][0].tolist(), strict=False)
        hypotheses = [Hypothesis(*belief) for belief in beliefs if belief[1] >= 0.02]
        hypotheses.sort(key=lambda hypothesis: -hypothesis.probability)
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
        float(entry["as_noun"] / analysed),
        float(entry["as_verb"] / analysed),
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
    _take_all(copy, tallies, new_utterance(), stimuli.tokens, stimuli.starts, found)
    return found


@compiled
def _take_all(
    mind: Mind, tallies: Tallies, said: Utterance, tokens: Any, starts: Any, found: Any
) -> None:
    for line in range(len(starts) - 1):
        words = tokens[starts[line] : starts[line + 1]][:LONGEST]
        take_in(said, words)
        perceive(mind, tallies, said, len(words), True, ZERO)
        for place, token in enumerate(words):
            row = found[starts[line] + place]
            row[0] = mind.entries[mind.forms[token.form].entry].known
            row[NOUN] = said.chances[place, NOUN]
            row[VERB] = said.chances[place, VERB] * said.confidence[place, VERB]


def parse(copy: Mind, tallies: Tallies, stimuli: Stimuli, givens: Givens) -> Parse:
    said, readings, length = new_utterance(), new_readings(), min(len(stimuli.tokens), LONGEST)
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
    for reading in range(list_readings(readings, said, length)):
        verb = read_as(copy, readings, reading, said, length)
        count = find_nouns(said.reading, length, copy.forms, copy.entries)
        sure = float(said.confidence[verb, VERB]) if verb != NONE else 0.0
        verbs[verb] += readings.weights[reading] * sure
        for by, share in ({verb: sure, NONE: 1 - sure} if count else {}).items():
            first, end = read_roles(copy.srl, copy.forms, said.reading, length, count, by)
            for number, noun in enumerate(said.reading.nouns[:count]):
                place, is_own = int(noun["place"]), first <= number < end
                shares = noun["roles"] if is_own else np.arange(len(ROLES)) == NEITHER
                beliefs[place] += readings.weights[reading] * share * np.append(shares, 1)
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
            share = OWN_SHARE if cue.stage == cues.OWN else 1
            yield cue.label(value, _spelling(givens)), float(weight * share)


def _why(mind: Mind, said: Utterance, stimuli: Stimuli, place: int, givens: Givens) -> str:
    """Its standing as a word and, for a noun or verb that is not known, its best frame's."""
    forms = mind.forms[stimuli.tokens["form"]]
    own, known = stimuli.forms[stimuli.tokens["form"][place]], mind.entries["known"][forms["entry"]]
    if own.taught:
        return "taught, as in a lab"
    status = (
        "novel" if own.novel and not known[place] else f"known with probability {known[place]:.2f}"
    )
    kind = VERB if said.chances[place, VERB] >= said.chances[place, NOUN] else NOUN
    if known[place] >= 0.9 or said.chances[place, kind] < 0.2:
        return status
    frames = frames_of(forms[place], forms["context"][place - 1] if place else EDGE)
    best = max(frames, key=lambda frame: mind.frame_odds[frame, kind])
    if best == frames[0]:
        before = stimuli.forms[stimuli.tokens["form"][place - 1]].form
        name = (
            f"{before} _"
            if best < FRAME_WORDS
            else "first word"
            if best == EDGE
            else f"words like {before} _"
        )
    elif best == frames[1] != NO_FRAME:
        name = "_" + givens.heard.stems.endings[best - FIRST_ENDING - 1]
    else:
        name = own.form
    trust = said.confidence[place, kind]
    return f"{status}; it stands like a {KINDS[kind]}; trust in the frame “{name}” is {trust:.2f}"
