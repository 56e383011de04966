"""What the child's words say of two scenes: whom a noun means, and what a verb's entry expects."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...environment.experiments.stimuli import ACTED_ON, ACTS, EMPTY, NO_WORD, SEATS, SHOWN
from ...kernels import compiled
from ..meanings.entries import slot_tightness, transitivity
from ..memory import AGENT, NONE, NOUN, OTHER, PATIENT, VERB
from ..mind.hearing import Mind
from ..roles.arguments import steeply
from .readings import Said
from .scenes import MISFIT, Referents, contrast, count_parts

BESIDE_THE_POINT = 0.002  # the likelihood of a new word that is about nothing in view
EVERYDAY_WORDS = 1000.0
FEW_HEARINGS = 10.0  # after which a word is half new


class OnArrival(NamedTuple):
    """What the child brought to the lab, and what it sees there."""

    forms: NDArray[np.void]
    entries: NDArray[np.void]
    weights: NDArray[np.float64]
    looks: NDArray[np.float32]  # by trial, side and seat: the categories that each could be in
    categories: int
    exclusivity: float
    fast_mapping: float


@compiled
def freshness(mind: Mind, lab: OnArrival, entry: int) -> float:
    """How far an entry is what this trial has just taught, and so at hand though not yet known."""
    before = lab.entries[entry]
    taught = mind.entries[entry].hearings - before.hearings
    return taught / (taught + 1 + before.hearings * (1 - stands_out(before)))


@compiled
def stands_out(entry: Any) -> float:
    """How far a word is too rare to be said in passing, as "look" and "watch" are."""
    return 1.0 if entry.rank == NONE else steeply(float(entry.rank), EVERYDAY_WORDS)


@compiled
def recall(mind: Mind, lab: OnArrival, entry: int) -> float:
    return max(mind.entries[entry].known, lab.fast_mapping * freshness(mind, lab, entry))


@compiled
def find_referents(
    mind: Mind,
    lab: OnArrival,
    trial: Any,
    looks: Any,
    tokens: Any,
    nouns: Any,
    referents: Referents,
) -> None:
    """A known noun means what it names. Any other may mean whatever has no known name, and the
    more so if that is the kind of thing that the trial's sentences implied."""
    for number, noun in enumerate(nouns):
        token, entry = tokens[noun.place], mind.entries[noun.entry]
        fresh = lab.fast_mapping * freshness(mind, lab, noun.entry)
        known = fresh if token.introduced else entry.known
        for side in range(2):
            for seat in range(SEATS):
                if trial.parts[side, seat] == EMPTY:
                    meant = 0.0
                elif noun.is_pronoun and not token.taught:
                    meant = token.as_pronoun[side, seat] * (
                        1.0 - known * token.wrong_gender[side, seat]
                    )
                else:
                    guess = _nameless(mind, lab, trial.names[side, seat], noun.entry)
                    guess = 1.0 if token.introduced else guess
                    if fresh and entry.slots_filled:
                        guess *= 1 + fresh * (_lift(looks[side, seat], entry.belief, lab) - 1)
                    meant = known * token.as_noun[side, seat] + (1 - known) * guess
                referents[number, side, seat] = meant


@compiled
def _nameless(mind: Mind, lab: OnArrival, name: int, asked: int) -> float:
    """Mutual exclusivity. A name that was just taught leaves no room for another."""
    if name == NO_WORD or mind.forms[name].entry == asked:
        return 1.0
    known = mind.entries[mind.forms[name].entry].known
    return 0.0 if known == 1 else 1.0 - lab.exclusivity * known


@compiled
def _lift(looks: Any, belief: Any, lab: OnArrival) -> float:
    mean = _mean_over(looks, belief)
    return mean * lab.categories if mean >= 0 else 1.0


@compiled
def _mean_over(looks: Any, values: Any) -> float:
    """Over the categories that a thing could be in, or −1 where nothing says what it is."""
    mean = total = 0.0
    for category in range(len(looks)):
        mean, total = mean + looks[category] * values[category], total + looks[category]
    return mean if total else -1.0


@compiled
def make_sense(mind: Mind, lab: OnArrival, said: Said, trial: Any, words: Any) -> None:
    """A new word is taken to be about something in view: as a noun, a thing that has no name; as
    a verb, an action; or else the taught noun that follows it."""
    acts = count_parts(trial, 0, ACTS) + count_parts(trial, 1, ACTS) > 0
    for place, token in enumerate(words):
        own, chances = mind.forms[token.form].entry, said.reading.chances[place]
        entry, thing = mind.entries[own], 0.0
        if token.taught or (place + 1 < len(words) and words[place + 1].taught):
            continue
        for side in range(2):
            for seat in range(SEATS):
                if trial.parts[side, seat] != EMPTY:
                    nameless = _nameless(mind, lab, trial.names[side, seat], own)
                    thing = max(thing, nameless, 1.0 * token.as_noun[side, seat])
        doubt = (1 - BESIDE_THE_POINT) * (1 - entry.known) / (1 + entry.hearings / FEW_HEARINGS)
        chances[NOUN] *= 1 - doubt * (1 - thing)
        chances[VERB] *= 1 - doubt * (1 - acts)
        chances[OTHER] *= 1 - doubt


@compiled
def named_action(token: Any, known: float) -> float:
    """As with a noun, a verb that is not recalled could mean either."""
    either = MISFIT + 1 - known
    return contrast(either + known * token.as_verb[0], either + known * token.as_verb[1])


@compiled
def selection(
    mind: Mind, trial: Any, looks: Any, verb: Any, nouns: Any, referents: Referents
) -> float:
    """How much better the target's things suit the verb's slots than the other's do.

    A picture is for the verb's object, unless the noun that can mean it is the subject.
    """
    subject = other_subject = 0.0
    for number, noun in enumerate(nouns):
        pictured = False
        for side in range(2):
            for seat in range(SEATS):
                pictured |= trial.parts[side, seat] == SHOWN and referents[number, side, seat] > 0.1
        if pictured:
            subject = max(subject, noun.by_structure[AGENT])
        else:
            other_subject = max(other_subject, noun.by_structure[AGENT])
    subject *= 1 - other_subject
    target = other = 1.0
    for slot, part, share in ((AGENT, ACTS, subject), (PATIENT, ACTED_ON, 1 - subject)):
        slot_tightness(mind.slots, verb, slot)
        for seated, power in ((part, 1.0), (SHOWN, share)):
            one = _suits(mind.slots.tightness, trial, looks, 0, seated)
            two = _suits(mind.slots.tightness, trial, looks, 1, seated)
            if one > 0 and two > 0 and one != two:
                target, other = target * one**power, other * two**power
    return contrast(target, other)


@compiled
def _suits(tightness: Any, trial: Any, looks: Any, side: int, part: int) -> float:
    best = 0.0
    for seat in range(SEATS):
        if trial.parts[side, seat] == part:
            mean = _mean_over(looks[side, seat], tightness)
            best = max(best, mean if mean >= 0 else 1.0)
    return best


@compiled
def expected_event(trial: Any, verb: Any) -> float:
    """A transitive verb expects a patient. If its object returned as subject, it is a causative."""
    has_patient = (count_parts(trial, 0, ACTED_ON) > 0) - (count_parts(trial, 1, ACTED_ON) > 0)
    if has_patient:
        return has_patient * (2.0 * transitivity(verb) - 1)
    returns, stays = verb.object_returns, verb.subject_stays
    return (trial.causative[0] - trial.causative[1]) / 2 * (returns - stays) / (returns + stays + 1)
