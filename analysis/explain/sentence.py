"""How one child reads one sentence, in tables and in plain words."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ...agents.learner import Parse
from ...environment.experiments import Design
from ...sim.upbringing import Upbringing
from ..cohorts.word_lists import listed_as
from ..outcomes import recovery
from .explanation import Explanation, explanation
from .presenting import design_with, parsed

AGENT, PATIENT, NEITHER, UNDECIDED = "agent", "patient", "neither", "undecided"
LEAST_LEAD = 0.02  # of the likeliest role over the next
MOSTLY, HARDLY = 0.8, 0.2
LOOKING = ["design", "condition", "target", "other", "adult", "expected"]


def explain_sentence(text: str, raised: Upbringing) -> Explanation:
    config = raised.setup.config
    design = design_with(text, raised.designs)
    parse = parsed(text, raised, design)
    roles = parse.roles.assign(role=_roles(parse.roles))
    told = explanation(
        text,
        raised,
        f"{_basis(parse, config.learner == 'child')} It {_verdict(roles)}.",
        words=parse.words.assign(main_verb=parse.verb_found * (parse.words["place"] == parse.verb)),
        cues=parse.cues,
        roles=roles,
        looking=_looking(design, raised) if design else pd.DataFrame(columns=LOOKING),
    )
    how = recovery.origin(config.learner, config.recovery.account)
    caution = f"Children differ. Their usual age of recovery is {how}; only a shift is predicted."
    return replace(told, notes=(*[caution] * bool(how), *_mistaken(parse, raised)))


def _mistaken(parse: Parse, raised: Upbringing) -> Iterator[str]:
    for word, taken in zip(parse.words["word"], parse.words["taken_for"], strict=True):
        kind = listed_as(word, raised.setup)
        if {taken, kind} == {"noun", "verb"}:
            yield (
                f"At {raised.month} months the child takes “{word}” for a {taken}, though the "
                f"world lists it only as a {kind}. The roles above rest on that."
            )


def _roles(roles: pd.DataFrame) -> list[str]:
    chances = roles[["belief", PATIENT, NEITHER]].to_numpy(float)
    ranked = np.sort(chances, axis=1)
    likeliest = np.array([AGENT, PATIENT, NEITHER])[chances.argmax(axis=1)]
    return np.where(ranked[:, -1] - ranked[:, -2] < LEAST_LEAD, UNDECIDED, likeliest).tolist()


def _looking(design: Design, raised: Upbringing) -> pd.DataFrame:
    (condition,) = design.conditions
    share = raised.sit(design)["expected"].iloc[0]
    row = (design.name, condition.name, *design.choices(condition), condition.adult, share)
    return pd.DataFrame([row], columns=LOOKING)


def _basis(parse: Parse, finds_verbs: bool) -> str:
    """A learner that is given tags is given the verb too, and its cues say what it goes by."""
    verb = "" if parse.verb is None else f"“{parse.words['word'][parse.verb]}”"
    if not finds_verbs:
        return f"is given {verb} as the verb." if verb else "is given no verb."
    found, pattern = parse.verb_found, "the number and order of the nouns"
    around = "where the nouns stand around the verb"
    if found < 0.005:
        said, basis = "finds no verb", pattern
    elif found < HARDLY:
        said, basis = f"can hardly tell that {verb} is the verb ({found:.2f})", pattern
    elif found < MOSTLY:
        said = f"is unsure that {verb} is the verb ({found:.2f})"
        basis = f"both {pattern} and {around}"
    else:
        said, basis = f"takes {verb} for the verb ({found:.2f})", around
    joined = parse.roles["argument"].duplicated().any()
    return (
        said
        + f", so it goes by {basis}" * bool(len(parse.roles))
        + "."
        + " It hears nouns joined by a conjunction as one." * bool(joined)
    )


def _verdict(roles: pd.DataFrame) -> str:
    if roles.empty:
        return "finds no noun, so it gives no roles"
    nouns = {role: [f"“{noun}”" for noun in own] for role, own in roles.groupby("role")["noun"]}
    readings = {
        AGENT: ("for the one who acts", "for agents: each of them acts"),
        PATIENT: ("for the one acted on", "to be acted on"),
        NEITHER: ("neither to act nor to be acted on",) * 2,
    }
    taken = [
        f"{_listed(nouns[role])} {said[len(nouns[role]) > 1]}"
        for role, said in readings.items()
        if role in nouns
    ]
    parts = [f"takes {', and '.join(taken)}"] if taken else []
    if UNDECIDED in nouns:
        parts.append(f"has no view on {_listed(nouns[UNDECIDED])}")
    return ", and ".join(parts)


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
