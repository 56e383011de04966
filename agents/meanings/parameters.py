"""The word learner's parameters. With every extension off it is Hastings et al.'s (1991)."""

from ...parameter import ParameterGroup, parameter


class MeaningParameters(ParameterGroup):
    world: str = parameter("child", "The concept hierarchy: child, assembly-line, or a file")
    seed_lexicon: str = parameter(
        "english", "The meanings that a child is given: english, english-ten, spanish, or a file"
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
    sentential_objects: bool = parameter(True, "Learn from sentences whose verb takes a clause")
    several_unknowns: bool = parameter(
        True, "Learn beside other unknown words, and use inferred meanings as evidence"
    )
    caution: bool = parameter(True, "Halve the credit for a tight fit after a single example")
    frames: bool = parameter(True, "Use which slots a verb is heard with and without")
    mutual_exclusivity: bool = parameter(True, "Disfavour an action that already has a verb")
    new_subconcepts: bool = parameter(
        True, "Propose a subconcept where a verb's fillers are narrower than any action's"
    )
    analogy: bool = parameter(True, "Place a noun with the nouns that fill the same slots")
    neighbours: bool = parameter(True, "Let that analogy use neighbouring words too")
    animate_share: float = parameter(
        0.35,
        "Share of the nouns placed by analogy that are expected to be animate, names included",
        origin="fitted",
        low=0.01,
        high=0.99,
    )
    roles_fill_slots: bool = parameter(True, "Coupling: BabySRL's roles fill the slots")
    animacy_teaches_roles: bool = parameter(
        True, "Coupling: inferred animacy teaches BabySRL, and not only that of the seed words"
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
