"""Parameters that an earlier release had. A config that names one is refused, with what to do."""

from collections.abc import Iterable

from ...errors import ChildsimError

_COSTS = ("name", "verb", "adjective", "preposition", "interjection", "function_word", "pronoun")
_WITH_NO_SUCCESSOR = """
    lexicon.analysed_share lexicon.analysed_first lexicon.class_memory
    roles.shrinkage meanings.animate_share meanings.animate_share_nouns meanings.slot_weight
    meanings.role_weight meanings.before_weight meanings.after_weight meanings.two_before_weight
    meanings.nearby_weight meanings.topic_weight meanings.repetition_power meanings.verb_analogy
    meanings.analogy_smoothing meanings.analogy_sharpness meanings.evidence_cap
    meanings.pronoun_example meanings.inferred_example meanings.half_example meanings.belief_power
    meanings.slot_reliability lexicon.frame_steepness
"""
RETIRED = {
    "lexicon.hearings": "lexicon.word_hearings",
    "lexicon.acceleration": "maturation.slope and maturation.midpoint",
    "lexicon.brevity": "lexicon.length_effect",
    "lexicon.length_cost": "lexicon.length_effect",
    "lexicon.final_position": "lexicon.final_effect",
    "lexicon.final_gain": "lexicon.final_effect",
    "lexicon.letter_cost": "none",
    **{f"lexicon.{kind}_cost": "lexicon.content_gain and lexicon.habituation" for kind in _COSTS},
    "lexicon.noun_frame_types": "lexicon.noun_frame_hearings",
    "roles.word_veto": "roles.animacy_weight",
    "recovery.verb_frame_types": "recovery.verb_frame_hearings",
    "recovery.ending_share": "none",
    "recovery.joined_pairs": "recovery.conjunction_hearings",
    "looking.trial_noise": "looking.shift_rate and lab.trials",
    **dict.fromkeys(_WITH_NO_SUCCESSOR.split(), "none"),
}


def check_not_retired(keys: Iterable[str]) -> None:
    if named := [key for key in keys if key in RETIRED]:
        listed = "".join(f"\n  {key}: {RETIRED[key]}" for key in named)
        raise ChildsimError(
            "These parameters are retired. Each is followed by what replaces it, on another scale:"
            f"{listed}\nDelete them to use the new child. In a config.toml that a run saved, "
            "delete all of [maturation], [lexicon], [roles], [recovery], [meanings] and [looking] "
            "but what you set yourself, "
            "and input.dose_spread too, since they hold the old defaults."
        )
