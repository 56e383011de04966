"""The setting of Connor et al. (2009): gold propositions, the predicate given, every tag known."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...agents.published.connor2009 import animacy_of_lexemes
from ...agents.published.features import ABSENT, MARKER
from ...agents.published.perceptron import (
    AGENT,
    NO_LABEL,
    NON_AGENT,
    BabySRL,
    feedback,
    new_babysrl,
    settled,
)
from ...agents.published.propositions import Propositions, agents, interpret, propositions, train
from ...agents.roles import RoleParameters
from ...corpora.annotation.gold import Gold, Role
from ...corpora.corpus import WordClass
from ...corpora.speech import Speech
from ...environment.annotation.gold_feedback import agent_labels
from ...environment.annotation.inventory import NOVEL, Inventory, Sentences
from ...errors import ChildsimError
from ...sim.measures.probe import Probe

TRAINING_FILES, TEST_FILES = range(1, 81), range(84, 91)
PASSES, SLOW_PASSES = 3, 60  # the delta rule's small steps are made for a far larger dose
COMMONEST_NOUNS = 100
RARELY_TRANSITIVE = 0.03
PENN_DETERMINERS = ("that", "this", "these", "those", "all", "some", "any")
TEST_SENTENCES = 100
ANIMATE_USES = (8, 240)
EVEN_SHARE = (0.25, 0.75)


def sarah(speech: Speech, files: range) -> Gold:
    found = [re.search(r"sarah0*(\d+)", t.name, re.IGNORECASE) for t in speech.transcripts]
    numbers = np.array([int(match[1]) if match else 0 for match in found])
    gold = speech.gold
    if not gold or gold.approximate or not set(files) <= set(numbers.tolist()):
        raise ChildsimError(
            "This replication needs sarah001.xml to sarah090.xml of the BabySRL corpus. "
            "`childsim corpus fetch brown-srl` gets them."
        )
    return gold.take(np.flatnonzero(np.isin(numbers[gold.transcripts], files)))


def single_propositions(gold: Gold) -> Gold:
    sentences = np.asarray(gold.sentence_ids)
    return gold.take(np.flatnonzero(np.bincount(sentences)[sentences] == 1))


def within_gold_spans(gold: Gold) -> Gold:
    """Hide the nouns outside labelled arguments. This leaks gold labels, so it is no default."""
    return _without_nouns(gold, gold.roles == Role.NONE)


def as_the_paper_tagged(gold: Gold) -> Gold:
    """Its parser's tags make "that" a determiner even where it stands alone."""
    hosts = [word.lower().split("'")[0] for word in gold.sentences.vocabulary]
    return _without_nouns(gold, np.isin(hosts, PENN_DETERMINERS)[gold.sentences.words])


def _without_nouns(gold: Gold, hidden: NDArray[np.bool_]) -> Gold:
    classes = gold.sentences.classes.copy()
    classes[hidden & np.isin(classes, [WordClass.NOUN, WordClass.PRONOUN])] = WordClass.OTHER
    return replace(gold, sentences=replace(gold.sentences, classes=classes))


class TaggedProbe(Probe):
    """With its sentences in the numbers of the training words."""

    def __init__(self, gold: Gold, inventory: Inventory) -> None:
        self.encoded = sentences = inventory.encode(gold.sentences)
        super().__init__(gold, sentences.classes, sentences.lexemes)


