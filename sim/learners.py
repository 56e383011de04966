"""Makes the learner that a config names, and refuses speech that could teach it nothing."""

from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np

from ..agents.child_learner import ChildLearner, Endowment
from ..agents.learner import Learner
from ..agents.plugins.adapter import PluggedIn, newborn
from ..agents.plugins.conformance import check_conduct, check_methods
from ..agents.plugins.sentences import Sentence, Speller
from ..agents.published.connor2009 import Connor2009, Examples
from ..corpora.corpus import WordClass
from ..environment.annotation.animacy import animacy_table
from ..environment.annotation.gold_feedback import WITHHELD, GoldFeedback, gold_feedback
from ..environment.annotation.inventory import LEAST_COVERAGE, Inventory
from ..environment.caregiver.speaking import CaregiverParameters, speak
from ..errors import ChildsimError
from ..randomness import key
from .config import Config
from .materials import Materials, language
from .plugin_source import read_plugin

BUILT_IN_LANGUAGES = {"english": "eng", "english-ten": "eng", "spanish": "spa", "turkish": "tur"}
LEAST_TAGGED = 0.5


def learner_factory(config: Config, materials: Materials) -> Callable[[int], Learner]:
    """A function from a child's number to its newborn learner."""
    inventory, taught_by_gold = materials.inventory, config.roles.feedback == "gold"
    _check_tags(inventory)
    gold = gold_feedback(materials.speech) if taught_by_gold else WITHHELD
    if config.learner == "child":
        _check_coverage(materials, materials.seeds.nouns, config, "meanings.seed_lexicon")
        endowment = Endowment(
            inventory,
            materials.evidence(config.meanings),
            gold,
            config.lexicon,
            config.roles,
            config.meanings,
            config.recovery,
        )
        return lambda number: ChildLearner(endowment, config.seed, number)
    if config.learner == "connor2009":
        if not taught_by_gold:
            _check_coverage(materials, materials.animacy, config, "roles.animacy_table")
        examples = Examples(inventory, materials.animacy, gold)
        return lambda number: Connor2009(examples, config.roles)
    plugin = materials.plugin or read_plugin(config.learner)
    assert plugin
    return _plugged_in(plugin.load(), materials.speller, gold, config.seed)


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


def _check_tags(inventory: Inventory) -> None:
    classes = inventory.speech.classes
    tagged = np.mean(classes != WordClass.UNTAGGED)
    if tagged < LEAST_TAGGED:
        raise ChildsimError(
            f"Only {tagged:.0%} of the corpus's words have a word class, too few to learn from."
        )
    if not (classes == WordClass.VERB).any():
        raise ChildsimError("The corpus has no verb, so there are no roles to learn from it.")


def _check_coverage(materials: Materials, nouns: Collection[str], config: Config, key: str) -> None:
    """English words can cover a little of any language by chance, so its name is checked too."""
    share, spoken = materials.inventory.coverage(nouns), language(materials.speech)
    named = str(config.settings()[key]).lower()
    foreign = BUILT_IN_LANGUAGES.get(named, spoken) != spoken
    if foreign or share < LEAST_COVERAGE:
        why = f"the corpus is in '{spoken}'" if foreign else f"learning needs {LEAST_COVERAGE:.0%}"
        raise ChildsimError(
            f"The word list '{Path(named).name}' covers {share:.1%} of the corpus's nouns, and "
            f"{why}. Give one in the corpus's language with --set {key}=FILE"
            + (", or use the built-in 'spanish'." if spoken == "spa" and "seed" in key else ".")
        )
