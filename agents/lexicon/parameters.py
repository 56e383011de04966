"""The parameters of knowing words, and of maturation."""

from typing import Literal

from scipy.special import expit

from ...parameter import ParameterGroup, fitted, parameter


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
    length_cost: float = fitted(
        "lexicon.length_cost",
        "What a word loses for each unit in the mean log length of its utterances",
        unit="log odds",
        low=0,
        high=10,
    )
    final_gain: float = fitted(
        "lexicon.final_gain",
        "What a word gains if it always ends its utterance",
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
    frame_steepness: float = parameter(
        2.0,
        "The power to which a frame's odds are raised: how abruptly one child comes to trust it",
        origin="fitted",
        low=0.1,
        high=10,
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
        low=0,
        high=1,
    )
    noun_frame_hearings: float = parameter(
        0.2,
        "Hearings of known nouns in a frame, at an adult's efficiency, after which the frame is "
        "half trusted to show a noun",
        unit="hearings",
        low=0.001,
        high=1e9,
    )
    analysed_share: float = parameter(
        0.2,
        "To save time, the share of later utterances that are analysed, each standing for the "
        "others. In the rest, words and nouns' neighbours are only counted. 1 analyses all",
        low=0.01,
        high=1,
    )
    analysed_first: int = parameter(
        100_000,
        "So many are all analysed, since the first of them settle the word classes",
        unit="utterances",
        low=0,
        high=1_000_000_000,
    )
    class_memory: float = parameter(
        150_000.0,
        "The utterances over which old evidence on the classes' neighbours fades to 1/e",
        unit="utterances",
        origin="fitted",
        low=1_000,
        high=1e9,
    )
    class_mixing: float = parameter(
        0.3,
        "How readily a word keeps a second class: its prior for a class in which it has the share "
        "m is m × (m + this)",
        origin="fitted",
        low=0,
        high=100,
    )