class Training:
    def __init__(self, gold: Gold, animacy: Mapping[str, bool]) -> None:
        self.inventory = Inventory(gold.sentences)
        self.size, speech = len(gold), self.inventory.speech
        starts, ends = speech.offsets[:-1], speech.offsets[1:]
        self.examples = propositions(starts, ends, gold.predicates, speech.lexemes, speech.classes)
        self.nouns = speech.lexemes[self.examples.tokens]
        self.uses = np.bincount(self.nouns, minlength=len(self.inventory))
        self.animacy = animacy_of_lexemes(self.inventory, animacy)
        self.animacy[np.argsort(-self.uses, kind="stable")[COMMONEST_NOUNS:]] = NO_LABEL
        self.verbs = speech.lexemes[starts + gold.predicates]
        self.has_subject, self.has_object = frames(speech, self.examples, gold.predicates)
        self.gold_labels = agent_labels(gold)[self.examples.tokens]
        self.in_argument = gold.roles[self.examples.tokens] != Role.NONE

    def teach(
        self,
        parameters: RoleParameters,
        rng: np.random.Generator,
        *,
        competing: bool = True,
        examples: int | None = None,
    ) -> BabySRL:
        """A number of gold `examples` labels only tagged arguments, as the paper counts them."""
        srl = new_babysrl(len(self.inventory), parameters, competing=competing)
        hints = self.gold_labels if parameters.feedback == "gold" else self.animacy[self.nouns]
        hints = hints * self.in_argument if examples else hints
        chosen = rng.choice(self.size, examples or self.size, replace=False)
        for _ in range(PASSES if competing else SLOW_PASSES):
            train(srl, self.examples, hints, np.arange(self.size + 1), rng.permutation(chosen))
        return settled(srl)

    def without_intransitives(
        self, answers: NDArray[np.int64], probe: TaggedProbe
    ) -> NDArray[np.int64]:
        """A verb's frames as a cue: one that almost never has an object ("fall") has no agent."""
        heard, size = self.verbs[self.has_subject], len(self.inventory)
        objects = np.bincount(heard, self.has_object[self.has_subject], size)
        intransitive = objects + 0.5 < RARELY_TRANSITIVE * (np.bincount(heard, minlength=size) + 1)
        sentences = probe.encoded
        verbs = sentences.lexemes[sentences.offsets[:-1] + probe.predicates]
        agentless = intransitive[verbs] & ~frames(sentences, probe.nouns, probe.predicates)[1]
        return answers[~agentless[np.searchsorted(sentences.offsets, answers, side="right") - 1]]

    def label_counts(self, level: int) -> tuple[int, int]:
        """Agents and non-agents. Under Feedback 3 the weights choose the agent, not how many."""
        labels = []
        for hints in np.split(self.animacy[self.nouns], self.examples.offsets[1:-1]):
            found = bool((hints == AGENT).any())
            labels += [
                feedback(level, hint, found, noun == np.argmax(hints))
                for noun, hint in enumerate(hints)
            ]
        return labels.count(AGENT), labels.count(NON_AGENT)

    def sample_nouns(self, nouns: str, rng: np.random.Generator) -> NDArray[np.int32]:
        """A and B for each test sentence, from the "full" distribution or both "animate"."""
        sizes = np.diff(self.examples.offsets)
        starts = self.examples.offsets[:-1][sizes > 1]
        uses = self.uses
        firsts, seconds = (n[uses[n] > 2] for n in (self.nouns[starts], self.nouns[starts + 1]))
        if nouns == "full":
            return np.column_stack([rng.choice(n, TEST_SENTENCES) for n in (firsts, seconds)])
        as_first, as_second = (np.bincount(n, minlength=len(uses)) for n in (firsts, seconds))
        share = as_first / np.maximum(as_first + as_second, 1)
        even = np.flatnonzero(
            (self.animacy == AGENT)
            & (np.clip(uses, *ANIMATE_USES) == uses)
            & (np.clip(share, *EVEN_SHARE) == share)
        )
        pairs = [rng.choice(even, 2, replace=False) for _ in range(TEST_SENTENCES)]
        return np.array(pairs, np.int32)


def frames(
    sentences: Sentences, nouns: Propositions, predicates: NDArray[np.int32]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Whether a noun precedes each verb, and whether one follows with no preposition or verb."""
    rows = np.repeat(np.arange(len(predicates)), np.diff(nouns.offsets))
    verbs = (sentences.offsets[:-1] + predicates)[rows]
    verbs_so_far = np.cumsum(sentences.classes == WordClass.VERB)
    direct = (nouns.cues[:, MARKER] == ABSENT) & (verbs_so_far[nouns.tokens] == verbs_so_far[verbs])
    before, after = nouns.tokens < verbs, (nouns.tokens > verbs) & direct
    return np.bincount(rows, before, len(predicates)) > 0, np.bincount(
        rows, after, len(predicates)
    ) > 0


def answers(srl: BabySRL, probe: TaggedProbe) -> NDArray[np.int64]:
    heard = interpret(srl, probe.encoded, probe.predicates)
    return heard.tokens[agents(heard.offsets, heard.scores, tie_to_first=srl.competing)]


def agent_first(srl: BabySRL, pairs: NDArray[np.int32], sentence: str) -> float:
    """The share of "A gorps B" (transitive) or "A and B gorp" (conjoined) read as A0 then A1.

    The two labels must differ, and a tie goes to the first noun, as in the paper's search.
    """
    verb = 1 if sentence == "transitive" else 2
    lexemes = np.insert(pairs, verb, NOVEL, axis=1).ravel()
    # As pronouns, two nouns side by side stay two, with no need of a word between them.
    classes = np.where(lexemes == NOVEL, WordClass.VERB, WordClass.PRONOUN).astype(np.uint8)
    sentences = Sentences(np.arange(len(pairs) + 1) * 3, lexemes, lexemes, lexemes, classes)
    heard = interpret(srl, sentences, np.full(len(pairs), verb, np.int32))
    return float(np.mean(heard.scores[::2] >= heard.scores[1::2]))
