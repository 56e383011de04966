"""Parameters that an earlier release had. A config that names one is refused, with what to do."""

from collections.abc import Iterable

from ..errors import ChildsimError

_COSTS = ("name", "verb", "adjective", "preposition", "interjection", "function_word", "pronoun")
RETIRED = {
    "lexicon.hearings": "lexicon.word_hearings",
    "lexicon.acceleration": "maturation.slope and maturation.midpoint",
    "lexicon.brevity": "lexicon.length_cost",
    "lexicon.final_position": "lexicon.final_gain",
    "lexicon.letter_cost": "none",
    **{f"lexicon.{kind}_cost": "lexicon.content_gain and lexicon.habituation" for kind in _COSTS},
    "lexicon.noun_frame_types": "lexicon.noun_frame_hearings",
    "roles.word_veto": "roles.animacy_weight",
    "recovery.verb_frame_types": "recovery.verb_frame_hearings",
    "recovery.ending_share": "none",
    "recovery.joined_pairs": "recovery.conjunction_hearings",
    "looking.trial_noise": "looking.shift_rate and lab.trials",
}


def check_not_retired(keys: Iterable[str]) -> None:
    if named := [key for key in keys if key in RETIRED]:
        listed = "".join(f"\n  {key}: {RETIRED[key]}" for key in named)
        raise ChildsimError(
            "These parameters are retired. Each is followed by what replaces it, on another scale:"
            f"{listed}\nDelete them to use the new child. In a config.toml that a run saved, "
            "delete all of [lexicon], [roles], [recovery] and [looking] but what you set yourself, "
            "and input.dose_spread too, since they hold the old defaults."
        )
