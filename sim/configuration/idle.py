"""Settings that the chosen learner, account or input never reads."""

import re
from collections.abc import Iterator

from .config import BUILT_IN_LEARNERS, Config

OF_THE_PERCEPTRON = ("roles.perceptron_",)
OF_TAGGED_LEARNERS = ("roles.animacy_table",)
OF_SCENES = ("roles.scene_weight", "roles.half_guessing")
OF_THE_CHILD = ("lexicon.", "recovery.", "meanings.", "roles.")
OF_ANY_LEARNER = ("meanings.world", "roles.feedback", *OF_TAGGED_LEARNERS)
OF_ACCOUNTS = {
    "verb_finding": "recovery.verb_frame_hearings",
    "conjunction": "recovery.conjunction_hearings",
    "maturation": "recovery.maturation_age",
}


def idle_settings(config: Config) -> dict[str, str]:
    """Each that differs from its default and does nothing, with the reason."""
    defaults = Config().settings()
    changed = [key for key, value in config.settings().items() if value != defaults[key]]
    return {key: why for key in changed if (why := why_idle(key, config))}


def idle_notes(config: Config) -> Iterator[str]:
    for key, why in idle_settings(config).items():
        yield f"Setting {key} does nothing {why}."


def why_idle(key: str, config: Config) -> str:
    """Empty if the setting is read."""
    if config.learner == "child":
        return _in_the_child(key, config) or _in_the_input(key, config)
    read: tuple[str, ...] = OF_ANY_LEARNER
    if config.learner in BUILT_IN_LEARNERS:
        read += ("roles.features", *OF_THE_PERCEPTRON)
    if key == "roles.feedback" and config.learner not in BUILT_IN_LEARNERS:
        return (
            "" if config.roles.feedback == "gold" else "in a learner of your own, unless it is gold"
        )
    if key.startswith(OF_THE_CHILD) and not key.startswith(read):
        return "in this learner: only the default child reads it"
    return _in_the_input(key, config)


def _in_the_child(key: str, config: Config) -> str:
    account = config.recovery.account
    if key.startswith((*OF_THE_PERCEPTRON, *OF_TAGGED_LEARNERS)):
        return "in the default child: connor2009 reads it"
    if key in OF_ACCOUNTS.values() and key != OF_ACCOUNTS.get(account):
        return f"under the account {account}"
    if key in OF_SCENES and not config.roles.seen_share:
        return "in a child who sees no scenes"
    declared = type(config.meanings).model_fields.get(key.removeprefix("meanings."))
    if declared and re.search(
        "`childsim words` only|child does not use", str(declared.description)
    ):
        return "in a child: only `childsim words` reads it"
    return ""


def _in_the_input(key: str, config: Config) -> str:
    speech = config.input
    sampling = ("input.utterances_per_month", "input.dose_spread", "input.age_window")
    if speech.mode == "replay" and key in sampling:
        return "in a replay, which goes through the corpus once"
    if key == "input.utterances_per_month" and speech.family_doses:
        return "beside input.family_doses"
    if key == "input.hours_a_day" and speech.family_doses.lower() != "recordings":
        return "unless input.family_doses is recordings"
    return ""
