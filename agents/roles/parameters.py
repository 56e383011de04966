"""The parameters of BabySRL, the child's and the paper's, and of the accounts of recovery."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from ...environment.selection import items
from ...errors import suggestion
from ...parameter import ParameterGroup, fitted, parameter
from .cues import CUES

Features = Literal["words", "npattern", "vposition", "distance"]
Feedback = Literal[1, 2, 3, "gold"]
Account = Literal["verb_finding", "conjunction", "maturation", "none"]
LEVELS = ("words", "npattern", "vposition", "distance", "auto")


def _cue_names(value: Any) -> Any:
    names, declared = [str(name).strip().lower() for name in items(value)], [c.name for c in CUES]
    for name in set(names) - set(declared):
        hint = suggestion(name, declared) or f" There are: {', '.join(declared)}."
        raise ValueError(f"There is no cue '{name}'.{hint}")
    return names


class RoleParameters(ParameterGroup):
    feedback: Feedback = parameter(
        2,
        "1: animacy; 2: and other nouns are non-agents beside an agent; 3: and one agent at most; "
        "gold: the true roles alone",
        origin="paper",
    )
    scene_share: float = parameter(
        0.0, "The share of utterances whose true roles the child sees", low=0, high=1
    )
    cues_off: Annotated[tuple[str, ...], BeforeValidator(_cue_names)] = parameter(
        (), f"Cues that the child lacks, of: {', '.join(cue.name for cue in CUES)}"
    )
    features: Features | Literal["auto"] = parameter(
        "auto",
        "The paper's levels of cues, each with those before it: words, npattern, vposition, "
        "distance. auto is distance for the child and npattern for connor2009",
        origin="paper",
    )
    learning_rate: float = parameter(
        0.01,
        "The share of its error that one noun corrects, at an adult's efficiency",
        origin="fitted",
        low=0,
        high=0.05,
    )
    half_efficiency: float = parameter(
        0.1,
        "The efficiency at which the child learns roles at half of that rate",
        origin="fitted",
        low=1e-06,
        high=100,
    )
    animacy_weight: float = parameter(
        2.0,
        "How much a noun's being inanimate counts against its being the agent",
        unit="log odds",
        origin="fitted",
        low=0,
        high=20,
    )
    scene_weight: float = parameter(
        10.0, "What a role that is seen teaches, against one guessed", unit="times", low=0, high=20
    )
    half_guessing: float = parameter(
        0.01,
        "The share of scenes at which the child learns half as much from its guesses by animacy",
        low=1e-6,
        high=1e6,
    )
    half_bare: float = parameter(
        0.2,
        "A word half marks a role if the nouns after it stand bare this often",
        origin="fitted",
        low=0.001,
        high=1,
    )
    half_alike: float = parameter(
        0.2,
        "Under conjunction, a word half joins nouns if they are this alike",
        origin="fitted",
        low=0.001,
        high=1,
    )
    animacy_table: str = parameter(
        "english", "Animacy for connor2009: english, or a CSV file with noun and animacy"
    )
    perceptron_rate: float = parameter(0.1, "Step of connor2009's perceptron", low=0, high=10)
    perceptron_margin: float = parameter(1.0, "Margin of connor2009's perceptron", low=0, high=100)

    def attends_to(self) -> list[bool]:
        """For each of the child's cues, whether it has it."""
        level = LEVELS.index(self.features)
        return [c.name not in self.cues_off and LEVELS.index(c.level) <= level for c in CUES]

    @property
    def seen_share(self) -> float:
        return 1.0 if self.feedback == "gold" else self.scene_share


class RecoveryParameters(ParameterGroup):
    account: Account = parameter(
        "verb_finding",
        "verb_finding: frames come to show that a novel word is the verb; conjunction: the child "
        "learns that a conjunction joins two nouns into one argument; maturation: trust in the "
        "verb's frames is imposed at a set age; none: no mechanism",
    )
    verb_frame_hearings: float = fitted(
        "recovery.verb_frame_hearings",
        "Under verb_finding, hearings of known verbs in a frame, at an adult's efficiency, after "
        "which the frame is half trusted to show a verb",
        unit="hearings",
        low=0.001,
        high=1e9,
    )
    conjunction_hearings: float = fitted(
        "recovery.conjunction_hearings",
        "Under conjunction, hearings of a word between two known nouns of one category, at an "
        "adult's efficiency, after which it is half trusted to join them",
        unit="hearings",
        low=0.001,
        high=1e9,
    )
    maturation_age: float = fitted(
        "recovery.maturation_age",
        "Under maturation, the age from which the verb's frames are trusted",
        unit="months",
        low=0,
        high=240,
    )
