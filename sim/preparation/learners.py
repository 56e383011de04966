"""Makes the learner that a config names, and refuses speech that could teach it nothing."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np

from ...agents.learner import Learner
from ...agents.memory import KINDS, NOUN, VERB
from ...agents.mind.child_learner import ChildLearner
from ...agents.mind.givens import Controls, Givens
from ...agents.plugins import PluggedIn, Sentence, Speller, check_conduct, check_methods, newborn
from ...agents.published.connor2009 import Connor2009, Examples
from ...corpora.corpus import WordClass
from ...environment.annotation import animacy_table, roles_of, tags_of
from ...environment.annotation.gold_feedback import WITHHELD, GoldFeedback, gold_feedback
from ...environment.annotation.inventory import LEAST_COVERAGE, Inventory
from ...environment.caregiver.speaking import CaregiverParameters, speak
from ...errors import ChildsimError
from ...randomness import key
from ..configuration.config import Config
from .inputs import Inputs
from .plugin_source import read_plugin

BUILT_IN_LANGUAGES = {"english": "eng", "english-ten": "eng", "spanish": "spa", "turkish": "tur"}
LEAST_TAGGED = 0.5
LEAST_SEED_RATES = {NOUN: 0.01, VERB: 0.002}  # shares of all the words heard


def learner_factory(config: Config, inputs: Inputs) -> Callable[[int], Learner]:
    """A function from a child's number to its newborn learner."""
    if config.learner == "child":
        givens, controls = inputs.givens(config.meanings.odd_fillers), _controls(config, inputs)
        _check_seeds(givens, config, inputs.language)
        return lambda number: ChildLearner(givens, controls, config, number)
    _check_tags(inputs)
    taught_by_gold = config.roles.feedback == "gold"
    gold = gold_feedback(inputs.labelled_speech) if taught_by_gold else WITHHELD
    if config.learner == "connor2009":
        if not taught_by_gold:
            _check_animacy_table(inputs, config)
        examples = Examples(inputs.inventory, inputs.animacy, gold)
        return lambda number: Connor2009(examples, config.roles)
    plugin = inputs.plugin or read_plugin(config.learner)
    assert plugin
    return _plugged_in(plugin.load(), inputs.speller, gold, config.seed)


def _controls(config: Config, inputs: Inputs) -> Controls:
    """The only way in which annotation reaches the child."""
    controls = Controls()
    if config.lexicon.classes == "tags":
        _check_tags(inputs)
        controls = controls._replace(tags=tags_of(inputs.speech.corpus))
    if config.roles.seen_share:
        first_role, roles = roles_of(inputs.labelled_speech)
        controls = controls._replace(first_role=first_role, roles=roles)
    return controls


def check_learner(learner: type | str | Path) -> None:
    """Raise ChildsimError if this class, `file.py:Class` or `module:Class` breaks the protocol."""
    if not isinstance(learner, type):
        if not (plugin := read_plugin(str(learner))):
            raise ChildsimError(f"'{learner}' is built in. The check is for your own learners.")
        learner = plugin.load()
    check_methods(learner)
    speech = speak(CaregiverParameters(), utterances_per_month=10)
    speller = Speller(Inventory(speech.corpus), animacy_table())
    check_conduct(learner, speller.speech(gold_feedback(speech)))


def _plugged_in(
    learner: type, speller: Speller, gold: GoldFeedback, seed: int
) -> Callable[[int], Learner]:
    """The conduct is checked at the first birth, so that in a study it fails only its own cells."""
    checking = Lock()

    @cache
    def checked_speech() -> list[Sentence]:
        speech = speller.speech(gold)
        check_conduct(learner, speech)
        return speech

    def new_learner(number: int) -> Learner:
        with checking:
            speech = checked_speech()
        return PluggedIn(newborn(learner, key(seed, number, "own learner")), speller, speech)

    return new_learner


def _check_tags(inputs: Inputs) -> None:
    classes = inputs.speech.corpus.classes
    tagged = np.mean(classes != WordClass.UNTAGGED)
    if inputs.speech.unusable or tagged < LEAST_TAGGED:
        raise ChildsimError(
            inputs.speech.unusable
            or f"Only {tagged:.0%} of the corpus's words have a tag, too few for this learner."
        )
    if not (classes == WordClass.VERB).any():
        raise ChildsimError("The corpus has no verb, so there are no roles to learn from it.")


def _check_seeds(givens: Givens, config: Config, spoken: str) -> None:
    rates = np.bincount(givens.seed_kinds(), givens.heard.rates, len(KINDS))
    for kind, least in LEAST_SEED_RATES.items():
        covers = f"{KINDS[kind]}s are {rates[kind]:.1%} of the corpus's words"
        _check_list(config, "meanings.seed_lexicon", spoken, covers, rates[kind], least)


def _check_animacy_table(inputs: Inputs, config: Config) -> None:
    share = inputs.inventory.coverage(inputs.animacy)
    covers = f"words are {share:.1%} of the corpus's nouns"
    _check_list(config, "roles.animacy_table", inputs.language, covers, share, LEAST_COVERAGE)


def _check_list(
    config: Config, key: str, spoken: str, covers: str, share: float, least: float
) -> None:
    """English words can cover a little of any language by chance, so its name is checked too."""
    named = str(config.settings()[key]).lower()
    foreign = BUILT_IN_LANGUAGES.get(named, spoken) != spoken
    if foreign or share < least:
        why = f"the corpus is in '{spoken}'" if foreign else f"learning needs {least:.1%}"
        own = [name for name, code in BUILT_IN_LANGUAGES.items() if code == spoken and foreign]
        raise ChildsimError(
            f"In the word list '{Path(named).name}', the {covers}, and {why}. Give one with word "
            f"forms that the corpus holds, with --set {key}=FILE"
            + (f", or use the built-in '{own[0]}'." if own and "seed" in key else ".")
        )
