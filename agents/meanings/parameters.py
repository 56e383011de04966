"""The word learner's parameters. With every extension off it is Hastings et al.'s (1991)."""

from ...parameter import ParameterGroup, fitted, parameter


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
    neighbours: bool = parameter(True, "Let analogy use neighbouring words, and not only slots")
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
        "The log odds for a category, per unit of cosine with its members' neighbours",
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
        origin="fitted",
        low=0.001,
        high=100,
    )
    acting_weight: float = parameter(
        2.0,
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
    window: int = parameter(
        3,
        "How far from a word its neighbours may stand",
        unit="words",
        origin="fitted",
        low=1,
        high=20,
    )
    topic_window: int = parameter(
        12,
        "In `childsim words` only, how far from a word, across utterances, its topic reaches",
        unit="words",
        origin="fitted",
        low=0,
        high=100,
    )
    neighbour_words: int = parameter(
        1023,
        "The commonest words, which count as neighbours",
        unit="words",
        origin="fitted",
        low=1,
        high=4000,
    )
    profiled_words: int = parameter(
        5000,
        "The commonest words, whose neighbours a child counts",
        unit="words",
        low=1,
        high=50000,
    )
    context_smoothing: float = parameter(
        0.6,
        "The power of a neighbour's rate in its mutual information",
        origin="fitted",
        low=0,
        high=1,
    )
    least_known: float = parameter(
        0.02, "A noun that is less known than this is not yet placed", low=0, high=1
    )
    usual_fillers: float = parameter(
        3.0, "Fillers of the usual kinds that every slot starts with", low=0.001, high=10000.0
    )
    usual_roles: float = parameter(
        30.0,
        "Roles that every noun starts with, as often the agent as nouns usually are",
        origin="fitted",
        low=0.001,
        high=10000.0,
    )
    negligible: float = parameter(
        0.02, "To save time, a filler with less than this probability is not counted", low=0, high=1
    )
    passes: int = parameter(
        3,
        "In `childsim words` only, the rounds in which unknown words inform each other",
        low=1,
        high=20,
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
