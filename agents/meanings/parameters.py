"""The word learner's parameters. With every extension off it is Hastings et al.'s (1991)."""

from ...parameter import ParameterGroup, fitted, parameter


def _words_only(default: float, meaning: str, *, low: float = 0, high: float) -> float:
    """Fitted on nouns and speech that no reported figure uses: see docs/word-learning.md."""
    meaning = f"In `childsim words` only, {meaning}"
    return parameter(default, meaning, origin="fitted", low=low, high=high)


def _weight(default: float, context: str) -> float:
    return _words_only(default, f"the weight in analogy of {context}", high=10)


class MeaningParameters(ParameterGroup):
    world: str = parameter("child", "The concept hierarchy: child, assembly-line, or a file")
    seed_lexicon: str = parameter(
        "english",
        "The meanings that a child is given: english, english-ten, spanish, turkish, or a file",
    )
    odd_fillers: float = parameter(
        0.05,
        "Share of fillers expected to break a slot's constraint; 0 is strict elimination",
        low=0,
        high=0.9,
    )
    tolerance: float = parameter(
        3.0,
        "How much less probable than the best a hypothesis may be and still be kept",
        unit="times",
        low=1,
        high=1e6,
    )
    several_senses: bool = parameter(True, "Weigh two senses of a word against one general sense")
    sentential_objects: bool = parameter(
        True, "Learn from a parsed sentence whose verb takes a clause. The child does not use this"
    )
    several_unknowns: bool = parameter(
        True, "Learn beside other unknown words, and use inferred meanings as evidence"
    )
    caution: bool = parameter(True, "Halve the credit for a tight fit after a single example")
    frames: bool = parameter(True, "Use which slots a verb is heard with and without")
    mutual_exclusivity: bool = parameter(
        True, "Disfavour an action that already has a verb. The child does not use this"
    )
    new_subconcepts: bool = parameter(
        True, "Propose a subconcept where a verb's fillers are narrower than any action's"
    )
    analogy: bool = parameter(True, "Place a word with the words that stand in the same contexts")
    neighbours: bool = parameter(
        True, "Let analogy use neighbouring words, and not only slots. The child's uses only these"
    )
    second_sense_prior: float = parameter(
        0.1, "The prior odds of two senses against one", origin="fitted", low=1e-9, high=1
    )
    new_subconcept_prior: float = parameter(
        0.01, "The prior odds of a new subconcept", origin="fitted", low=1e-9, high=1
    )
    named_action_prior: float = parameter(
        0.2,
        "Under mutual_exclusivity, the prior odds of an action that already has a verb",
        origin="fitted",
        low=1e-9,
        high=1,
    )
    single_example_credit: float = parameter(
        0.5, "Under caution, the credit for a tight fit after one example", low=0, high=1
    )
    most_fillers: float = parameter(
        20.0, "Fillers past which a verb gains no certainty", origin="fitted", low=1, high=1e6
    )
    filled_if_unnamed: float = parameter(
        0.05, "How often a slot that an action does not name is filled", low=0.001, high=0.999
    )
    filled_if_named: float = parameter(
        0.3, "How often a slot that an action constrains is filled", low=0.001, high=0.999
    )
    filled_if_required: float = parameter(
        0.9, "How often a slot that an action requires is filled", low=0.001, high=0.999
    )
    profile_sharpness: float = parameter(
        35.0,
        "The child's log odds for a category, per unit of cosine with its members' neighbours",
        origin="fitted",
        low=0,
        high=80,
    )
    verb_sharpness: float = parameter(
        20.0, "The same for a class of action", origin="fitted", low=0, high=80
    )
    half_profile: float = parameter(
        40.0,
        "The different neighbours at which a word's company counts by half",
        unit="words",
        origin="fitted",
        low=1,
        high=1e4,
    )
    inferred_member: float = parameter(
        0.15,
        "What a noun that the child placed itself teaches of its category, against a seed word",
        origin="fitted",
        low=0,
        high=1,
    )
    half_selective: float = parameter(
        0.8,
        "The χ² distance from the usual nouns at which a slot's fillers count by half",
        low=0.001,
        high=100,
    )
    acting_weight: float = parameter(
        5.0,
        "How much a noun's often being the agent counts toward its being animate",
        origin="fitted",
        low=0,
        high=20,
    )
    size_prior: float = parameter(
        1.0,
        "The power to which a category's size in the hierarchy is its prior",
        origin="fitted",
        low=0,
        high=5,
    )
    verb_reliability: float = parameter(
        0.1,
        "The power to which the child raises the evidence of a verb's frames and fillers",
        origin="fitted",
        low=0,
        high=1,
    )
    exclusivity: float = parameter(
        0.5,
        "How much a thing's having a known name counts against its being what a new noun means",
        low=0,
        high=1,
    )
    fast_mapping: float = fitted(
        "meanings.fast_mapping",
        "How well what a word names is recalled when a lab has only just taught it",
        low=0,
        high=1,
    )
    roles_fill_slots: bool = parameter(True, "Coupling: BabySRL's roles fill the slots")
    animacy_teaches_roles: bool = parameter(
        True, "Coupling: inferred animacy teaches BabySRL, and not only that of the seed words"
    )
    animate_share: float = _words_only(
        0.35,
        "the share of the nouns placed by analogy that are expected to be animate, names included",
        low=0.01,
        high=0.99,
    )
    animate_share_nouns: float = _words_only(
        30.0, "the number of nouns at which that share is imposed by half", low=1, high=1e6
    )
    slot_weight: float = _weight(0.7, "a slot of one verb")
    role_weight: float = _weight(0.4, "a slot of any verb")
    before_weight: float = _weight(0.12, "the word before")
    after_weight: float = _weight(0.25, "the word after")
    two_before_weight: float = _weight(0.9, "the two words before")
    nearby_weight: float = _weight(0.25, "a nearby word")
    topic_weight: float = _weight(0.3, "a noun of a nearby utterance")
    repetition_power: float = _words_only(
        0.7, "n hearings in one context count as n to this power", high=1
    )
    analogy_smoothing: float = _words_only(
        3.5, "the pseudo-count of each context, shared among the categories", low=0.01, high=100
    )
    analogy_sharpness: float = _words_only(
        3.5, "the factor on the log likelihoods that analogy gives", high=100
    )
    verb_analogy: float = _words_only(
        0.2, "the weight of analogy for verbs, against nouns", high=10
    )
    evidence_cap: float = _words_only(
        100.0,
        "a word with evidence n above this has the weight √(this / n) as an example",
        low=1,
        high=1e6,
    )
    pronoun_example: float = _words_only(
        0.05, "a pronoun's weight as an example of its category, against a given noun", high=1
    )
    inferred_example: float = _words_only(0.2, "the most weight of an inferred noun", high=1)
    half_example: float = _words_only(
        40.0, "the evidence at which an inferred noun has half of that weight", low=1, high=1e6
    )
    belief_power: float = _words_only(
        4.0, "the power of an inferred noun's belief by which its weight is multiplied", high=20
    )
    slot_reliability: float = _words_only(
        0.1,
        "the power of a verb's evidence from slots, which are often filled wrongly",
        high=1,
    )


SWITCHES = (
    "several_senses",
    "sentential_objects",
    "several_unknowns",
    "caution",
    "frames",
    "mutual_exclusivity",
    "new_subconcepts",
    "analogy",
)
STRICT = {"odd_fillers": 0.0, "tolerance": 1.0} | dict.fromkeys(SWITCHES, False)
