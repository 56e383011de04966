"""How belief becomes looking. One model gives the time course, the mean, the latency and the noise.

After each word the child has a preference π for the target, which takes effect after a delay:

    π = ½ + word_attention × word_fit
          + attention × tanh(sharpness × (role_fit − unmentioned_cost × unmentioned)) + likings
    delay = least_delay + learner_delay × (1 − efficiency × how well it knows the word)

At random moments, `shift_rate` times a second, it chooses anew where to look, and takes the target
with probability π. So the share P of looks on the target follows dP/dt = shift_rate × (π − P).
"""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ...kernels import compiled, uniform
from .parameters import LookingParameters
from .scenes import FAMILIARITY, ROLE_FIT, UNMENTIONED, WORD_FIT

Floats = NDArray[np.float64]
RUN_UP = 3000.0  # ms of looking before a trial's first word or window, for simulated gaze


class Timed(Protocol):
    """Stimuli, or a batch of many children's trials laid end to end."""

    @property
    def table(self) -> NDArray[np.void]: ...

    @property
    def onsets(self) -> Floats: ...


class Gaze(NamedTuple):
    """One child's preferences over time, in every trial of some stimuli."""

    trials: NDArray[np.void]
    at_first: Floats  # for each trial, before any word
    times: Floats  # for each word, when it takes effect
    preferences: Floats  # and the preference from then on
    rate: float  # per ms


def gaze(
    stimuli: Timed,
    evidence: Floats,
    efficiency: float | Floats,
    attentiveness: float | Floats,
    parameters: LookingParameters,
    bias: Floats,
) -> Gaze:
    """`attentiveness` is the child's, standard normal. `bias` is toward the target's side.

    In a batch, `efficiency` and `attentiveness` are given for each word.
    """
    trials, spread = stimuli.table, parameters.attention_spread
    steps = trials["end_step"] - trials["first_step"]
    liking = bias + (
        parameters.crowd_liking * trials["more_actors"]
        + parameters.animal_liking * trials["more_animals"]
        + parameters.novelty_liking * trials["newer"]
    )
    by_roles = evidence[:, ROLE_FIT] - parameters.unmentioned_cost * evidence[:, UNMENTIONED]
    drawn = parameters.attention * np.tanh(parameters.sharpness * by_roles)
    drawn += parameters.word_attention * evidence[:, WORD_FIT]
    drawn *= np.exp(spread * attentiveness - spread**2 / 2)
    drawn *= np.repeat(np.where(trials["points"], parameters.pointing_gain, 1), steps)
    delays = parameters.least_delay + parameters.learner_delay * (
        1 - efficiency * evidence[:, FAMILIARITY]
    )
    times = stimuli.onsets + delays
    _keep_order(trials, times)
    preferences = np.clip(0.5 + drawn + np.repeat(liking, steps), 0, 1)
    return Gaze(
        trials, np.clip(0.5 + liking, 0, 1), times, preferences, parameters.shift_rate / 1e3
    )


def expected(looking: Gaze) -> Floats:
    """For each trial, the mean share of looking in its window, or the chance of pointing."""
    means = np.empty(len(looking.trials))
    _means(looking, means)
    return means


def noise(looking: Gaze, means: Floats) -> Floats:
    """The SD of the mean of a condition's trials, as if the preference had held throughout."""
    trials = looking.trials
    choices = looking.rate * (trials["window"][:, 1] - trials["window"][:, 0])
    share = np.where(trials["points"], 1, 2 / choices * (1 + np.expm1(-choices) / choices))
    return np.sqrt(means * (1 - means) * share / trials["repeats"])


def time_course(looking: Gaze, trial: int, times: Floats) -> Floats:
    shares = np.empty(len(times))
    _course(looking, trial, times, shares)
    return shares


def reaction_times(looking: Gaze) -> Floats:
    """Of the looks that are on the other scene at time zero and shift to the target before the
    window ends, the mean time of that shift. Shifts before the window opens are left out."""
    times = np.empty(len(looking.trials))
    _reactions(looking, times)
    return times


def observed(looking: Gaze, key: int) -> Floats:
    """For each trial, the mean of its simulated repeats."""
    looks = np.empty(len(looking.trials))
    _observe(looking, np.uint64(key), np.zeros(1, np.uint64), looks)
    return looks


