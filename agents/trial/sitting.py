"""A child in the lab. What it is taught there lasts for the trial, and changes no learner."""

import numpy as np
from numpy.typing import NDArray

from ...corpora.corpus import WordClass
from ...environment.experiments.designs import MOST_PARTICIPANTS
from ...environment.experiments.stimuli import NO_GROUP, NounTrial, Stimuli
from ..learner import Interpretation, Learner
from ..roles.cues import NO_VERB
from .looking import Contrast
from .scenes import Nouns, compare_scenes

TIE = 12  # decimals kept, so that sums in another order still tie exactly


def read(
    learner: Learner, stimuli: Stimuli
) -> tuple[NDArray[np.uint8], NDArray[np.int32], Interpretation]:
    """Each word's class, each sentence's verb, and each noun's role."""
    classes = learner.classify(stimuli.sentences)
    classes[stimuli.taught] = WordClass.NOUN
    classes[classes == WordClass.WH] = WordClass.PRONOUN  # a scene gives "who" someone to mean
    for shown_to_be in (WordClass.NOUN, WordClass.VERB):
        groups = stimuli.groups[stimuli.novel & (classes == shown_to_be)]
        classes[np.isin(stimuli.groups, groups) & (classes == WordClass.UNTAGGED)] = shown_to_be
    verbs = _verbs(stimuli, classes)
    sentences = learner.introduced(stimuli.sentences, stimuli.characters)
    return classes, verbs, learner.interpret(sentences, classes, verbs)


def sit(learner: Learner, stimuli: Stimuli) -> Contrast:
    classes, _, heard = read(learner, stimuli)
    nouns = Nouns(
        heard.offsets, heard.arguments, learner.beliefs(heard), stimuli.names[heard.tokens]
    )
    cast, parts = stimuli.cast[stimuli.condition], stimuli.parts[stimuli.condition]
    differences = np.zeros((len(stimuli.condition), 2))
    compare_scenes(nouns, cast, parts, np.zeros(MOST_PARTICIPANTS, np.int64), differences)
    telling = stimuli.describes & (np.diff(heard.offsets) > 0)
    role_fit, unmentioned = _pool(stimuli, differences, telling)
    for trial in stimuli.noun_trials:
        role_fit[trial.condition] += _meaning_fit(
            learner, trial, classes[trial.tokens], stimuli.groups[trial.tokens]
        )
    return Contrast(role_fit.round(TIE), unmentioned.round(TIE), stimuli.more_actors)


def _verbs(stimuli: Stimuli, classes: NDArray[np.uint8]) -> NDArray[np.int32]:
    """The novel word if it is taken for a verb, or else the last word that is."""
    verbs = np.full(len(stimuli.condition), NO_VERB, np.int32)
    for candidates in (classes == WordClass.VERB, (classes == WordClass.VERB) & stimuli.novel):
        tokens = np.flatnonzero(candidates)
        sentences = stimuli.sentence[tokens]
        last = np.diff(sentences, append=-1) != 0
        verbs[sentences[last]] = tokens[last] - stimuli.sentences.offsets[sentences[last]]
    return verbs


def _pool(
    stimuli: Stimuli, differences: NDArray[np.float64], telling: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """The test sentences and the dialogue count equally, where each has a noun to go by."""
    phase = (2 * stimuli.condition + stimuli.in_dialogue)[telling]
    sums = np.zeros((2 * len(stimuli.conditions), 2))
    np.add.at(sums, phase, differences[telling])
    counts = np.bincount(phase, minlength=len(sums))
    means = (sums / np.maximum(counts, 1)[:, None]).reshape(-1, 2, 2)
    phases = np.maximum((counts.reshape(-1, 2) > 0).sum(axis=1), 1)
    return means.sum(axis=1).T / phases


def _meaning_fit(
    learner: Learner, trial: NounTrial, classes: NDArray[np.uint8], groups: NDArray[np.int64]
) -> float:
    """How much more the sentences favour what the target shows than what the other does."""
    asked = groups[(classes == WordClass.NOUN) & (groups != NO_GROUP)]
    if not len(asked):
        return 0.0
    # "Where's the dax?" is the question, not evidence. Without a dialogue, "Eat the dax" is both.
    offsets = trial.sentences.offsets
    has_verb = np.repeat(
        np.logical_or.reduceat(classes == WordClass.VERB, offsets[:-1]), np.diff(offsets)
    )
    evidence = trial.in_dialogue if trial.in_dialogue.any() else has_verb
    tokens = np.flatnonzero((groups == asked[0]) & evidence)
    before = learner.infer_noun(trial.sentences, classes, tokens[:0])
    after = learner.infer_noun(trial.sentences, classes, tokens)
    if before is None or after is None:
        return 0.0
    target = after[trial.target].sum() * before[trial.other].sum()
    other = after[trial.other].sum() * before[trial.target].sum()
    return (target - other) / (target + other) if target + other else 0.0
