"""How one child reads one sentence. Every number comes from the kernels that sit its trials."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...agents.child_learner import ChildLearner
from ...agents.learner import Learner
from ...agents.published import features as cues
from ...agents.published.connor2009 import Connor2009
from ...agents.published.perceptron import BabySRL, score, settled
from ...agents.published.propositions import propositions
from ...agents.trial.looking import expected_looking
from ...agents.trial.sitting import read, sit
from ...corpora.corpus import WordClass
from ...environment.annotation.inventory import Inventory
from ...environment.experiments.designs import Design, sentences_of, words_of
from ...environment.experiments.stimuli import Stimuli
from ...sim.config import Config
from ...sim.inputs import Inputs
from ...sim.measures.lab import attentiveness
from .. import recovery
from .frames import guess

AGENT, NON_AGENT, UNDECIDED = "agent", "not the agent", "undecided"
UNPLACED = "nothing yet"
BY_VERB = "where the nouns stand around the verb"
BASES = {
    cues.NOUN_WORD: "what it knows of the nouns themselves",
    cues.VERB_WORD: "the verb itself",
    cues.NOUN_PATTERN: "the number and order of the nouns",
}
FAIR_PART, NO_COLUMN = 0.2, -1


class Sentence:
    """A typed sentence as a lab would present it: as a design has it, or with its nouns taught."""

    def __init__(self, text: str, inputs: Inputs) -> None:
        self.inventory = inputs.inventory
        published = _in_a_design(words_of(text), inputs)
        design = published or _with_nouns_taught(text, inputs)
        self.has_scenes = published is not None
        self.stimuli = Stimuli([design], inputs.inventory, inputs.world)
        self.words = [token.name or token.word for token in self.stimuli.tokens]

    def looking(self, learner: Learner, config: Config, child: int) -> pd.DataFrame:
        rows = []
        if self.has_scenes:
            design, condition = self.stimuli.conditions[0]
            attention = attentiveness(config.seed, np.array([child]))
            share = expected_looking(sit(learner, self.stimuli), attention, config.looking)[0]
            scenes = (scene(design, name) for name in (condition.target, condition.other))
            rows.append((design.name, condition.name, *scenes, share))
        return pd.DataFrame(rows, columns=["design", "condition", "target", "other", "expected"])


class Hearing:
    """One learner's reading of the sentence, as it stands."""

    def __init__(self, sentence: Sentence, learner: Learner) -> None:
        self.sentence, self.learner, self.stimuli = sentence, learner, sentence.stimuli
        self.classes, self.verbs, self.heard = read(learner, sentence.stimuli)
        self.known = learner.recognises(sentence.stimuli.sentences)
        self.nouns = [(int(token), sentence.words[token]) for token in self.heard.tokens]
        self.beliefs = learner.beliefs(self.heard)
        self.weighed = list(self._weighed())

    def words(self) -> pd.DataFrame:
        rows = [
            (place, word, bool(self.known[place]), self._class(place), self._why(place))
            for place, word in enumerate(self.sentence.words)
        ]
        return pd.DataFrame(rows, columns=["place", "word", "known", "taken_for", "why"])

    def cues(self) -> pd.DataFrame:
        rows = [row[1:] for row in self.weighed]
        return pd.DataFrame(rows, columns=["place", "noun", "cue", "weight", "counts"])

    def roles(self) -> pd.DataFrame:
        rows = [
            (*noun, argument, share, _role(share))
            for noun, argument, share in zip(
                self.nouns, self.heard.arguments, self.beliefs, strict=True
            )
        ]
        return pd.DataFrame(rows, columns=["place", "noun", "argument", "belief", "role"])

    def account(self) -> str:
        """In plain words, to follow the child's name."""
        if not self.nouns:
            return f"{self._verb()}. It finds no noun, so it gives no roles."
        said = [f"{self._verb()}."]
        if len(set(self.heard.arguments)) < len(self.nouns):
            said.append("It hears nouns joined by a conjunction as one.")
        if bases := self._bases():
            said.append(f"It goes by {', and by '.join(bases)}.")
        return " ".join([*said, f"It {self._verdict()}."])

    def _bases(self) -> list[str]:
        """The kinds of cue that carry a fair part of the weight, heaviest first."""
        totals: dict[str, float] = defaultdict(float)
        for column, *_, weight, counts in self.weighed:
            if counts and weight and column != NO_COLUMN:
                totals[BASES.get(column, BY_VERB)] += abs(weight)
        heaviest = sorted(totals, key=lambda basis: -totals[basis])
        return [basis for basis in heaviest if totals[basis] > FAIR_PART * sum(totals.values())]

    def _verb(self) -> str:
        verb, words = int(self.verbs[0]), self.sentence.words
        if verb != cues.NO_VERB:
            if self.known[verb]:
                return f"knows “{words[verb]}”, and takes it for the verb"
            return f"does not know “{words[verb]}”, but guesses that it is the verb"
        unplaced = np.flatnonzero(self.classes == WordClass.UNTAGGED)
        are_verbs = self.stimuli.novel | (self.stimuli.sentences.classes == WordClass.VERB)
        missed = " or ".join(f"“{words[place]}”" for place in unplaced if are_verbs[place])
        return (
            f"cannot tell what kind of word {missed} is, so finds no verb"
            if missed
            else "finds no verb"
        )

    def _verdict(self) -> str:
        given: dict[str, list[str]] = {AGENT: [], NON_AGENT: [], UNDECIDED: []}
        for (_, noun), share in zip(self.nouns, self.beliefs, strict=True):
            given[_role(share)].append(f"“{noun}”")
        agents, others, open_ = given.values()
        parts = []
        if agents:
            parts.append(
                f"takes {_listed(agents)} for "
                + ("the one who acts" if len(agents) == 1 else "agents: each of them acts")
            )
        if len(agents) == len(others) == 1:
            parts.append(f"{others[0]} for the one acted on")
        elif others:
            parts.append(f"takes {_listed(others)} not to be acting")
        if open_:
            parts.append(f"has no view on {_listed(open_)}")
        return ", and ".join(parts)

    def _class(self, place: int) -> str:
        taken_for = WordClass(self.classes[place])
        return UNPLACED if taken_for == WordClass.UNTAGGED else taken_for.name.lower()

    def _why(self, place: int) -> str:
        if self.stimuli.taught[place]:
            return "known, and shown as in a lab" if self.known[place] else "taught, as in a lab"
        if self.known[place]:
            return "known"
        status = "novel" if self.stimuli.novel[place] else "not learned yet"
        if not isinstance(self.learner, ChildLearner):
            return f"{status}; a verb, unless it follows a determiner"
        reason = guess(self.learner.mind, self.stimuli, place, WordClass(self.classes[place]))
        return f"{status}; {reason}"

    def _weighed(self) -> Iterator[tuple[int, int, str, str, float, bool]]:
        """Each noun's cues. Whether one counts is found by scoring the noun on that cue alone."""
        if (srl := _babysrl(self.learner)) is None:
            return
        spoken = self.learner.introduced(self.stimuli.sentences, self.stimuli.characters)
        found = propositions(
            spoken.offsets[:-1],
            spoken.offsets[1:],
            self.verbs,
            spoken.lexemes * self.learner.recognises(spoken),
            self.classes,
            joins_nouns=len(set(self.heard.arguments)) < len(self.nouns),
        )
        for row, noun in enumerate(self.nouns):
            if srl.competing:
                yield NO_COLUMN, *noun, "any noun (bias)", srl.weights[cues.BIAS], True
            for column, number in enumerate(found.cues[row, : srl.cues].tolist()):
                if number != cues.ABSENT:
                    alone = np.zeros_like(srl.weights)
                    alone[number] = 1
                    counts = bool(score(srl._replace(weights=alone), found.cues, row))
                    yield column, *noun, self._name(column, number), srl.weights[number], counts

    def _name(self, column: int, number: int) -> str:
        if number >= cues.FIRST_LEXICAL:
            lemma = self.sentence.inventory.lemmas[(number - cues.FIRST_LEXICAL) // 2]
            kinds = {cues.VERB_WORD: f"the verb “{lemma}”", cues.MARKER: f"after “{lemma}”"}
            return kinds.get(column, "the word itself")
        unnamed = {
            cues.NOUN_PATTERN: "its place among the nouns",
            cues.VERB_DISTANCE: "its distance from the verb",
        }
        named = {weight: name for name, _, weight in cues.structural_cues()}
        return named.get(number) or unnamed.get(column, "its place on its side of the verb")


def scene(design: Design, name: str) -> str:
    return ", ".join(f"{noun} as {part}" for noun, part in design.scenes[name].items())


def _in_a_design(words: list[str], inputs: Inputs) -> Design | None:
    for design in sorted(inputs.designs, key=lambda design: design.name != recovery.DESIGN):
        for condition in design.conditions:
            if not condition.dialogue and sentences_of(condition.sentence) == [words]:
                return design.model_copy(update={"conditions": (condition,)})
    return None


def _with_nouns_taught(text: str, inputs: Inputs) -> Design:
    words = words_of(text)
    classes = inputs.inventory.encode_plain([words]).classes
    nouns = tuple(
        word
        for word, usual in zip(words, classes, strict=True)
        if usual == WordClass.NOUN or (usual == WordClass.UNTAGGED and word in inputs.world.nouns)
    ) + tuple(_names(text, inputs.inventory))
    condition = {"name": "typed", "sentence": text, "target": "none", "other": "none"}
    scenes = {"none": {"_": "bystander"}}
    return Design.model_validate(
        {"name": "typed", "taught": nouns, "scenes": scenes, "conditions": [condition]}
    )


def _names(text: str, inventory: Inventory) -> Iterator[str]:
    """Capitalised words that the input lacks or has as names, but not the verb of "Gorp it"."""
    words, typed = words_of(text), re.findall(r"\w+", text)
    capitalised = {word.lower() for word in typed if word[0].isupper()}
    telling = any(word.islower() for word in typed)
    heard = inventory.encode_plain([words])
    commands = len(words) > 1 and heard.classes[1] in (WordClass.DETERMINER, WordClass.PRONOUN)
    for place, word in enumerate(words):
        name = word.split("'")[0]
        unknown = name not in inventory.forms and telling and not (place == 0 and commands)
        if name in capitalised and (inventory.is_name[heard.lexemes[place]] or unknown):
            yield name


def _babysrl(learner: Learner) -> BabySRL | None:
    if isinstance(learner, ChildLearner):
        return learner.mind.srl
    return settled(learner.srl) if isinstance(learner, Connor2009) else None


def _role(share: float) -> str:
    """As it is printed, so that 0.50 is never called an agent."""
    return UNDECIDED if round(share, 2) == 0.5 else AGENT if share > 0.5 else NON_AGENT


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
