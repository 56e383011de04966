"""The parameters of knowing words, and of maturation."""

from typing import Literal

from scipy.special import expit

from ...parameter import ParameterGroup, fitted, parameter
from ..memory import MOST_CLASSES


class MaturationParameters(ParameterGroup):
    midpoint: float = fitted(
        "maturation.midpoint",
        "The age at which the efficiency of learning is half of an adult's",
        unit="months",
        low=0,
        high=240,
    )
    slope: float = fitted(
        "maturation.slope",
        "How fast the log odds of that efficiency rise",
        unit="per month",
        low=0,
        high=2,
    )

    def efficiency(self, age: float) -> float:
        """The one way in which age reaches a learner."""
        return float(expit(self.slope * (age - self.midpoint)))


class LexiconParameters(ParameterGroup):
    classes: Literal["learned", "tags"] = parameter(
        "learned",
        "learned: nouns and verbs are found from speech alone; tags: a control, in which a word "
        "has the corpus's tag",
    )
    word_hearings: float = fitted(
        "lexicon.word_hearings",
        "Hearings at an adult's efficiency after which a word is as likely known as not, before "
        "the gains and costs below",
        unit="hearings",
        low=0.001,
        high=1e6,
    )
    length_effect: float = fitted(
        "lexicon.length_effect",
        "What a word loses if its utterances are one SD longer than other words' in that input",
        unit="log odds",
        low=0,
        high=10,
    )
    final_effect: float = fitted(
        "lexicon.final_effect",
        "What a word gains if it ends its utterance one SD more often than other words",
        unit="log odds",
        low=0,
        high=10,
    )
    content_gain: float = fitted(
        "lexicon.content_gain",
        "What a word gains if the child always takes it for a noun or a verb",
        unit="log odds",
        low=0,
        high=10,
    )
    habituation: float = fitted(
        "lexicon.habituation",
        "The power by which each hearing of a common word is worth less",
        low=0,
        high=1,
    )
    frame_habituation: float = parameter(
        0.8,
        "The same for a common frame. It sets how much sooner “-ing” is trusted than “-ed”",
        origin="fitted",
        low=0,
        high=1,
    )
    habituation_rate: float = parameter(
        20.0,
        "The rate from which a word or frame counts as common",
        unit="per million words",
        low=0.1,
        high=1e6,
    )
    word_spread: float = parameter(
        1.0,
        "How much a word's difficulty differs between children",
        unit="SD of log odds",
        low=0,
        high=5,
    )
    child_spread: float = fitted(
        "lexicon.child_spread",
        "How much children differ in ability",
        unit="SD of log odds",
        low=0,
        high=10,
    )
    ability_in_grammar: float = parameter(
        0.5,
        "The share of that ability which also bears on frames and roles. The CDI's spread holds "
        "differences between the parents who report it too",
        origin="fitted",
        low=0,
        high=1,
    )
    rare_rate: float = parameter(
        10.0,
        "The rate at which a word has half of its gains and losses",
        unit="per million words",
        origin="fitted",
        low=0.001,
        high=1e6,
    )
    noun_frame_hearings: float = parameter(
        0.2,
        "Hearings of known nouns in a frame, at an adult's efficiency, after which the frame is "
        "half trusted to show a noun",
        unit="hearings",
        low=0.001,
        high=1e9,
    )
    class_count: int = parameter(
        80, "The number of distributional classes", origin="fitted", low=4, high=MOST_CLASSES
    )
    context_words: int = parameter(
        255,
        "The commonest forms, which are contexts and frames in their own right",
        unit="forms",
        origin="fitted",
        low=1,
        high=2000,
    )
    class_mixing: float = parameter(
        0.3, "How readily a form keeps a second class", origin="fitted", low=0, high=100
    )
    ending_weight: float = parameter(
        0.1,
        "What a form's ending says of its class, against one hearing",
        unit="hearings",
        origin="fitted",
        low=0.001,
        high=100,
    )
    class_smoothing: float = parameter(
        100.0,
        "Hearings with the usual neighbours that each class starts with",
        unit="hearings",
        origin="fitted",
        low=0.001,
        high=1000000.0,
    )
    seed_doubt: float = parameter(
        0.01,
        "The factor on a seed word's prior for classes of another kind",
        origin="fitted",
        low=1e-06,
        high=1,
    )
    founding_share: float = parameter(
        0.2,
        "The share of the seed words with one ending that must be nouns, or verbs, to found a "
        "class",
        origin="fitted",
        low=0,
        high=1,
    )
    common_verb_rate: float = parameter(
        0.003,
        "The rate above which a form of a seed verb founds a class of its own",
        unit="share of words",
        origin="fitted",
        low=0,
        high=1,
    )
    inflected_share: float = parameter(
        0.01,
        "A word that has an ending more often than this founds no class of function words",
        origin="fitted",
        low=0,
        high=1,
    )
    first_stretch: int = parameter(
        1000,
        "The speech before the child first consolidates. Each later stretch doubles what it has "
        "heard",
        unit="utterances",
        low=1,
        high=1000000,
    )
