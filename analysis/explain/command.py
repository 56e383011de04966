"""`childsim explain`: raise one child, and show what it makes of a sentence or a word."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from rich.console import Console, Group

from ...agents.child import Child
from ...agents.lexicon.vocabulary import difficulty
from ...environment.experiments.designs import MOST_WORDS, sentences_of
from ...errors import ChildsimError
from ...randomness import deviates, trait
from ...sim.config import Config, configure
from ...sim.inputs import Inputs, read_inputs
from ...sim.model import ChildhoodModel
from ...sim.setting import Setting
from ..recovery import origin
from .layout import layout
from .sentence import Hearing, Sentence
from .word import Word

MOST_AGES, USUAL_AGE = 6, 21
TYPICAL_SHARE = 0.25
TRAITS = ("dose", "aptitude", "attention")


@dataclass(frozen=True, repr=False)
class Explanation:
    """Each table has a `month` column. A word fills only `words` and `hypotheses`."""

    text: str
    child: int
    speech: str  # "real" or "synthetic"
    accounts: Mapping[int, str]  # for each month, in plain words
    words: pd.DataFrame
    cues: pd.DataFrame = field(default_factory=pd.DataFrame)
    roles: pd.DataFrame = field(default_factory=pd.DataFrame)
    looking: pd.DataFrame = field(default_factory=pd.DataFrame)
    hypotheses: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: tuple[str, ...] = ()

    def __rich__(self) -> Group:
        return layout(self)

    def render(self, console: Console | None = None) -> None:
        (console or Console()).print(self)

    def __repr__(self) -> str:
        return "\n".join(self.accounts.values())


def explain(
    text: str,
    *,
    ages: str | float | Sequence[float] = str(USUAL_AGE),
    child: int | None = None,
    config: Config | str | Path | None = None,
    corpus: Sequence[str | Path] | str | Path | None = None,
    seed: int | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Explanation:
    """`child` is a number, as in the tables of `run`: by default a typical one of the cohort."""
    parse(text)
    config = configure(config, settings, ages=ages, corpus=corpus, seed=seed)
    if not 1 <= len(config.ages) <= MOST_AGES:
        raise ChildsimError(f"Give from 1 to {MOST_AGES} ages, such as 21,25.")
    if child is not None and child < 0:
        raise ChildsimError(f"Children are numbered from 0, so there is no child {child}.")
    inputs = read_inputs(config)
    subject = subject_of(text, inputs)
    number, why = typical_child(config, subject) if child is None else (child, "")
    # Measuring never teaches, so the child is the same without its probe and its designs.
    unmeasured = replace(inputs, gold=None, designs=[])
    vars(unmeasured)["inventory"] = inputs.inventory
    setting = Setting(config, unmeasured)
    model, parts = ChildhoodModel(setting, children=[number]), []
    while model.running:
        model.step()
        if model.month in config.ages:
            parts.append(explain_now(text, subject, model, next(iter(model.agents))))
    model.close()
    note = f"This is child {number}{why}, raised on {inputs.source}."
    cautions = _cautions(config) if isinstance(subject, Sentence) else []
    return replace(_joined(parts), notes=(note, *_notes_on_input(setting), *cautions))


def parse(text: str) -> list[str]:
    sentences = sentences_of(text)
    if len(sentences) != 1:
        raise ChildsimError(f"Give one sentence or one word to explain, not {len(sentences)}.")
    if len(sentences[0]) > MOST_WORDS:
        raise ChildsimError(f"A sentence may have {MOST_WORDS} words, not {len(sentences[0])}.")
    return sentences[0]


def subject_of(text: str, inputs: Inputs) -> Sentence | Word:
    words = parse(text)
    return Sentence(text, inputs) if len(words) > 1 else Word(words[0], inputs)


def most_typical_first(config: Config) -> list[int]:
    def distance(number: int) -> float:
        return sum(trait(config.seed, number, name) ** 2 for name in TRAITS)

    return sorted(range(config.children), key=distance)


def typical_child(config: Config, subject: Sentence | Word) -> tuple[int, str]:
    """Its number, and why it was chosen. How it reads the sentence plays no part."""
    nearest = most_typical_first(config)[: math.ceil(TYPICAL_SHARE * config.children)]
    median = "to the median in dose, aptitude and attention"
    if len(nearest) > 1 and config.learner == "child" and isinstance(subject, Sentence):
        number = min(nearest, key=lambda number: _hardest_word(subject, config, number))
        why = f"of the {len(nearest)} in {config.children} nearest {median}"
        return number, f" ({why}, the likeliest to know the sentence's words)"
    return nearest[0], f", the nearest of {config.children} {median}"


def _hardest_word(sentence: Sentence, config: Config, child: int) -> float:
    """Roughly, how much speech the child needs to learn all the words that are not taught."""
    inventory, stimuli, lexicon = sentence.inventory, sentence.stimuli, config.lexicon
    words = stimuli.sentences.lexemes[~(stimuli.taught | stimuli.novel)]
    luck = deviates(config.seed, child, "luck with words", inventory.keys)[words]
    aptitude = trait(config.seed, child, "aptitude")
    hearings = difficulty(inventory, lexicon)[words] * np.exp(
        lexicon.word_spread * luck - lexicon.child_spread * aptitude
    )
    return float(np.max(hearings / np.maximum(inventory.frequencies[words], 1), initial=0))


def explain_now(
    text: str, subject: Sentence | Word, model: ChildhoodModel, child: Child
) -> Explanation:
    """One child of a model, in the month that the model has reached."""
    learner, month = child.learner, model.month
    if isinstance(subject, Word):
        account = subject.account(learner)
        tables = {"words": subject.words(learner), "hypotheses": subject.hypotheses(learner)}
    else:
        hearing = Hearing(subject, learner)
        account = hearing.account()
        tables = {"words": hearing.words(), "cues": hearing.cues(), "roles": hearing.roles()}
        tables["looking"] = subject.looking(learner, model.config, child.number)
    for table in tables.values():
        table.insert(0, "month", month)
    accounts = {month: f"At {month} months, child {child.number} {account}"}
    return Explanation(text, child.number, model.setting.speech, accounts, **tables)


def _joined(parts: Sequence[Explanation]) -> Explanation:
    tables = {}
    for name in ("words", "cues", "roles", "looking", "hypotheses"):
        if filled := [table for part in parts if len(table := getattr(part, name))]:
            tables[name] = pd.concat(filled, ignore_index=True)
    accounts = {month: said for part in parts for month, said in part.accounts.items()}
    return replace(parts[0], accounts=accounts, **tables)


def _notes_on_input(setting: Setting) -> list[str]:
    """What `run` would say, less the name of the input and the probe, which is not scored here."""
    said = setting.notes()
    return [note for note in said if not note.startswith(("Input:", "agent_f1", "The speech was"))]


def _cautions(config: Config) -> list[str]:
    how = origin(config.learner, config.recovery.account)
    return [f"Children differ. Their typical age of recovery is {how}, not predicted."] * bool(how)