def samples(looking: Gaze, key: int, trial: int, times: Floats) -> NDArray[np.bool_]:
    """For each repeat of `observed`, whether the gaze is on the target at each of these times."""
    row = looking.trials[trial]
    on_target, chance = np.empty((row["repeats"], len(times)), np.bool_), np.zeros(1, np.uint64)
    for repeat, sampled in enumerate(on_target):
        _look(looking, trial, np.uint64(key), repeat, chance, times, sampled)
    return on_target


@compiled
def _keep_order(trials: Any, times: Floats) -> None:
    for trial in trials:
        for step in range(trial.first_step + 1, trial.end_step):
            times[step] = max(times[step], times[step - 1])


@compiled
def _follow(looking: Gaze, number: int, start: float, end: float) -> tuple[float, float]:
    """P at `end`, and its integral from `start` to then."""
    trial = looking.trials[number]
    share = preference = looking.at_first[number]
    now, area = min(start, looking.times[trial.first_step]), 0.0
    for step in range(trial.first_step, trial.end_step + 1):
        if step < trial.end_step and looking.preferences[step] == preference:
            continue
        change = min(looking.times[step], end) if step < trial.end_step else end
        for until in (min(change, start), change):
            if until > now:
                gap = (share - preference) * -np.expm1(-looking.rate * (until - now))
                area += (preference * (until - now) + gap / looking.rate) * (until > start)
                share, now = share - gap, until
        preference = looking.preferences[min(step, trial.end_step - 1)]
    return share, area


@compiled
def _means(looking: Gaze, means: Floats) -> None:
    for number, trial in enumerate(looking.trials):
        start, end = trial.window[0], trial.window[1]
        if trial.points:
            means[number] = looking.preferences[trial.end_step - 1]
        else:
            means[number] = np.rint(1e12 * _follow(looking, number, start, end)[1] / (end - start))
            means[number] /= 1e12


@compiled
def _course(looking: Gaze, number: int, times: Floats, shares: Floats) -> None:
    for sample, time in enumerate(times):
        shares[sample] = _follow(looking, number, time, time)[0]


@compiled
def _reactions(looking: Gaze, means: Floats) -> None:
    for number, trial in enumerate(looking.trials):
        now, end = max(trial.window[0], 0.0), trial.window[1]
        preference, waiting, total = looking.at_first[number], 1.0, 0.0
        for step in range(trial.first_step, trial.end_step + 1):
            until = min(looking.times[step], end) if step < trial.end_step else end
            if until > now:
                hazard = max(looking.rate * preference, 1e-9)
                stays = np.exp(-hazard * (until - now))
                total += waiting * (now + 1 / hazard - stays * (until + 1 / hazard))
                waiting, now = waiting * stays, until
            preference = looking.preferences[min(step, trial.end_step - 1)]
        means[number] = total / (1 - waiting) if waiting < 1 and not trial.points else np.nan


@compiled
def _observe(looking: Gaze, key: np.uint64, chance: NDArray[np.uint64], looks: Floats) -> None:
    for number, trial in enumerate(looking.trials):
        total = 0.0
        for repeat in range(trial.repeats):
            total += _look(looking, number, key, repeat, chance, looks[:0], looks[:0])
        looks[number] = total / trial.repeats


@compiled
def _look(
    looking: Gaze, number: int, key: np.uint64, repeat: int, chance: Any, times: Floats, seen: Any
) -> float:
    """One trial's share of looking in the window, or its point."""
    trial = looking.trials[number]
    chance[0] = (key ^ trial.key) + np.uint64(repeat) * np.uint64(0xD1B54A32D192ED03)
    if trial.points:
        return 1.0 * (uniform(chance) < looking.preferences[trial.end_step - 1])
    start, end = trial.window[0], trial.window[1]
    step, sample, preference = trial.first_step, 0, looking.at_first[number]
    now, total = min(start, looking.times[step]) - RUN_UP, 0.0
    while now < end or sample < len(times):
        while step < trial.end_step and looking.times[step] <= now:
            preference, step = looking.preferences[step], step + 1
        on_target = uniform(chance) < preference
        until = now - np.log1p(-uniform(chance)) / looking.rate
        total += on_target * max(min(until, end) - max(now, start), 0.0)
        while sample < len(times) and times[sample] < until:
            seen[sample], sample = on_target, sample + 1
        now = until
    return total / (end - start)
