"""The lab's side of a trial: who sits which condition, on which side, and with what noise."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...agents.trial.looking import Contrast, expected_looking
from ...environment.experiments.stimuli import Stimuli
from ...randomness import deviates, trait
from ..setting import Setting
from ..tables import text


class Sitting(NamedTuple):
    child: int
    month: int
    contrast: Contrast
    recognised: NDArray[np.bool_]  # for each token of the stimuli


def trials(sittings: Sequence[Sitting], setting: Setting) -> pd.DataFrame:
    """A row for each child, month and condition. A child's rows depend on no other design."""
    stimuli, seed, looking = setting.stimuli, setting.config.seed, setting.config.looking
    shape = (len(sittings), len(stimuli.conditions))
    children = np.array([sitting.child for sitting in sittings], int)[:, None]
    months = np.array([sitting.month for sitting in sittings], int)[:, None]
    contrast = Contrast(
        *np.array([s.contrast for s in sittings]).reshape(shape[0], 3, shape[1]).swapaxes(0, 1)
    )
    expected = expected_looking(contrast, attentiveness(seed, children), looking)

    place = np.array([d.conditions.index(c) for d, c in stimuli.conditions], int)
    size = np.array([len(design.conditions) for design, _ in stimuli.conditions], int)
    if setting.config.lab.assignment == "between":
        sat, on_left = children % size == place, children // size % 2 == 0
    else:
        sat, on_left = np.ones(shape, np.bool_), np.broadcast_to(children % 2 == 0, shape)

    leftward = looking.side_bias * _traits(seed, children, "side bias")
    noise = [deviates(seed, s.child, "trial noise", stimuli.keys, s.month) for s in sittings]
    look = expected + np.where(on_left, leftward, -leftward)
    look += looking.trial_noise * np.reshape(noise, shape)

    rows, conditions = np.nonzero(sat)
    return pd.DataFrame(
        {
            "child": children[rows, 0],
            "month": months[rows, 0],
            "design": text([design.name for design, _ in stimuli.conditions], conditions),
            "condition": text([condition.name for _, condition in stimuli.conditions], conditions),
            "look": np.clip(look[sat], 0, 1),
            "expected": expected[sat],
            "target_side": text(["right", "left"], on_left[sat].astype(int)),
            **{name: values[sat] for name, values in contrast._asdict().items()},
        }
    )


def attentiveness(seed: int, children: NDArray[np.int64]) -> NDArray[np.float64]:
    return _traits(seed, children, "attention")


def design_words(sittings: Sequence[Sitting], stimuli: Stimuli) -> pd.DataFrame:
    """Each design's words: novel, taught or ordinary, and the share of children who know each."""
    first: dict[tuple[str, str], int] = {}
    for number, token in enumerate(stimuli.tokens):
        design = stimuli.conditions[stimuli.condition[stimuli.sentence[number]]][0]
        first.setdefault((design.name, token.name or token.word), number)
    tokens = list(first.values())
    status = np.where(stimuli.taught, "taught", np.where(stimuli.novel, "novel", "ordinary"))
    by_month: dict[int, list[NDArray[np.bool_]]] = {}
    for sitting in sittings:
        by_month.setdefault(sitting.month, []).append(sitting.recognised)
    rows = [
        (month, design, word, str(status[token]), share)
        for month, known in by_month.items()
        for (design, word), token, share in zip(
            first, tokens, np.mean(known, axis=0)[tokens], strict=True
        )
    ]
    return pd.DataFrame(rows, columns=["month", "design", "word", "status", "known"])


def _traits(seed: int, children: NDArray[np.int64], purpose: str) -> NDArray[np.float64]:
    numbers, rows = np.unique(children, return_inverse=True)
    traits = np.array([trait(seed, int(number), purpose) for number in numbers])
    return traits[rows].reshape(children.shape)
